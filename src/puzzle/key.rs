//! What a search needs of a state beyond its arrangement.

use super::stacking::Pile;
use super::{Arrangement, MAX_PEGS, Rules, State};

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

impl Key for State {
    fn pack(state: &State, _: &Rules) -> Option<Self> {
        Some(state.clone())
    }

    fn unpack(&self) -> State {
        self.clone()
    }

    fn piles(&self, _: usize) -> [Pile; MAX_PEGS] {
        let mut piles = [Pile::default(); MAX_PEGS];
        for (disk, peg) in self.bottom_up() {
            piles[peg.index()] = piles[peg.index()].with(disk, self.is_face_down(peg));
        }
        piles
    }

    fn face_up(self) -> Self {
        self.without_faces()
    }

    fn heap_bytes(&self) -> usize {
        self.owned_bytes()
    }
}
