//! The `states` format: every state passed, with a line for each peg.

use super::{Writer, fill};
use crate::puzzle::{Arrangement, Move, Peg, Rules, State};
use crate::structural::Run;

/// A line no longer than this is copied as one block of this size, which needs no call or loop.
const BLOCK: usize = 64;

pub(super) struct Stacks {
    lines: Vec<Line>,
    /// Each disk's text, face up and face down, padded to one size, with its true length.
    cells: Vec<[([u8; 16], u8); 2]>,
    flips: bool,
}

/// One peg's line without its ending, followed by room for every disk.
struct Line {
    text: Vec<u8>,
    label: usize,
    end: usize,
    face_down: bool,
}

impl Stacks {
    pub fn new(state: &State, rules: &Rules, first_peg: usize) -> Self {
        let cell = |disk: usize, face| {
            let text = format!(" {disk:2}{face}");
            let mut padded = [0; 16];
            padded[..text.len()].copy_from_slice(text.as_bytes());
            (padded, text.len() as u8)
        };
        let cells: Vec<_> = (1..=state.disks())
            .map(|disk| [cell(disk, ""), cell(disk, "-")])
            .collect();
        let room: usize = cells.iter().map(|cell| usize::from(cell[1].1)).sum();
        let line = |peg: Peg| {
            let mut text = format!("{} :", peg.index() + first_peg).into_bytes();
            let label = text.len();
            text.resize(label + room + BLOCK, 0);
            Line {
                text,
                label,
                end: label,
                face_down: false,
            }
        };
        let mut stacks = Self {
            lines: Peg::all(rules.pegs()).map(line).collect(),
            cells,
            flips: rules.stacking().flips(),
        };
        for (peg, stack) in Peg::all(rules.pegs()).zip(state.stacks(rules.pegs())) {
            for disk in stack {
                stacks.put(disk, peg, state.is_face_down(peg));
            }
        }
        stacks
    }

    #[inline]
    fn put(&mut self, disk: usize, peg: Peg, face_down: bool) {
        let (cell, length) = &self.cells[disk - 1][usize::from(face_down)];
        let line = &mut self.lines[peg.index()];
        line.text[line.end..][..cell.len()].copy_from_slice(cell);
        line.end += usize::from(*length);
        line.face_down = face_down;
    }

    #[inline]
    fn shift(&mut self, step: Move) {
        let line = &mut self.lines[step.from.index()];
        let face_down = line.face_down;
        line.end -= usize::from(self.cells[step.disk - 1][usize::from(face_down)].1);
        self.put(step.disk, step.to, face_down != self.flips);
    }

    #[inline]
    fn show(&self, out: &mut Vec<u8>) {
        for line in &self.lines {
            if line.end <= BLOCK {
                let end = out.len() + line.end;
                out.extend_from_slice(&line.text[..BLOCK]);
                out.truncate(end);
            } else {
                out.extend_from_slice(&line.text[..line.end]);
            }
            if line.end == line.label {
                out.extend_from_slice(b"  -");
            }
            out.push(b'\n');
        }
    }
}

impl Writer for Stacks {
    fn begin(&mut self, out: &mut Vec<u8>) {
        self.show(out);
    }

    fn write(&mut self, run: Run<'_>, out: &mut Vec<u8>) -> usize {
        fill(&run, out, |step, out| {
            self.shift(step);
            out.push(b'\n');
            self.show(out);
        })
    }

    fn bytes_per_move(&self) -> usize {
        self.lines.iter().map(|line| line.end + 1).sum::<usize>() + 1
    }
}
