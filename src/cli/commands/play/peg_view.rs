//! Drawing one peg of a game, as a tower or on one line.

use itertools::Itertools;
use ratatui::style::{Color, Stylize};
use ratatui::text::{Line, Span};

use crate::hanoi::game::Game;
use crate::hanoi::puzzle::{Peg, Puzzle, State, disk_name};

const COLOURS: [Color; 6] = [
    Color::Red,
    Color::Yellow,
    Color::Green,
    Color::Cyan,
    Color::Blue,
    Color::Magenta,
];

/// A disk's number, and whether it lies face down.
type Disk = (usize, bool);

pub(super) struct PegView {
    peg: Peg,
    /// From the bottom, without the lifted disk.
    stack: Vec<Disk>,
    lifted: Option<Disk>,
    goal: String,
    looks: Vec<(usize, Option<usize>)>,
    /// The most disks that it can hold.
    room: usize,
    has_cursor: bool,
}

impl PegView {
    pub fn new(game: &Game<'_>, peg: Peg) -> Self {
        let puzzle = game.puzzle();
        let mut stack = stack_on(peg, &game.state());
        Self {
            peg,
            lifted: stack.pop_if(|_| game.held() == Some(peg)),
            stack,
            goal: goal_on(peg, puzzle),
            looks: puzzle.looks(),
            room: puzzle.room(peg),
            has_cursor: game.cursor() == peg,
        }
    }

    pub fn tower(&self, width: usize) -> Vec<Line<'static>> {
        let (disks, widest) = (self.looks.len(), self.looks.last().map_or(0, |look| look.0));
        // Each size is this much wider on either side than the one before.
        let growth = ((width - 4) / (2 * widest).max(1)).clamp(1, 3);
        let draw = |disk: Disk| {
            let (name, colour) = (disk_name(disk), self.colour(disk));
            let body = (2 * growth * self.looks[disk.0 - 1].0 + 1).saturating_sub(name.len());
            let block = |width| if disk.1 { "▒" } else { "█" }.repeat(width).fg(colour);
            Line::from(vec![
                block(body / 2),
                name.fg(colour).reversed(),
                block(body - body / 2),
            ])
        };
        let level = |height: usize| match self.stack.get(height) {
            Some(&disk) => draw(disk),
            None if height < self.room || self.room == disks => "│".dim().into(),
            None => Line::default(),
        };
        let mut lines = vec![self.lifted.map(draw).unwrap_or_default()];
        lines.extend((0..=disks).rev().map(level));
        lines.push("▀".repeat(2 * growth * widest + 3).dim().into());
        lines.extend([self.name().into(), self.goal.clone().dim().into()]);
        lines
    }

    pub fn row(&self) -> Line<'static> {
        let draw = |&disk: &Disk| [" ".into(), disk_name(disk).fg(self.colour(disk)).bold()];
        let mut spans = vec![self.name(), "│".dim()];
        spans.extend(self.stack.iter().flat_map(draw));
        if let Some(lifted) = &self.lifted {
            spans.push("  ↑".into());
            spans.extend(draw(lifted));
        }
        spans.extend(["   ".into(), self.goal.clone().dim()]);
        spans.into()
    }

    fn name(&self) -> Span<'static> {
        if self.has_cursor {
            format!("[{}]", self.peg).bold()
        } else {
            format!(" {} ", self.peg).into()
        }
    }

    /// Without colours in the rules, each size has its own.
    fn colour(&self, (disk, _): Disk) -> Color {
        let (size, colour) = self.looks[disk - 1];
        COLOURS[colour.unwrap_or(size - 1) % COLOURS.len()]
    }
}

/// The disks that must end on a peg. Several goals are shown in the heading instead.
fn goal_on(peg: Peg, puzzle: &Puzzle) -> String {
    let [goal] = puzzle.goals() else {
        return String::new();
    };
    let mut stack = stack_on(peg, puzzle.goal());
    stack.retain(|&(disk, _)| goal.peg_of(disk).is_some());
    let tower = (1..=puzzle.disks()).rev().map(|disk| (disk, false));
    if stack.is_empty() {
        String::new()
    } else if tower.eq(stack.iter().copied()) {
        "goal".into()
    } else {
        format!("goal: {}", stack.into_iter().map(disk_name).join(" "))
    }
}

fn stack_on(peg: Peg, state: &State) -> Vec<Disk> {
    state.faced_stacks(peg.index() + 1).swap_remove(peg.index())
}
