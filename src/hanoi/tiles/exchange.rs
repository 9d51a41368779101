//! Moves between pages, which are those of the largest disks.
//!
//! Building a page needs only its own earlier layers and its [`Parcel`]s.

use super::moves::MoveTables;
use super::page::{Exit, Layer, Page};
use super::relabelling::Relabelling;
use super::rule::PegPair;
use super::shape::PageId;
use super::symmetry::{Folded, Symmetry};

/// Finds parcels, which borrow from the sending page, or from its ghost if it is on another rank.
#[derive(Clone, Copy)]
pub(super) struct Exchange<'a> {
    pub moves: &'a MoveTables,
    pub symmetry: &'a Symmetry,
}

/// The states that enter a page by moves between one pair of pegs.
pub(super) struct Parcel<'a> {
    pub sender: &'a Page,
    /// The sender's tiles to read. A state makes the move if no smaller disk is on the exit's pegs.
    pub exits: &'a [Exit],
    /// Turns the sender's names for the pegs into the receiver's.
    pub relabelling: Relabelling,
}

impl Exchange<'_> {
    /// Where `sender`'s moves of the `wanted` costs lead: each pair's index, and a stored page.
    pub fn routes(
        self,
        sender: &Page,
        wanted: impl Fn(usize) -> bool,
    ) -> impl Iterator<Item = (usize, PageId)> {
        let pairs = self.moves.pairs.iter().enumerate();
        let used = pairs.filter(|&(index, _)| !sender.exits_by(index).is_empty());
        used.filter_map(move |(index, &pair)| {
            let folded = self.neighbour(sender.id, pair, |out, _| out > 0 && wanted(out))?;
            Some((index, folded.page))
        })
    }

    /// The parcels that the pages of a layer and its ghosts have for `receiver`, by moves of this cost.
    pub fn parcels(
        self,
        layers: [&Layer; 2],
        receiver: PageId,
        cost: usize,
    ) -> impl Iterator<Item = Parcel<'_>> {
        self.moves.pairs.iter().filter_map(move |&pair| {
            let folded = self.neighbour(receiver, pair, |_, back| back == cost)?;
            let sender = layers.iter().find_map(|layer| layer.page(folded.page))?;
            let pair = pair.relabelled(folded.relabelling);
            let exits = sender.exits_by(self.moves.index_of(pair));
            (!exits.is_empty()).then(|| Parcel {
                sender,
                exits,
                relabelling: folded.relabelling.inverse(),
            })
        })
    }

    /// The page at the other end of a move between `pair`, if its costs out and back are `wanted`.
    fn neighbour(
        self,
        page: PageId,
        pair: PegPair,
        wanted: impl Fn(usize, usize) -> bool,
    ) -> Option<Folded> {
        let MoveTables { shape, rule, .. } = self.moves;
        let (disk, here, there) = pair.mover(shape.page_disks, shape.page_pegs(page))?;
        wanted(rule.cost(disk, here, there), rule.cost(disk, there, here)).then(|| {
            self.symmetry
                .fold(shape.page_after(page, disk, here, there))
        })
    }
}
