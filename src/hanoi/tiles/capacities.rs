//! Capacities, as masks. A move is legal if it leaves a legal state, so the search makes every move
//! and then drops the states that overfill a peg.

use super::bits::Bits;
use super::moves::Placements;
use super::rule::Rule;
use super::shape::{PageId, Shape};

/// One for each peg that cannot hold all the disks.
pub(super) struct Capacities(pub Vec<LimitedPeg>);

pub(super) struct LimitedPeg {
    peg: u8,
    capacity: usize,
    /// For each tile of a page, how many of the disks that pick it are on the peg.
    heights: Vec<u8>,
    /// For each number, the states of a tile that have fewer of its own disks on the peg.
    fewer_than: Vec<Bits>,
}

impl Capacities {
    pub fn new(shape: &Shape, rule: &Rule, on: &[Placements]) -> Self {
        let limited = |peg: u8| {
            let mut fewer_than = vec![Bits::union(&on[0]); shape.tile_disks + 2];
            fewer_than[0] = Bits::EMPTY;
            for here in on.iter().take(shape.disks).map(|on| on[usize::from(peg)]) {
                for number in (1..fewer_than.len()).rev() {
                    fewer_than[number] = fewer_than[number] & !here | fewer_than[number - 1] & here;
                }
            }
            let height = |tile| shape.tile_pegs(tile).filter(|&own| own == peg).count() as u8;
            LimitedPeg {
                peg,
                capacity: rule.capacity(peg),
                heights: (0..shape.page_tiles).map(height).collect(),
                fewer_than,
            }
        };
        let pegs = (0..shape.pegs as u8).filter(|&peg| rule.capacity(peg) < shape.disks);
        Self(pegs.map(limited).collect())
    }
}

impl LimitedPeg {
    /// For each tile of `page`, the states that do not overfill this peg.
    pub fn legal_in<'a>(
        &'a self,
        shape: &Shape,
        page: PageId,
    ) -> impl Fn(usize) -> &'a Bits + use<'a> {
        let below = shape.page_pegs(page).filter(|&own| own == self.peg).count();
        let too_many = (self.capacity + 1).saturating_sub(below);
        move |tile| {
            let too_many = too_many.saturating_sub(self.heights[tile].into());
            &self.fewer_than[too_many.min(self.fewer_than.len() - 1)]
        }
    }
}
