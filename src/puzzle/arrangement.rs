//! The one API that every form of a state shares.

use std::hash::Hash;

use super::stacking::Pile;
use super::{MAX_PEGS, Move, Peg, Rules, Stacking, State};

/// Disks on pegs. Search and the decomposition both see states through this trait.
///
/// [`State`] implements it for any size, and the searches' own keys in a word or a few.
pub trait Arrangement: Clone + Eq + Hash {
    /// The number of disks.
    fn disks(&self) -> usize;

    /// The peg that a disk is on; disk 1 is the smallest.
    ///
    /// # Panics
    /// May panic if there is no such disk.
    fn peg_of(&self, disk: usize) -> Peg;

    /// Makes a move that is known to be legal. [`Board`](super::Board) checks one that is not.
    fn apply(&mut self, step: Move, stacking: Stacking);
}

/// An arrangement that a search can store. It is not exported, so the set of keys can change.
pub trait Key: Arrangement + Send + Sync + 'static {
    /// The state as a key, if every state of its puzzle fits in one.
    fn pack(state: &State, rules: &Rules) -> Option<Self>;

    fn unpack(&self) -> State;

    /// The stacks on the first `pegs` pegs.
    fn piles(&self, pegs: usize) -> [Pile; MAX_PEGS];

    /// The same arrangement with every disk face up.
    #[must_use]
    fn face_up(self) -> Self;

    fn heap_bytes(&self) -> usize {
        0
    }
}
