//! The `towers` format: every state passed, drawn.

use super::{MoveWriter, fill};
use crate::hanoi::decomposition::MoveRun;
use crate::hanoi::puzzle::{Arrangement, Peg, Puzzle, State};
use crate::search::outcome::Limit;

/// A picture grows with the square of this.
const MAX_DISKS: usize = 1000;

/// What disks of the first colours are drawn with. Further colours use them again.
pub const FILLS: &str = "=#*+%@xo";

/// A picture that each move changes in two places.
pub(super) struct TowerWriter {
    canvas: Vec<u8>,
    /// For each disk, the cells on either side of its middle, and what fills them.
    shapes: Vec<(usize, u8)>,
    /// The cells on either side of a peg.
    reach: usize,
    /// Whether a face is shown only at a disk's ends, because its fill shows its colour.
    marks_ends: bool,
    /// For each peg, whether each of its disks lies face down.
    faces: Vec<Vec<bool>>,
    flips: bool,
}

impl TowerWriter {
    pub fn new(state: &State, puzzle: &Puzzle) -> Result<Self, Limit> {
        let (disks, pegs) = (state.disks(), puzzle.pegs());
        if disks > MAX_DISKS {
            let (most, what) = (MAX_DISKS as u64, "disks in a drawing");
            return Err(Limit::Size { most, what });
        }
        let (looks, flips) = (puzzle.looks(), puzzle.compiled().handling.flips);
        let marks_ends = flips && looks.iter().any(|(_, colour)| colour.is_some());
        // A small disk may have a long number, and must still show its fill.
        let lacking = (1..).zip(&looks).map(|(disk, (size, _)): (usize, _)| {
            (disk.to_string().len() / 2 + 1).saturating_sub(*size)
        });
        let extra = lacking.max().unwrap_or(0) + usize::from(marks_ends);
        let shape = |&(size, colour): &(usize, Option<usize>)| {
            (
                size + extra,
                FILLS.as_bytes()[colour.unwrap_or(0) % FILLS.len()],
            )
        };
        let shapes: Vec<_> = looks.iter().map(shape).collect();
        let reach = shapes.last().map_or(0, |widest| widest.0);
        let row = |fill: &str, centre: &dyn Fn(Peg) -> char| {
            let side = fill.repeat(reach);
            let columns: Vec<_> = Peg::all(pegs)
                .map(|peg| format!("{side}{}{side}", centre(peg)))
                .collect();
            columns.join(" ") + "\n"
        };
        let mut towers = Self {
            canvas: (row(" ", &|_| '|').repeat(disks) + &row("-", &Peg::letter)).into(),
            shapes,
            reach,
            marks_ends,
            faces: vec![Vec::new(); pegs],
            flips,
        };
        for (disk, peg, face_down) in state.bottom_up() {
            towers.put(disk, peg, face_down);
        }
        Ok(towers)
    }

    /// The cells that `disk` covers when it lies just above the disks on `peg`.
    fn cells(&mut self, disk: usize, peg: Peg) -> &mut [u8] {
        let (column, side) = (2 * self.reach + 2, self.shapes[disk - 1].0);
        let row = self.shapes.len() - 1 - self.faces[peg.index()].len();
        let centre = (row * self.faces.len() + peg.index()) * column + self.reach;
        &mut self.canvas[centre - side..=centre + side]
    }

    fn put(&mut self, disk: usize, peg: Peg, face_down: bool) {
        let ((side, fill), marks_ends) = (self.shapes[disk - 1], self.marks_ends);
        let cells = self.cells(disk, peg);
        cells.fill(if face_down && !marks_ends { b'~' } else { fill });
        if face_down {
            (cells[0], cells[2 * side]) = (b'~', b'~');
        }
        let mut buffer = itoa::Buffer::new();
        let number = buffer.format(disk).as_bytes();
        cells[side - number.len() / 2..][..number.len()].copy_from_slice(number);
        self.faces[peg.index()].push(face_down);
    }

    fn lift(&mut self, disk: usize, peg: Peg) -> bool {
        let face_down = self.faces[peg.index()].pop();
        let cells = self.cells(disk, peg);
        cells.fill(b' ');
        cells[cells.len() / 2] = b'|';
        face_down == Some(true)
    }
}

impl MoveWriter for TowerWriter {
    fn begin(&mut self, out: &mut Vec<u8>) {
        out.extend_from_slice(&self.canvas);
    }

    fn write(&mut self, run: MoveRun<'_>, out: &mut Vec<u8>) -> usize {
        fill(&run, out, |step, out| {
            let face_down = self.lift(step.disk, step.from);
            self.put(step.disk, step.to, face_down != self.flips);
            out.push(b'\n');
            out.extend_from_slice(&self.canvas);
        })
    }

    fn bytes_per_move(&self) -> usize {
        self.canvas.len() + 1
    }
}
