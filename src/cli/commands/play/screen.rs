//! Drawing a game: towers where they fit, and else a line for each peg.

use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Stylize;
use ratatui::text::Span;
use ratatui::widgets::{Paragraph, Wrap};

use super::peg_view::PegView;
use crate::commands::play::{Tone, remark};
use crate::hanoi::game::Game;
use crate::hanoi::puzzle::Peg;

/// A tower's rows besides its disks: the lifted disk, the peg's tip, the base, its name and goal.
const EXTRA_ROWS: usize = 5;

/// Draws the game, and returns each peg's area.
pub(super) fn draw(frame: &mut Frame<'_>, game: &Game<'_>) -> Vec<Rect> {
    let puzzle = game.puzzle();
    let (pegs, disks) = (puzzle.pegs(), puzzle.disks());
    let Some(spare) = frame.area().height.checked_sub(pegs as u16) else {
        let plea = format!("{pegs} lines are needed; q quits");
        frame.render_widget(Paragraph::new(plea), frame.area());
        return vec![Rect::ZERO; pegs];
    };
    // On a short screen the pegs come first, then the message, the heading and the keys.
    let text = |rank: u16, rows| Constraint::Length(spare.saturating_sub(2 * rank).min(rows));
    let summary = puzzle.summary();
    let rows = summary
        .len()
        .div_ceil(usize::from(frame.area().width).saturating_sub(8).max(1));
    let heights = [
        text(1, 1 + rows.min(4) as u16),
        Constraint::Fill(1),
        text(0, 2),
        text(2, 2),
    ];
    let [header, board, message, keys] = Layout::vertical(heights).areas(frame.area());
    let mut score = game.score();
    if puzzle.goals().len() > 1 {
        score = format!("{score} · goals {}", puzzle.goal_notation());
    }
    let [title, count] =
        Layout::vertical([Constraint::Fill(1), Constraint::Length(1)]).areas(header);
    frame.render_widget(wrapped(summary.bold()), title);
    frame.render_widget(Paragraph::new(score).centered(), count);
    frame.render_widget(wrapped(feedback(game)), message);
    frame.render_widget(wrapped(help(game).dim()), keys);

    let column = usize::from(board.width) / pegs;
    let widest = puzzle.looks().last().map_or(0, |look| look.0);
    let fits = column > 2 * widest + 3 && usize::from(board.height) >= disks + EXTRA_ROWS;
    let areas = if fits {
        let height = Constraint::Length((disks + EXTRA_ROWS) as u16);
        let columns = Layout::horizontal(vec![Constraint::Fill(1); pegs]);
        columns.split(board.centered_vertically(height))
    } else {
        Layout::vertical(vec![Constraint::Length(1); pegs]).split(board)
    };
    for (peg, &area) in Peg::all(pegs).zip(areas.iter()) {
        let view = PegView::new(game, peg);
        if fits {
            frame.render_widget(Paragraph::new(view.tower(column)).centered(), area);
        } else {
            frame.render_widget(view.row(), area);
        }
    }
    areas.to_vec()
}

fn wrapped(text: Span<'_>) -> Paragraph<'_> {
    Paragraph::new(text).centered().wrap(Wrap { trim: true })
}

fn feedback(game: &Game<'_>) -> Span<'static> {
    match remark(game) {
        (Tone::Plain, words) => words.into(),
        (Tone::Refusal, words) => words.red().bold(),
        (Tone::Success, words) => words.green().bold(),
    }
}

fn help(game: &Game<'_>) -> String {
    if game.is_watching() {
        return "q quit · w pause · + faster · - slower · r restart".into();
    }
    let last = Peg::at(game.puzzle().pegs() - 1);
    format!("q quit · ? hint · u undo · w watch · r restart · A-{last}, ←→ space or click: move")
}

#[cfg(test)]
mod tests {
    use ratatui::Terminal;
    use ratatui::backend::TestBackend;

    use super::*;
    use crate::{NamedRule, Puzzle, Rules, Solver};

    #[test]
    fn every_size_of_screen_gets_a_place_for_each_peg() {
        let puzzle = Puzzle::towers(Rules::named(NamedRule::Classic, 4).unwrap(), 5).unwrap();
        let mut game = Game::new(&puzzle, &Solver::default);
        game.choose(Peg::A);
        for (width, height) in itertools::iproduct!([0, 1, 20, 55, 56, 200], [0, 1, 4, 7, 15, 16]) {
            let mut terminal = Terminal::new(TestBackend::new(width, height)).unwrap();
            let mut areas = Vec::new();
            terminal.draw(|frame| areas = draw(frame, &game)).unwrap();
            assert_eq!(areas.len(), 4);
            if width >= 20 && height >= 4 {
                assert!(areas.iter().all(|area| !area.is_empty()));
                assert!(terminal.backend().to_string().contains("[A]"));
            }
        }
    }
}
