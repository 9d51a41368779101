//! Trying every pair of states of a small puzzle, to find one that random draws have missed or to
//! prove that there is none.

use pathfinding::prelude::dijkstra_reach;
use rustc_hash::FxHashMap;

use super::draw::Draw;
use super::shorten::Pair;
use super::states::neighbours;
use crate::hanoi::puzzle::State;
use crate::search::Side;
use crate::search::outcome::Limit;

/// The most states for going through all pairs, and for going through all partners of one state.
const MAX_FOR_PAIRS: usize = 4096;
const MAX_FOR_PARTNERS: usize = 70_000;

pub(super) enum Exhaustive {
    Found(Box<Pair>),
    Nothing,
    TooLarge,
}

impl Draw<'_> {
    pub fn try_all_pairs(&mut self) -> Result<Exhaustive, Limit> {
        let (prototype, request) = (self.prototype.clone(), self.request);
        let (given, way) = match &request.ends {
            [None, Some(goal)] => (Some(goal), Side::Backward),
            [start, _] => (start.as_ref(), Side::Forward),
        };
        let most = given.map_or(MAX_FOR_PAIRS, |_| MAX_FOR_PARTNERS);
        let Ok(mut states) = prototype.all_states(most, "states") else {
            return Ok(Exhaustive::TooLarge);
        };
        states.sort_by_cached_key(|state| state.notation(prototype.pegs()));
        let numbers: FxHashMap<&State, usize> = states.iter().zip(0..).collect();
        let arcs_of = |state| -> Vec<(usize, u64)> {
            let near = neighbours(&prototype, state, way).into_iter();
            near.map(|(next, cost)| (numbers[&next], cost)).collect()
        };
        let arcs: Vec<_> = states.iter().map(arcs_of).collect();
        let is_root = |state: &State| match (given, way) {
            (Some(_), Side::Backward) => prototype.is_goal(state),
            _ => given.is_none_or(|start| start == state),
        };
        let mut roots: Vec<usize> = (0..states.len()).filter(|&n| is_root(&states[n])).collect();
        self.rng.shuffle(&mut roots);
        for root in roots {
            // A state of a stored graph is far cheaper than one of a search.
            self.metered.spend(&prototype, states.len() as u64 / 8)?;
            let reached = dijkstra_reach(&root, |&state| arcs[state].iter().copied());
            let fitting = reached.filter(|end| request.allows(&end.total_cost.into()));
            let mut partners: Vec<usize> = fitting.map(|end| end.node).collect();
            partners.sort_unstable();
            self.rng.shuffle(&mut partners);
            for partner in partners {
                let mut ends = [root, partner].map(|number| states[number].clone());
                if way == Side::Backward {
                    ends = [states[partner].clone(), prototype.goal().clone()];
                }
                if let Some(pair) = self.pair(ends)?
                    && self.accepts(&pair)?
                {
                    return Ok(Exhaustive::Found(Box::new(pair)));
                }
            }
        }
        Ok(Exhaustive::Nothing)
    }
}
