//! What a search needs of a state beyond its arrangement.

use super::stacking::Pile;
use super::{Arrangement, Rules, State};

/// An arrangement that a search can store. It is not exported, so the set of keys can change.
pub trait Key: Arrangement + Send + Sync + 'static {
    /// The state as a key, if every state of its puzzle fits in one.
    fn pack(state: &State, rules: &Rules) -> Option<Self>;

    fn unpack(&self) -> State;

    /// Puts the disks on `piles`, of which there is an empty one for each peg.
    fn piles(&self, piles: &mut [Pile]);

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

    fn piles(&self, piles: &mut [Pile]) {
        for (disk, peg) in self.bottom_up() {
            piles[peg.index()] = piles[peg.index()].with(disk, self.is_face_down(peg));
        }
    }

    fn face_up(self) -> Self {
        self.without_faces()
    }

    fn heap_bytes(&self) -> usize {
        self.owned_bytes()
    }
}
