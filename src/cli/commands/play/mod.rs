mod peg_view;
mod screen;
mod terminal;

use std::io;
use std::time::{Duration, Instant};

use clap::Args;
use ratatui::crossterm::event::{
    self, Event, KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};
use ratatui::layout::{Position, Rect};

use crate::cli::exit::{Done, Status, note};
use crate::cli::monitor;
use crate::cli::options::{LimitOptions, PuzzleOptions};
use crate::cli::summary::note_if_solved;
use crate::commands::play::expect_playable;
use crate::hanoi::game::Game;
use crate::hanoi::puzzle::Peg;
use crate::hanoi::solve::Solver;
use crate::search::error::Error;
use crate::text::values;
use terminal::Terminal;

/// 26 moves in the V, and 7 under the classic rule.
const DEFAULT_DISKS: usize = 3;
/// How long the screen may stand still for a hint, unless the user sets a limit.
const HINT_TIMEOUT: Duration = Duration::from_secs(3);
/// How soon a signal to stop is noticed.
const TICK: Duration = Duration::from_millis(100);
const FASTEST: Duration = Duration::from_millis(5);
const SLOWEST: Duration = Duration::from_mins(1);

/// Play the puzzle in the terminal, or watch it being solved
#[derive(Args)]
#[command(mut_arg("disks", |arg| arg.help("The number of disks, up to 64 [default: 3]")))]
#[command(after_help = "\
Name a peg by its letter or number, or click it, to lift its top disk; name another to put it down.
Unless --max-states or --timeout is given, the search for the best or a hint stops after 3 seconds.

Examples:
  hanoi play --rules classic -n 4
  hanoi play --rules cyclic -n 3 --watch")]
pub(in crate::cli) struct PlayArgs {
    /// Animate a cheapest solution
    #[arg(long)]
    watch: bool,
    /// The time for each move while watching
    #[arg(long, value_name = "TIME", default_value = "500ms", value_parser = values::duration)]
    pace: Duration,
    #[command(flatten)]
    puzzle: PuzzleOptions,
    #[command(flatten)]
    limits: LimitOptions,
}

impl PlayArgs {
    pub fn run(mut self) -> Done {
        let partial = self.puzzle.partial()?.with_default_disks(DEFAULT_DISKS);
        let puzzle = partial.puzzle()?;
        expect_playable(&puzzle)?;
        terminal::expect()?;
        if !self.limits.is_bounded() {
            self.limits.timeout = Some(HINT_TIMEOUT);
        }
        monitor::lift_deadline();
        monitor::catch_termination();
        let solver = || Solver::default().budget(self.limits.quiet_budget());
        let mut game = Game::new(&puzzle, &solver);
        if self.watch {
            game.toggle_watching();
        }
        let mut controls = Controls {
            game,
            pace: self.pace.clamp(FASTEST, SLOWEST),
            first_peg: self.puzzle.first_peg(),
            peg_areas: Vec::new(),
        };
        let played = Terminal::open().and_then(|mut terminal| controls.run(&mut terminal));
        played.map_err(|error| Error::Io("use the terminal".into(), error))?;
        monitor::uninterrupted()?;
        note_if_solved(&puzzle);
        note(&format!("{}: {}", puzzle.summary(), controls.game.score()));
        Ok(Status::Done)
    }
}

/// Turns keys, clicks and the clock into moves of the game.
struct Controls<'a> {
    game: Game<'a>,
    pace: Duration,
    first_peg: usize,
    /// Where each peg was last drawn.
    peg_areas: Vec<Rect>,
}

impl Controls<'_> {
    fn run(&mut self, terminal: &mut Terminal) -> io::Result<()> {
        let mut last_move = Instant::now();
        while monitor::uninterrupted().is_ok() {
            terminal.draw(|frame| self.peg_areas = screen::draw(frame, &self.game))?;
            let mut wait = TICK;
            if self.game.is_watching() {
                wait = wait.min(self.pace.saturating_sub(last_move.elapsed()));
            }
            if event::poll(wait)? {
                match event::read()? {
                    Event::Key(key) if is_quit(key) => break,
                    Event::Key(key) if key.is_press() => self.press(key.code),
                    Event::Mouse(mouse) => self.point(mouse),
                    _ => {}
                }
            }
            if self.game.is_watching() && last_move.elapsed() >= self.pace {
                self.game.advance();
                last_move = Instant::now();
            }
        }
        Ok(())
    }

    fn press(&mut self, key: KeyCode) {
        // Peg letters take precedence, so on eight pegs or more only `?` asks for a hint.
        if let Some(peg) = key.as_char().and_then(|name| self.peg_named(name)) {
            return self.game.choose(peg);
        }
        match key {
            KeyCode::Left => self.game.shift_cursor(-1),
            KeyCode::Right => self.game.shift_cursor(1),
            KeyCode::Enter | KeyCode::Up | KeyCode::Down | KeyCode::Char(' ') => {
                self.game.choose(self.game.cursor());
            }
            KeyCode::Esc => self.game.put_back(),
            KeyCode::Backspace | KeyCode::Char('u') => self.game.undo(),
            KeyCode::Char('?' | 'h') => self.game.hint(),
            KeyCode::Char('r') => self.game.restart(),
            KeyCode::Char('w') => self.game.toggle_watching(),
            KeyCode::Char('+' | '=') => self.pace = (self.pace / 2).max(FASTEST),
            KeyCode::Char('-') => self.pace = (self.pace * 2).min(SLOWEST),
            _ => {}
        }
    }

    fn peg_named(&self, name: char) -> Option<Peg> {
        Peg::all(self.game.puzzle().pegs()).find(|peg| {
            let number = (peg.index() + self.first_peg) as u32;
            peg.letter().eq_ignore_ascii_case(&name) || name.to_digit(10) == Some(number)
        })
    }

    fn point(&mut self, mouse: MouseEvent) {
        let place = Position::new(mouse.column, mouse.row);
        let under = self.peg_areas.iter().position(|area| area.contains(place));
        let Some(peg) = under.map(Peg::at) else {
            return;
        };
        let dragged = self.game.held().is_some_and(|from| from != peg);
        match mouse.kind {
            MouseEventKind::Down(MouseButton::Left) => self.game.choose(peg),
            MouseEventKind::Up(MouseButton::Left) if dragged => self.game.choose(peg),
            _ => {}
        }
    }
}

fn is_quit(key: KeyEvent) -> bool {
    let control = key.modifiers.contains(KeyModifiers::CONTROL);
    matches!(
        (key.code.as_char(), control),
        (Some('q' | 'Q'), _) | (Some('c' | 'd'), true)
    )
}
