//! The `states` format: every state passed, with a line for each peg.

use itertools::Itertools;

use super::{MoveWriter, PIECE};
use crate::hanoi::decomposition::MoveRun;
use crate::hanoi::puzzle::{Arrangement, CompiledRules, Move, Peg, State};

/// A line no longer than this is copied as one block of this size, which needs no call or loop.
const BLOCK: usize = 32;
/// Nearly all moves are of the smallest disks, and copying a line that has just changed stalls the
/// processor. So this many disks stay out of the lines, and come from a table.
const SMALL: usize = 6;

/// A short text, padded to one size.
#[derive(Clone, Copy)]
struct Padded {
    bytes: [u8; 32],
    length: usize,
}

impl Padded {
    fn new(text: &str) -> Self {
        let (mut bytes, length) = ([0; 32], text.len());
        bytes[..length].copy_from_slice(text.as_bytes());
        Self { bytes, length }
    }

    /// Writes the text into `out` from `at` on, and returns where it ends.
    #[inline]
    fn write(&self, out: &mut [u8], at: usize) -> usize {
        out[at..][..self.bytes.len()].copy_from_slice(&self.bytes);
        at + self.length
    }
}

pub(super) struct StackWriter {
    lines: Vec<PegLine>,
    /// Each disk's text, face up and face down.
    cells: Vec<[Padded; 2]>,
    /// The end of a line for each set of small disks, and last for an empty peg.
    tails: Vec<Padded>,
    /// How many disks are small: none, unless they always lie on top and in order.
    small: usize,
    flips: bool,
    /// Whether each disk lies face down.
    faces: Vec<bool>,
    /// More than writing one state can touch.
    room: usize,
}

/// One peg's label and larger disks, followed by room for every disk.
struct PegLine {
    text: Vec<u8>,
    label: usize,
    end: usize,
    /// The bytes that all of its disks take.
    disks: usize,
    /// A bit for each small disk on the peg.
    small: usize,
}

impl PegLine {
    #[inline]
    fn width(&self) -> usize {
        self.label + self.disks.max("  -".len()) + 1
    }
}

impl StackWriter {
    pub fn new(state: &State, compiled: &CompiledRules, first_peg: usize) -> Self {
        let (rules, handling) = (&compiled.rules, compiled.handling);
        let cell = |disk: usize, face| format!(" {disk:2}{face}");
        let cells: Vec<_> = (1..=state.disks())
            .map(|disk| ["", "-"].map(|face| Padded::new(&cell(disk, face))))
            .collect();
        let tail = |set: usize| {
            let disks = (1..=SMALL).rev().filter(|disk| set >> (disk - 1) & 1 == 1);
            Padded::new(&(disks.map(|disk| cell(disk, "")).join("") + "\n"))
        };
        let all_disks: usize = cells.iter().map(|[_, down]| down.length).sum();
        let line = |peg: Peg| {
            let mut text = format!("{} :", peg.index() + first_peg).into_bytes();
            let label = text.len();
            text.resize(label + all_disks + BLOCK, 0);
            PegLine {
                text,
                label,
                end: label,
                disks: 0,
                small: 0,
            }
        };
        let mut stacks = Self {
            lines: Peg::all(rules.pegs()).map(line).collect(),
            cells,
            tails: (0..1 << SMALL)
                .map(tail)
                .chain([Padded::new("  -\n")])
                .collect(),
            small: if handling.needs_only_pegs() { SMALL } else { 0 },
            flips: handling.flips,
            faces: vec![false; state.disks()],
            room: all_disks + rules.pegs() * "16 :  -\n".len() + 1 + BLOCK,
        };
        for (disk, peg, face_down) in state.bottom_up() {
            stacks.put(disk, peg, face_down);
        }
        stacks
    }

    #[inline]
    fn put(&mut self, disk: usize, peg: Peg, face_down: bool) {
        let line = &mut self.lines[peg.index()];
        let cell = &self.cells[disk - 1][usize::from(face_down)];
        if disk <= self.small {
            line.small ^= 1 << (disk - 1);
        } else {
            line.end = cell.write(&mut line.text, line.end);
            self.faces[disk - 1] = face_down;
        }
        line.disks += cell.length;
    }

    #[inline]
    fn shift(&mut self, step: Move) {
        let line = &mut self.lines[step.from.index()];
        let face_down = self.flips && self.faces[step.disk - 1];
        let length = self.cells[step.disk - 1][usize::from(face_down)].length;
        if step.disk <= self.small {
            line.small ^= 1 << (step.disk - 1);
        } else {
            line.end -= length;
        }
        line.disks -= length;
        self.put(step.disk, step.to, face_down != self.flips);
    }

    /// Writes the state into `out` from `at` on, and returns where it ends.
    #[expect(clippy::inline_always, reason = "it runs once for each move")]
    #[inline(always)]
    fn show(&self, out: &mut [u8], mut at: usize) -> usize {
        for line in &self.lines {
            let tail = &self.tails[line.small | usize::from(line.disks == 0) << SMALL];
            let (tail, width) = (tail.bytes, line.width());
            out[at..][..BLOCK].copy_from_slice(&line.text[..BLOCK]);
            if line.end > BLOCK {
                out[at..][BLOCK..line.end].copy_from_slice(&line.text[BLOCK..line.end]);
            }
            out[at + line.end..][..tail.len()].copy_from_slice(&tail);
            at += width;
        }
        at
    }
}

impl MoveWriter for StackWriter {
    fn begin(&mut self, out: &mut Vec<u8>) {
        let start = out.len();
        out.resize(start + self.room, 0);
        let end = self.show(out, start);
        out.truncate(end);
    }

    fn write(&mut self, run: MoveRun<'_>, out: &mut Vec<u8>) -> usize {
        let count = (PIECE / 2 / self.room).clamp(1, run.moves.len());
        let mut at = out.len();
        out.resize(at + count * self.room, 0);
        let text = out.as_mut_slice();
        for &step in &run.moves[..count] {
            self.shift(step);
            text[at] = b'\n';
            at = self.show(text, at + 1);
        }
        out.truncate(at);
        count
    }

    fn bytes_per_move(&self) -> usize {
        self.lines.iter().map(PegLine::width).sum::<usize>() + 1
    }
}
