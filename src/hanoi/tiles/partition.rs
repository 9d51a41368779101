//! Which rank owns a page.

use twox_hash::XxHash3_64;

use super::relabelling::Relabelling;
use super::shape::{MAX_PEGS, PageId, Shape};
use crate::hanoi::long_search::ranks::Ranks;

/// Spreads pages by a hash of their ids, but keeps together those that two searches must compare.
#[derive(Clone, Copy)]
pub(super) struct Partition {
    shape: Shape,
    /// For each peg, the set of those that relabellings can turn it into.
    classes: [u8; MAX_PEGS],
    rank: usize,
    ranks: usize,
}

impl Partition {
    /// A page and its images under these relabellings, in any combination, have one owner.
    pub fn new(
        shape: Shape,
        relabellings: impl IntoIterator<Item = Relabelling>,
        ranks: &Ranks,
    ) -> Self {
        let mut classes: [u8; MAX_PEGS] = std::array::from_fn(|peg| 1 << peg);
        for relabelling in relabellings {
            for peg in 0..shape.pegs {
                let joined = classes[peg] | classes[usize::from(relabelling.of(peg as u8))];
                classes = classes.map(|class| if class & joined == 0 { class } else { joined });
            }
        }
        Self {
            shape,
            classes,
            rank: ranks.rank(),
            ranks: ranks.count(),
        }
    }

    pub fn is_own(&self, page: PageId) -> bool {
        self.ranks == 1 || self.owner(page, self.ranks) == self.rank
    }

    /// The owner among so many ranks. Each peg first gets the lowest free name in its class, which
    /// makes all those images the same.
    pub fn owner(&self, page: PageId, ranks: usize) -> usize {
        let (mut names, mut free) = ([None; MAX_PEGS], u8::MAX);
        let renamed = self.shape.page_pegs(page).fold(0, |renamed, peg| {
            let lowest = (self.classes[usize::from(peg)] & free).trailing_zeros() as u8;
            let name = *names[usize::from(peg)].get_or_insert(lowest);
            free &= !(1 << name);
            self.shape.push_peg(renamed, name)
        });
        Ranks::owner(XxHash3_64::oneshot(&renamed.to_le_bytes()), ranks)
    }
}
