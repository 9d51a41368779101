//! Searches that visit every state in order of cost: layers, cost tables and solution counts.
//!
//! They are pathfinding's `bfs_reach`, in O(E) time, and `dijkstra_reach`, in O(E log V). Cheapest
//! paths are counted on the way: a state's count is the sum over the states before it on such paths.

use std::cell::Cell;

use num_bigint::BigUint;
use num_traits::One;
use pathfinding::prelude::{bfs_reach, dijkstra_reach};
use rustc_hash::FxHashMap;

use super::adapter::{Adapter, Expansion, Observer};
use super::node::{AtDepth, Stored};
use super::{Algorithm, Search, Side};
use crate::budget::Budget;
use crate::outcome::Limit;
use crate::space::{Cost, Space};

/// Counts the states at each distance from `start`, and tells `on_layer` each distance and count
/// as soon as they are known.
///
/// ```
/// use hanoi_search::{Budget, NamedRule, Puzzle, Rules, search};
///
/// let puzzle = Puzzle::towers(Rules::named(NamedRule::Classic, 3)?, 2)?;
/// let mut widths = Vec::new();
/// search::layers(&puzzle.space(), puzzle.start(), &Budget::default(), |_, n| widths.push(n))?;
/// assert_eq!(widths, [1, 2, 2, 4]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// If a limit is reached. The layers already told are complete.
pub fn layers<S: Space>(
    space: &S,
    start: &S::State,
    budget: &Budget,
    mut on_layer: impl FnMut(u64, u64),
) -> Result<(), Limit> {
    let (mut distance, mut count) = (0, 0);
    let mut tally = |cost| {
        if cost > distance {
            on_layer(distance, std::mem::take(&mut count));
        }
        (distance, count) = (cost, count + 1);
    };
    let searched = if space.has_unit_costs() {
        let unit = space.cost_unit();
        by_depth(space, start, Side::Forward, budget, |_, depth| {
            tally(depth * unit);
        })
    } else {
        by_cost(space, start, budget, 0, |_, cost| {
            tally(cost);
            true
        })?;
        Ok(())
    };
    on_layer(distance, count);
    searched
}

/// Visits the states on one side of `root` with their depths, which never fall. A limit ends it
/// after a whole layer.
pub(super) fn by_depth<S: Space>(
    space: &S,
    root: &S::State,
    side: Side,
    budget: &Budget,
    mut visit: impl FnMut(&S::State, u64),
) -> Result<(), Limit> {
    let search = Search::new(Algorithm::Bfs).budget(budget.clone());
    let mut observer = KeptCopies { each: 0, kept: 0 };
    let adapter = Adapter::new(&search, space, &mut observer);
    let last_complete = Cell::new(u64::MAX);
    let reach = bfs_reach(AtDepth::root(Stored::new(root.clone())), |from| {
        let found = adapter.expand(from.node.get(), side);
        if found.is_none() {
            last_complete.set(from.depth.min(last_complete.get()));
        }
        let deeper = from.deeper();
        found
            .unwrap_or_default()
            .into_iter()
            .map(move |(next, _)| deeper(next))
    });
    for at in reach.take_while(|at| at.depth <= last_complete.get()) {
        visit(at.node.get(), at.depth);
    }
    adapter.within_limits()
}

/// Charges the memory limit for a caller that keeps some copies of each state expanded.
struct KeptCopies {
    each: u64,
    kept: u64,
}

impl<State> Observer<State> for KeptCopies {
    fn see(&mut self, _: &Expansion<'_, State>) {
        self.kept += self.each;
    }

    fn states_kept(&self) -> u64 {
        self.kept
    }
}

/// Visits the states that `root` reaches, cheapest first, for as long as `visit` says.
fn by_cost<S: Space>(
    space: &S,
    root: &S::State,
    budget: &Budget,
    copies: u64,
    mut visit: impl FnMut(&S::State, u64) -> bool,
) -> Result<(), Limit> {
    let search = Search::new(Algorithm::Dijkstra).budget(budget.clone());
    let mut observer = KeptCopies {
        each: copies,
        kept: 0,
    };
    let adapter = Adapter::new(&search, space, &mut observer);
    let reach = dijkstra_reach(&Stored::new(root.clone()), |node| {
        let found = adapter.expand(node.get(), Side::Forward);
        found.unwrap_or_default().into_iter()
    });
    for reached in reach {
        adapter.within_limits()?;
        if !visit(reached.node.get(), reached.total_cost) {
            break;
        }
    }
    Ok(())
}

/// Tells `visit` the cost from each state to each goal that it can reach.
pub(crate) fn costs_to_goal<S: Space>(
    space: &S,
    budget: &Budget,
    mut visit: impl FnMut(&S::State, u64),
) -> Result<(), Limit> {
    let backwards = FromGoals(space, space.goals().unwrap_or_default());
    by_cost(&backwards, &None, budget, 1, |state, cost| {
        if let Some(state) = state {
            visit(state, cost - 1);
        }
        true
    })
}

/// A space with its moves reversed, and one more state that leads to each of these goals.
struct FromGoals<'a, S: Space>(&'a S, Vec<S::State>);

impl<S: Space> Space for FromGoals<'_, S> {
    type State = Option<S::State>;
    type Move = ();

    fn successors(&self, state: &Self::State, mut visit: impl FnMut((), Self::State, Cost)) {
        let Self(space, goals) = self;
        match state {
            Some(state) => _ = space.predecessors(state, |from, cost| visit((), Some(from), cost)),
            None => goals.iter().for_each(|to| visit((), Some(to.clone()), 1)),
        }
    }

    fn is_goal(&self, _: &Self::State) -> bool {
        false
    }

    fn heap_bytes(&self, state: &Self::State) -> usize {
        state.as_ref().map_or(0, |state| self.0.heap_bytes(state))
    }
}

/// The number of cheapest paths from `start` to a goal.
pub(crate) fn count_cheapest<S: Space>(
    space: &S,
    start: &S::State,
    modulus: Option<&BigUint>,
    budget: &Budget,
) -> Result<BigUint, Limit> {
    // Each state's least cost so far, and the ways to reach it at that cost.
    let mut ways = FxHashMap::from_iter([(start.clone(), (0, BigUint::one()))]);
    let (mut least, mut total) = (None, BigUint::ZERO);
    by_cost(space, start, budget, 2, |state, cost| {
        if least.is_some_and(|least| cost > least) {
            return false;
        }
        let own = ways
            .get_mut(state)
            .expect("a state is reached before it is visited");
        let here = reduce(std::mem::take(&mut own.1), modulus);
        if space.is_goal(state) {
            least = Some(cost);
            total += &here;
        }
        space.successors(state, |_, next, step| {
            let onward = cost + step;
            let known = ways.entry(next).or_insert((u64::MAX, BigUint::ZERO));
            if onward < known.0 {
                *known = (onward, here.clone());
            } else if onward == known.0 {
                known.1 += &here;
            }
        });
        true
    })?;
    Ok(reduce(total, modulus))
}

/// The remainder, if there is a modulus.
pub(crate) fn reduce(number: BigUint, modulus: Option<&BigUint>) -> BigUint {
    match modulus {
        Some(modulus) if number >= *modulus => number % modulus,
        _ => number,
    }
}
