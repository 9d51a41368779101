//! The one API that every form of a state shares.

use std::hash::Hash;

use super::{Move, Peg};
use crate::hanoi::puzzle::Puzzle;

/// Keeps other crates from implementing [`Arrangement`], so that it can gain methods.
pub trait Sealed {}

/// Disks on pegs. Search and the decomposition both see states through this trait.
///
/// [`State`](super::State) implements it for any size, and the searches' own keys in a word or a
/// few. It is sealed: a puzzle of your own implements [`Space`](crate::Space).
pub trait Arrangement: Sealed + Clone + Eq + Hash {
    /// The number of disks.
    fn disks(&self) -> usize;

    /// The peg that a disk is on; disk 1 is the smallest.
    ///
    /// # Panics
    /// May panic if there is no such disk.
    fn peg_of(&self, disk: usize) -> Peg;

    /// Makes a move that is known to be legal in `puzzle`. [`Board`](super::Board) checks one that is not.
    ///
    /// # Panics
    /// May panic if the move is illegal.
    fn apply(&mut self, step: Move, puzzle: &Puzzle);
}
