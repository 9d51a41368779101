//! Between towers, the search back from the goal is often the search from the start, relabelled.
//!
//! A *mirror* reverses every disk's arcs and takes the goal's peg to the start's. It maps backward
//! layer j onto forward layer j, so layer i is compared with the image of layer i - 1, and then with its
//! own. Linear from end to end, cyclic and classic all have one. The largest disk may move any number
//! of times.
//!
//! A *crossing* is a state of layer i in which the largest disk can go from one tower's peg to the
//! other's. All other disks are on other pegs, so if swapping just those two is a mirror, the move leads
//! to the state's own image, which is i moves from the goal. The comparisons have ruled out totals up to
//! 2i, so 2i + 1 is the least.

use itertools::Itertools;

use super::layer_search::LayerSearch;
use super::moves::MoveTables;
use super::relabelling::Relabelling;
use super::rule::{PegPair, Rule};
use super::symmetry::tower_peg;
use crate::hanoi::long_search::ranks::Ranks;

/// A relabelling that reverses every arc and takes the goal's peg to the start's.
#[derive(Clone, Copy)]
pub(super) struct Mirror {
    pub relabelling: Relabelling,
    start: u8,
    goal: u8,
    /// Whether swapping just those two pegs is a mirror, the largest disk may go between them, and all
    /// moves cost the same.
    can_cross: bool,
}

impl Mirror {
    pub fn find(forward: &MoveTables, backward: &Rule, start: &[u8], goal: &[u8]) -> Option<Self> {
        let MoveTables { shape, rule, .. } = forward;
        let (start, goal) = (tower_peg(shape, start)?, tower_peg(shape, goal)?);
        let mirrors = backward.relabellings(rule, goal, start);
        Some(Self {
            relabelling: *mirrors.first()?,
            start,
            goal,
            can_cross: mirrors.contains(&Relabelling::swap(start, goal))
                && forward.most_cost == 1
                && rule.cost(shape.disks - 1, start, goal) > 0,
        })
    }

    /// A state of the newest layer that the largest disk's move turns into its mirror image.
    ///
    /// It proves a solution of `2 * depth + 1` moves without building the next, largest, layer.
    pub fn crossing(
        self,
        search: &LayerSearch,
        unfoldings: &[Relabelling],
        ranks: &Ranks,
    ) -> Option<Vec<u8>> {
        if !self.can_cross {
            return None;
        }
        let MoveTables { shape, clear, .. } = search.moves;
        let mut candidates = unfoldings
            .iter()
            .enumerate()
            .cartesian_product(&search.layer().pages);
        let first = candidates.find_map(|((index, unfolding), page)| {
            let goal = unfolding.inverse().of(self.goal);
            let pair = PegPair::new(self.start, goal);
            let mover = pair.mover(shape.page_disks, shape.page_pegs(page.id));
            mover.filter(|&mover| mover == (shape.disks - 1, self.start, goal))?;
            let pair = search.moves.index_of(pair);
            let tile = page.tiles[usize::from(page.exits_by(pair).first()?.position)];
            let states = page.states_of(tile) & clear[pair];
            let address = page.addresses(tile.number(), &states).next()?;
            Some((index, page.id, unfolding.of_state(&shape.state(address))))
        });
        let (.., state) = ranks.gather(first).into_iter().flatten().min()?;
        Some(state)
    }
}
