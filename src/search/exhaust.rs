//! Searches that visit every state in order of cost: layers, cost tables and solution counts.
//!
//! They are Dijkstra's algorithm without a goal. Cheapest paths are counted on the way: a state's
//! count is the sum over the states before it on such paths.

use itertools::Itertools;
use num_bigint::BigUint;
use num_traits::One;
use rustc_hash::FxHashMap;

use super::frontier::{Frontier, GraphFrontier};
use super::searcher::Searcher;
use super::strategy::Strategy;
use super::{Algorithm, Conventions, Search, Side};
use crate::search::budget::Budget;
use crate::search::outcome::{Limit, Outcome};
use crate::search::space::{Cost, Space};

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
    let roots = (Side::Forward, vec![start.clone()]);
    let searched = by_cost(space, roots, budget, 0, &mut |_, cost| {
        if cost > distance {
            on_layer(distance, std::mem::take(&mut count));
        }
        (distance, count) = (cost, count + 1);
        true
    });
    if searched.is_ok() || space.has_unit_costs() {
        on_layer(distance, count);
    }
    searched
}

/// Visits states from the roots, cheapest first, until `visit` stops it. At unit cost, a limit
/// takes effect after a whole layer. The caller keeps `copies` of each state.
fn by_cost<S: Space>(
    space: &S,
    (side, roots): (Side, Vec<S::State>),
    budget: &Budget,
    copies: u64,
    visit: &mut dyn FnMut(&S::State, Cost) -> bool,
) -> Result<(), Limit> {
    let search = Search::new(Algorithm::Dijkstra).budget(budget.clone());
    let strategy = Strategy::new(Algorithm::Dijkstra, Conventions::default(), false);
    let strategy = strategy.expect("it needs no settings");
    let mut searcher = Searcher::new(&search, strategy, space, None);
    let (mut frontier, mut neighbours) = (GraphFrontier::new(&strategy), Vec::new());
    searcher.side = side;
    for root in roots.iter().unique() {
        searcher.begin(root, &mut frontier);
    }
    while let Some(node) = frontier.pop(&mut searcher) {
        if !visit(&node.state, node.g) {
            return Ok(());
        }
        searcher.held +=
            copies * (2 * (size_of::<S::State>() as u64 + 32) + searcher.owned_bytes());
        if let Err(stop) = searcher.expand(&node, &mut neighbours, &mut frontier) {
            let rest = std::iter::from_fn(|| frontier.pop(&mut searcher));
            for next in rest.take_while(|next| next.g == node.g && space.has_unit_costs()) {
                visit(&next.state, next.g);
            }
            return Err(stop.limit);
        }
    }
    Outcome::<()>::or_limit(searcher.exhausted()).map(drop)
}

/// Tells `visit` the cost from each state to the nearest goal that it can reach.
pub(crate) fn costs_to_goal<S: Space>(
    space: &S,
    budget: &Budget,
    mut visit: impl FnMut(&S::State, u64),
) -> Result<(), Limit> {
    let roots = (Side::Backward, space.goals().unwrap_or_default());
    by_cost(space, roots, budget, 1, &mut |state, cost| {
        visit(state, cost);
        true
    })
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
    by_cost(
        space,
        (Side::Forward, vec![start.clone()]),
        budget,
        2,
        &mut |state, cost| {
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
        },
    )?;
    Ok(reduce(total, modulus))
}

/// The remainder, if there is a modulus.
pub(crate) fn reduce(number: BigUint, modulus: Option<&BigUint>) -> BigUint {
    match modulus {
        Some(modulus) if number >= *modulus => number % modulus,
        _ => number,
    }
}
