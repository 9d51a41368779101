//! Bidirectional search: breadth-first at unit cost, otherwise Dijkstra's algorithm.

use itertools::Itertools;

use super::Side::{self, Backward, Forward};
use super::algorithm::Priority;
use super::best_first::Found;
use super::frontier::{Frontier, GraphFrontier, Neighbour, Node};
use super::searcher::Searcher;
use crate::search::outcome::{Limit, Stop, Unsupported};
use crate::search::space::{Cost, Estimate, Space};

/// The states that the backward side begins with, if the space can be searched backwards.
pub(crate) fn backward_roots<S: Space>(
    space: &S,
    start: &S::State,
) -> Result<Vec<S::State>, Unsupported> {
    let goals = space
        .goals()
        .filter(|_| space.predecessors(start, |_, _| {}));
    let reason = "bidirectional needs predecessors and a list of goals";
    Ok(goals
        .ok_or_else(|| Unsupported(reason.into()))?
        .into_iter()
        .unique()
        .collect())
}

pub(super) fn search<S: Space>(
    searcher: &mut Searcher<'_, S>,
    start: &S::State,
    goals: &[S::State],
) -> Found<S> {
    let mut frontiers = [(); 2].map(|()| GraphFrontier::new(&searcher.strategy));
    searcher.begin(start, &mut frontiers[0]);
    searcher.side = Backward;
    for goal in goals {
        searcher.begin(goal, &mut frontiers[1]);
    }
    if searcher.space.is_goal(start) {
        return Ok(Some(vec![start.clone()]));
    }
    let is_by_layers = searcher.strategy.priority == Priority::Shallowest;
    let mut ends = BothSides {
        searcher,
        frontiers,
        neighbours: Vec::new(),
        best: None,
    };
    if is_by_layers {
        ends.breadth_first()?;
    } else {
        ends.cheapest_first()?;
    }
    match ends.best {
        Some((Estimate::INFINITE.., _)) => Err(Stop::new(Limit::PATH_COST)),
        best => Ok(best.map(|(_, meeting)| {
            let [there, onward] = ends.frontiers.map(|side| side.way_back(&meeting));
            there
                .into_iter()
                .rev()
                .chain(onward.into_iter().skip(1))
                .collect()
        })),
    }
}

struct BothSides<'a, 'b, S: Space> {
    searcher: &'a mut Searcher<'b, S>,
    frontiers: [GraphFrontier<S::State>; 2],
    neighbours: Vec<Neighbour<S::State>>,
    /// The cost of the best path so far, and where its halves meet.
    best: Option<(Cost, S::State)>,
}

impl<S: Space> BothSides<'_, '_, S> {
    /// Until the sides meet, the distance is more than the sum of their finished layers.
    fn breadth_first(&mut self) -> Result<(), Stop> {
        let mut layers = 0;
        while !self.searcher.waiting.contains(&0) {
            let [ahead, behind] = self.searcher.waiting;
            let side = if ahead <= behind { Forward } else { Backward };
            layers += 1;
            for _ in 0..ahead.min(behind) {
                let node = self.pop(side).expect("it is waiting");
                self.expand(side, &node, layers * self.searcher.space.cost_unit())?;
                if self.best.is_some() {
                    return Ok(());
                }
            }
        }
        Ok(())
    }

    /// Any path not yet found crosses both frontiers, so it costs at least the sum of their least g.
    fn cheapest_first(&mut self) -> Result<(), Stop> {
        while let (Some(ahead), Some(behind)) = (self.pop(Forward), self.pop(Backward)) {
            let least = ahead.g + behind.g;
            if self.best.as_ref().is_some_and(|&(best, _)| best <= least) {
                break;
            }
            self.expand(Forward, &ahead, least)?;
            self.expand(Backward, &behind, least)?;
        }
        Ok(())
    }

    fn pop(&mut self, side: Side) -> Option<Node<S::State>> {
        self.frontiers[side as usize].pop(self.searcher)
    }

    /// Expands a node and looks for meetings. No solution costs less than `bound`.
    fn expand(&mut self, side: Side, node: &Node<S::State>, bound: Cost) -> Result<(), Stop> {
        let sides = [side as usize, side.opposite() as usize];
        let [own, other] = self
            .frontiers
            .get_disjoint_mut(sides)
            .expect("the sides differ");
        let (searcher, (nodes, bytes)) = (&mut *self.searcher, Frontier::<S>::size(other));
        (searcher.side, searcher.bound) = (side, bound);
        searcher.held = bytes + nodes * searcher.owned_bytes();
        searcher.expand(node, &mut self.neighbours, own)?;
        for next in self.neighbours.iter().filter(|next| next.fate.joins()) {
            if let Some(cost) = other.cost_of(next).map(|rest| node.g + next.cost + rest)
                && self.best.as_ref().is_none_or(|&(best, _)| cost < best)
            {
                self.best = Some((cost, next.state.clone()));
            }
        }
        Ok(())
    }
}
