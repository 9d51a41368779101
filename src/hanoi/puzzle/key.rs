//! What a search needs of a state beyond its arrangement.

use super::stacking::{Handling, Pile};
use super::{Arrangement, MAX_PEGS, Peg, State};

/// The usual puzzles have at most this many pegs.
pub(super) const FEW_PEGS: usize = 4;

/// An arrangement that a search can store. It is not exported, so the set of keys can change.
pub trait Key: Arrangement + Send + Sync + 'static {
    /// The state as a key, if every state of its puzzle fits in one.
    fn pack(state: &State, pegs: usize, handling: Handling) -> Option<Self>;

    fn unpack(&self) -> State {
        let mut stacks = vec![Vec::new(); MAX_PEGS];
        for (disk, peg, face_down) in self.disks_upward() {
            stacks[peg.index()].push((disk, face_down));
        }
        State::from_faced_stacks(&stacks).expect("it was packed from a state")
    }

    /// Every disk with its peg and whether it lies face down, each after those below it.
    fn disks_upward(&self) -> impl Iterator<Item = (usize, Peg, bool)>;

    /// Puts the disks on `piles`, of which there is an empty one for each peg.
    fn piles(&self, piles: &mut [Pile]) {
        for (disk, peg, face_down) in self.disks_upward() {
            piles[peg.index()] = piles[peg.index()].with(disk, face_down);
        }
    }

    /// Each peg's top disk, or for an empty peg one number above all disks. There are few pegs.
    fn tops(&self) -> [u32; FEW_PEGS] {
        let mut tops = [u32::MAX; FEW_PEGS];
        for (disk, peg, _) in self.disks_upward() {
            tops[peg.index()] = disk as u32;
        }
        tops
    }

    /// The same arrangement with every disk face up.
    #[must_use]
    fn face_up(self) -> Self;

    fn heap_bytes(&self) -> usize {
        0
    }
}

impl Key for State {
    fn pack(state: &State, _: usize, _: Handling) -> Option<Self> {
        Some(state.clone())
    }

    fn unpack(&self) -> State {
        self.clone()
    }

    fn disks_upward(&self) -> impl Iterator<Item = (usize, Peg, bool)> {
        self.bottom_up()
    }

    fn face_up(self) -> Self {
        if self.has_faces() {
            self.with_faces(|_, _, _| false)
        } else {
            self
        }
    }

    fn heap_bytes(&self) -> usize {
        self.owned_bytes()
    }
}
