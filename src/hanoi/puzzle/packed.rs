//! Search keys of one word, for stacks that keep their order.

use super::arrangement::Sealed;
use super::key::FEW_PEGS;
use super::stacking::{Handling, Pile};
use super::{Arrangement, Key, Move, Peg, State};
use crate::hanoi::puzzle::Puzzle;

/// A peg for each disk in one word: up to 28 disks on four pegs, or 14 on more.
///
/// The low 56 bits hold the pegs, smallest disk first. The top byte holds the number of disks, and
/// whether a peg takes four bits rather than two.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PackedWord(u64);

impl PackedWord {
    const PAYLOAD: usize = 56;
    const WIDE: u64 = 1 << 63;

    /// The base-2 logarithm of the bits that one peg takes.
    #[inline]
    fn log_width(self) -> usize {
        1 + (self.0 >> 63) as usize
    }

    #[inline]
    fn offset(self, disk: usize) -> usize {
        (disk - 1) << self.log_width()
    }

    /// The lowest bit of each disk that is on `peg`. Every disk's peg is compared at once.
    #[inline]
    fn disks_on(self, peg: u64) -> u64 {
        let wide = self.0 & Self::WIDE != 0;
        let lowest_bits = u64::MAX / if wide { 15 } else { 3 };
        let ones = lowest_bits & ((1 << self.offset(self.disks() + 1)) - 1);
        let mut differs = self.0 ^ (ones * peg);
        differs |= differs >> 1;
        differs |= if wide { differs >> 2 } else { 0 };
        ones & !differs
    }

    /// The smallest of these disks, or a number above all that fit if there is none.
    #[inline]
    fn smallest(self, disks: u64) -> u32 {
        (disks.trailing_zeros() >> self.log_width()) + 1
    }
}

impl Sealed for PackedWord {}

impl Arrangement for PackedWord {
    #[inline]
    fn disks(&self) -> usize {
        ((self.0 & !Self::WIDE) >> Self::PAYLOAD) as usize
    }

    #[inline]
    fn peg_of(&self, disk: usize) -> Peg {
        let mask = (1 << (1 << self.log_width())) - 1;
        Peg::at((self.0 >> self.offset(disk) & mask) as usize)
    }

    #[inline]
    fn apply(&mut self, step: Move, _: &Puzzle) {
        self.0 ^= ((step.from.index() ^ step.to.index()) as u64) << self.offset(step.disk);
    }
}

impl Key for PackedWord {
    fn pack(state: &State, pegs: usize, handling: Handling) -> Option<Self> {
        let mut key = Self(if pegs > 4 { Self::WIDE } else { 0 });
        if !handling.needs_only_pegs() || key.offset(state.disks() + 1) > Self::PAYLOAD {
            return None;
        }
        key.0 |= (state.disks() as u64) << Self::PAYLOAD;
        for (disk, peg) in (1..).zip(state.word()) {
            key.0 |= (peg.index() as u64) << key.offset(disk);
        }
        Some(key)
    }

    fn unpack(&self) -> State {
        State::from_word((1..=self.disks()).map(|disk| self.peg_of(disk)).collect())
    }

    fn disks_upward(&self) -> impl Iterator<Item = (usize, Peg, bool)> {
        (1..=self.disks())
            .rev()
            .map(|disk| (disk, self.peg_of(disk), false))
    }

    #[inline]
    fn piles(&self, piles: &mut [Pile]) {
        for (peg, pile) in (0..).zip(piles) {
            let disks = self.disks_on(peg);
            pile.height = disks.count_ones();
            pile.top = self.smallest(disks);
            pile.smallest = pile.top;
        }
    }

    #[inline]
    fn tops(&self) -> [u32; FEW_PEGS] {
        // Few pegs are never wide, and saying so drops that case from the code.
        let narrow = Self(self.0 & !Self::WIDE);
        std::array::from_fn(|peg| narrow.smallest(narrow.disks_on(peg as u64)))
    }

    #[inline]
    fn face_up(self) -> Self {
        self
    }
}

/// A peg and a face for each disk in one word: up to 18 disks on four pegs, or 11 on more.
///
/// The faces fill the word's payload from the top, where the pegs do not reach.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FacedWord(PackedWord);

impl FacedWord {
    #[inline]
    fn face_bit(disk: usize) -> u64 {
        1 << (PackedWord::PAYLOAD - disk)
    }

    #[inline]
    fn is_face_down(self, disk: usize) -> bool {
        self.0.0 & Self::face_bit(disk) != 0
    }
}

impl Sealed for FacedWord {}

impl Arrangement for FacedWord {
    #[inline]
    fn disks(&self) -> usize {
        self.0.disks()
    }

    #[inline]
    fn peg_of(&self, disk: usize) -> Peg {
        self.0.peg_of(disk)
    }

    #[inline]
    fn apply(&mut self, step: Move, puzzle: &Puzzle) {
        self.0.apply(step, puzzle);
        self.0.0 ^= Self::face_bit(step.disk) * u64::from(puzzle.compiled.handling.flips);
    }
}

impl Key for FacedWord {
    fn pack(state: &State, pegs: usize, handling: Handling) -> Option<Self> {
        let faceless = Handling {
            flips: false,
            ..handling
        };
        let mut word = PackedWord::pack(state, pegs, faceless)?;
        if word.offset(state.disks() + 1) + state.disks() > PackedWord::PAYLOAD {
            return None;
        }
        for (disk, ..) in state.bottom_up().filter(|&(.., down)| down) {
            word.0 |= Self::face_bit(disk);
        }
        Some(Self(word))
    }

    fn unpack(&self) -> State {
        self.0
            .unpack()
            .with_faces(|disk, _, _| self.is_face_down(disk))
    }

    fn disks_upward(&self) -> impl Iterator<Item = (usize, Peg, bool)> {
        let disks = self.0.disks_upward();
        disks.map(|(disk, peg, _)| (disk, peg, self.is_face_down(disk)))
    }

    #[inline]
    fn piles(&self, piles: &mut [Pile]) {
        self.0.piles(piles);
        for pile in piles {
            pile.face_down = pile.height > 0 && self.is_face_down(pile.top as usize);
        }
    }

    #[inline]
    fn face_up(self) -> Self {
        let faces = Self::face_bit(0) - Self::face_bit(self.disks());
        Self(PackedWord(self.0.0 & !faces))
    }
}
