//! Search keys for stacks in any order.

use super::arrangement::Sealed;
use super::stacking::{Handling, Pile};
use super::{Arrangement, Key, Move, Peg, State};
use crate::hanoi::puzzle::Puzzle;

/// Stacks without faces in one word: up to 14 disks on three pegs, and one fewer for each more peg.
///
/// Each disk is a hexadecimal digit, from the lowest up and from the bottom of each stack. A 0 parts
/// two stacks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct StackWord(u64);

impl StackWord {
    const DIGITS: usize = 16;

    /// The bit at which a peg's stack ends.
    #[inline]
    fn end_of(self, peg: Peg) -> u32 {
        let pairs = self.0 | self.0 >> 2;
        let zeroes = !(pairs | pairs >> 1) & (u64::MAX / 15);
        let later = (0..peg.index()).fold(zeroes, |set, _| set & (set - 1));
        later.trailing_zeros()
    }
}

impl Sealed for StackWord {}

impl Arrangement for StackWord {
    fn disks(&self) -> usize {
        self.disks_upward().count()
    }

    fn peg_of(&self, disk: usize) -> Peg {
        peg_in(self, disk)
    }

    #[inline]
    fn apply(&mut self, step: Move, _: &Puzzle) {
        let below = |bit| !u64::MAX.unbounded_shl(bit);
        let top = self.end_of(step.from) - 4;
        self.0 = self.0 & below(top) | self.0 >> 4 & !below(top);
        let end = self.end_of(step.to);
        self.0 = self.0 & below(end) | (step.disk as u64) << end | (self.0 & !below(end)) << 4;
    }
}

impl Key for StackWord {
    fn pack(state: &State, pegs: usize, handling: Handling) -> Option<Self> {
        if handling.flips || state.disks() + pegs - 1 > Self::DIGITS {
            return None;
        }
        let digits = state.stacks(pegs).join(&0).into_iter();
        Some(Self(digits.rfold(0, |word, disk| word << 4 | disk as u64)))
    }

    fn disks_upward(&self) -> impl Iterator<Item = (usize, Peg, bool)> {
        let mut peg = 0;
        (0..Self::DIGITS).filter_map(move |digit| {
            let disk = (self.0 >> (4 * digit) & 15) as usize;
            peg += usize::from(disk == 0);
            (disk != 0).then(|| (disk, Peg::at(peg), false))
        })
    }

    #[inline]
    fn piles(&self, piles: &mut [Pile]) {
        let mut rest = self.0;
        for pile in piles {
            while rest & 15 != 0 {
                *pile = pile.with((rest & 15) as usize, false);
                rest >>= 4;
            }
            rest >>= 4;
        }
    }

    #[inline]
    fn face_up(self) -> Self {
        self
    }
}

fn peg_in(key: &impl Key, disk: usize) -> Peg {
    let found = key.disks_upward().find(|&(other, ..)| other == disk);
    found.expect("the disk exists").1
}

/// Stacks in any order and with faces, for up to 31 disks and pegs together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PackedStacks {
    /// Each stack from the bottom, closed by a 0.
    cells: [u8; 32],
}

impl PackedStacks {
    const FACE_DOWN: u8 = 0x80;

    /// The index of the 0 that closes a peg's stack.
    fn end_of(&self, peg: Peg) -> usize {
        let zeroes = (0..32).fold(0, |set, index| {
            set | u32::from(self.cells[index] == 0) << index
        });
        let later = (0..peg.index()).fold(zeroes, |set, _| set & (set - 1));
        later.trailing_zeros() as usize
    }
}

impl Sealed for PackedStacks {}

impl Arrangement for PackedStacks {
    fn disks(&self) -> usize {
        self.disks_upward().count()
    }

    fn peg_of(&self, disk: usize) -> Peg {
        peg_in(self, disk)
    }

    fn apply(&mut self, step: Move, puzzle: &Puzzle) {
        let (top, end) = (self.end_of(step.from) - 1, self.end_of(step.to));
        if puzzle.compiled.handling.flips {
            self.cells[top] ^= Self::FACE_DOWN;
        }
        let moved = self.cells[top];
        if top < end {
            self.cells.copy_within(top + 1..end, top);
            self.cells[end - 1] = moved;
        } else {
            self.cells.copy_within(end..top, end + 1);
            self.cells[end] = moved;
        }
    }
}

impl Key for PackedStacks {
    fn pack(state: &State, pegs: usize, _: Handling) -> Option<Self> {
        let mut cells = [0; 32];
        if state.disks() + pegs >= cells.len() {
            return None;
        }
        let mut index = 0;
        for stack in state.faced_stacks(pegs) {
            for (disk, face_down) in stack {
                cells[index] = disk as u8 | (Self::FACE_DOWN * u8::from(face_down));
                index += 1;
            }
            index += 1;
        }
        Some(Self { cells })
    }

    fn disks_upward(&self) -> impl Iterator<Item = (usize, Peg, bool)> {
        let mut peg = 0;
        self.cells.iter().filter_map(move |&cell| {
            peg += usize::from(cell == 0);
            let disk = usize::from(cell & !Self::FACE_DOWN);
            (cell != 0).then(|| (disk, Peg::at(peg), cell & Self::FACE_DOWN != 0))
        })
    }

    #[inline]
    fn piles(&self, piles: &mut [Pile]) {
        let mut cells = self.cells.iter();
        for pile in piles {
            let stack = cells.by_ref().take_while(|&&cell| cell != 0);
            let add = |pile: Pile, &cell: &u8| {
                pile.with((cell & !Self::FACE_DOWN).into(), cell >= Self::FACE_DOWN)
            };
            *pile = stack.fold(*pile, add);
        }
    }

    fn face_up(self) -> Self {
        Self {
            cells: self.cells.map(|cell| cell & !Self::FACE_DOWN),
        }
    }
}
