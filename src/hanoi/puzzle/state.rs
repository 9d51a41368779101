//! The public state, of any size.

use std::fmt;
use std::hash::{Hash, Hasher};

use bitvec::prelude::*;
use itertools::Itertools;

use super::arrangement::Sealed;
use super::{Arrangement, MAX_DISKS, MAX_PEGS, Move, Peg, PuzzleError};
use crate::hanoi::puzzle::Puzzle;

const PEG_BITS: usize = 4;
const FACE_DOWN: u32 = 1 << 31;

/// Where every disk is.
///
/// It is shown as a word with one peg for each disk, smallest first, or as stacks where a word
/// cannot say it.
///
/// ```
/// use hanoi_search::{Arrangement, Peg, State};
///
/// let state = State::from_stacks(&[vec![3, 2], vec![1]])?;
/// assert_eq!(state.to_string(), "BAA");
/// assert_eq!(state.peg_of(1), Peg::B);
/// # Ok::<(), hanoi_search::PuzzleError>(())
/// ```
#[derive(Clone)]
pub struct State {
    /// Each disk's peg, smallest disk first. Unused bits stay zero, so words can be compared.
    pegs: BitVec,
    /// Every disk, stack by stack from the bottom, with a bit for its face. Empty if each stack is
    /// in the order of its numbers and face up.
    order: Box<[u32]>,
}

impl State {
    /// Every disk on one peg.
    ///
    /// # Errors
    /// If there are more than a million disks.
    pub fn tower(disks: usize, peg: Peg) -> Result<Self, PuzzleError> {
        Self::from_pegs(std::iter::repeat_n(peg, disks))
    }

    /// The state with each disk on the given peg, smallest disk first.
    ///
    /// # Errors
    /// If there are more than a million disks.
    pub fn from_pegs(pegs: impl IntoIterator<Item = Peg>) -> Result<Self, PuzzleError> {
        let word: Vec<Peg> = pegs.into_iter().take(MAX_DISKS + 1).collect();
        if word.len() > MAX_DISKS {
            return Err(PuzzleError::TooManyDisks);
        }
        Ok(Self::from_word(word))
    }

    pub(crate) fn from_word(word: Vec<Peg>) -> Self {
        let mut state = Self {
            pegs: BitVec::repeat(false, word.len() * PEG_BITS),
            order: Box::default(),
        };
        for (disk, peg) in (1..).zip(word) {
            state.place(disk, peg);
        }
        state
    }

    /// The state with these stacks, each listed from bottom to top.
    ///
    /// # Errors
    /// Unless the disks are 1 to n, each once, on at most 16 pegs.
    pub fn from_stacks(stacks: &[Vec<usize>]) -> Result<Self, PuzzleError> {
        if stacks.len() > MAX_PEGS {
            return Err(PuzzleError::PegCount(stacks.len()));
        }
        let mut word = vec![None; stacks.iter().map(Vec::len).sum()];
        for (peg, stack) in Peg::all(MAX_PEGS).zip(stacks) {
            for &disk in stack {
                let index = disk.checked_sub(1).ok_or(PuzzleError::DiskZero)?;
                // A disk past the count leaves a smaller one missing, which is reported below.
                if word.get_mut(index).and_then(|p| p.replace(peg)).is_some() {
                    return Err(PuzzleError::DiskRepeated(disk));
                }
            }
        }
        if let Some(index) = word.iter().position(Option::is_none) {
            return Err(PuzzleError::DiskMissing(index + 1));
        }
        let mut state = Self::from_pegs(word.into_iter().flatten())?;
        if !stacks.iter().all(|stack| stack.is_sorted_by(|a, b| a > b)) {
            state.order = stacks.iter().flatten().map(|&disk| disk as u32).collect();
        }
        Ok(state)
    }

    /// Sets each disk's face from its number, its peg and its old face.
    pub(crate) fn with_faces(mut self, down: impl Fn(usize, Peg, bool) -> bool) -> Self {
        let turns = |(disk, peg, old)| down(disk, peg, old) != old;
        if self.bottom_up().any(turns) {
            let turned = |(disk, peg, old)| entry(disk, down(disk, peg, old));
            self.order = self.by_stacks().map(turned).collect();
            self.drop_plain_order();
        }
        self
    }

    /// [`stacks`](Self::stacks), with whether each disk lies face down.
    pub(crate) fn faced_stacks(&self, pegs: usize) -> Vec<Vec<(usize, bool)>> {
        let mut stacks = vec![Vec::new(); pegs.clamp(self.pegs_used(), MAX_PEGS)];
        for (disk, peg, down) in self.bottom_up() {
            stacks[peg.index()].push((disk, down));
        }
        stacks
    }

    pub(crate) fn from_faced_stacks(stacks: &[Vec<(usize, bool)>]) -> Result<Self, PuzzleError> {
        let disks = |stack: &Vec<(usize, bool)>| stack.iter().map(|&(disk, _)| disk).collect();
        let mut state = Self::from_stacks(&stacks.iter().map(disks).collect_vec())?;
        let all = stacks.iter().flatten();
        if all.clone().any(|&(_, down)| down) {
            state.order = all.map(|&(disk, down)| entry(disk, down)).collect();
        }
        Ok(state)
    }

    /// The stacks, each from bottom to top: `pegs` of them, or more if later pegs hold disks.
    pub fn stacks(&self, pegs: usize) -> Vec<Vec<usize>> {
        let mut stacks = vec![Vec::new(); pegs.clamp(self.pegs_used(), MAX_PEGS)];
        for (disk, peg, _) in self.bottom_up() {
            stacks[peg.index()].push(disk);
        }
        stacks
    }

    /// The state as we write it in a puzzle with this many pegs: `BAA`, or else `2 3|1|`.
    pub fn notation(&self, pegs: usize) -> String {
        if self.disks() > 0 && self.is_in_order() {
            return self.word().map(Peg::letter).collect();
        }
        let stacks = self.faced_stacks(pegs);
        stacks
            .iter()
            .map(|stack| stack.iter().copied().map(disk_name).join(" "))
            .join("|")
    }

    /// Each disk's peg, smallest disk first.
    pub(crate) fn word(&self) -> impl DoubleEndedIterator<Item = Peg> + Clone {
        (1..=self.disks()).map(|disk| self.peg_of(disk))
    }

    /// Whether each stack is in the order of its numbers, and face up.
    pub(crate) fn is_in_order(&self) -> bool {
        self.order.is_empty()
    }

    /// The number of pegs up to the last that holds a disk.
    pub(crate) fn pegs_used(&self) -> usize {
        self.word().max().map_or(0, |peg| peg.index() + 1)
    }

    /// Every disk with its peg and whether it lies face down, each after those below it.
    #[inline]
    pub(crate) fn bottom_up(&self) -> impl DoubleEndedIterator<Item = (usize, Peg, bool)> {
        (0..self.disks()).map(|index| {
            let listed = self.order.get(index).copied();
            let entry = listed.unwrap_or((self.disks() - index) as u32);
            let disk = (entry & !FACE_DOWN) as usize;
            (disk, self.peg_of(disk), entry >= FACE_DOWN)
        })
    }

    fn by_stacks(&self) -> impl Iterator<Item = (usize, Peg, bool)> {
        self.bottom_up().sorted_by_key(|&(_, peg, _)| peg)
    }

    pub(crate) fn has_faces(&self) -> bool {
        self.order.iter().any(|&entry| entry >= FACE_DOWN)
    }

    /// Equal states must have equal fields.
    fn drop_plain_order(&mut self) {
        let is_in_order = |pair: &[u32]| {
            pair[0] > pair[1] || self.peg_of(pair[0] as usize) != self.peg_of(pair[1] as usize)
        };
        if !self.has_faces() && self.order.windows(2).all(is_in_order) {
            self.order = Box::default();
        }
    }

    pub(super) fn owned_bytes(&self) -> usize {
        size_of_val(self.pegs.as_raw_slice()) + size_of_val(&*self.order)
    }

    fn place(&mut self, disk: usize, peg: Peg) {
        self.pegs[(disk - 1) * PEG_BITS..][..PEG_BITS].store_le(peg.index());
    }

    fn parts(&self) -> (usize, &[usize], &[u32]) {
        (self.pegs.len(), self.pegs.as_raw_slice(), &self.order)
    }
}

fn entry(disk: usize, face_down: bool) -> u32 {
    disk as u32 | if face_down { FACE_DOWN } else { 0 }
}

impl Sealed for State {}

impl Arrangement for State {
    fn disks(&self) -> usize {
        self.pegs.len() / PEG_BITS
    }

    #[inline]
    fn peg_of(&self, disk: usize) -> Peg {
        assert!((1..=self.disks()).contains(&disk), "no disk {disk}");
        // A peg never straddles two words, so this is a few times faster than a bit-field load.
        let (bit, word_bits) = ((disk - 1) * PEG_BITS, usize::BITS as usize);
        let word = self.pegs.as_raw_slice()[bit / word_bits];
        Peg::at((word >> (bit % word_bits)) % MAX_PEGS)
    }

    fn apply(&mut self, step: Move, puzzle: &Puzzle) {
        let handling = puzzle.compiled.handling;
        if handling.needs_only_pegs() {
            return self.place(step.disk, step.to);
        }
        if self.is_in_order() {
            self.order = self.by_stacks().map(|(disk, ..)| disk as u32).collect();
        }
        let peg = |entry: &u32| self.peg_of((entry & !FACE_DOWN) as usize);
        let [above, end] =
            [step.from, step.to].map(|own| self.order.partition_point(|e| peg(e) <= own));
        self.order[above - 1] ^= entry(0, handling.flips);
        if above <= end {
            self.order[above - 1..end].rotate_left(1);
        } else {
            self.order[end..above].rotate_right(1);
        }
        self.place(step.disk, step.to);
        self.drop_plain_order();
    }
}

// `BitVec` compares and hashes bit by bit, which is several times slower than by words.
impl PartialEq for State {
    fn eq(&self, other: &Self) -> bool {
        // Comparing two empty slices calls `memcmp` on no memory, which some processors do slowly.
        let (ours, theirs) = (self.parts(), other.parts());
        (ours.0, ours.1) == (theirs.0, theirs.1) && ours.2.iter().eq(theirs.2)
    }
}

impl Eq for State {}

impl Hash for State {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.parts().hash(hasher);
    }
}

impl fmt::Display for State {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.notation(3))
    }
}

impl fmt::Debug for State {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "State({self})")
    }
}

/// A disk's number, with a minus if it lies face down.
pub(crate) fn disk_name((disk, is_face_down): (usize, bool)) -> String {
    format!("{disk}{}", if is_face_down { "-" } else { "" })
}
