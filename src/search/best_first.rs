//! The search loop. The named searches differ only in their [`Frontier`].

use super::GoalTest::{Expanded, Generated};
use super::frontier::{Frontier, Neighbour};
use super::searcher::Searcher;
use crate::search::outcome::Stop;
use crate::search::space::Space;

/// The states from the start to a goal, or `None` if the frontier runs out.
pub(super) type Found<S> = Result<Option<Vec<<S as Space>::State>>, Stop>;

pub(super) fn best_first<S: Space>(
    searcher: &mut Searcher<'_, S>,
    mut frontier: impl Frontier<S>,
) -> Found<S> {
    let (space, goal_test) = (searcher.space, searcher.strategy.goal_test);
    let mut neighbours = Vec::new();
    while let Some(node) = frontier.pop(searcher) {
        // The start is never generated, so it is tested here in any case.
        if (goal_test == Expanded || node.depth == 0) && space.is_goal(&node.state) {
            return Ok(Some(frontier.path_to(&node)));
        }
        searcher.expand(&node, &mut neighbours, &mut frontier)?;
        let is_goal = |next: &&Neighbour<_>| next.fate.joins() && space.is_goal(&next.state);
        if goal_test == Generated
            && let Some(goal) = neighbours.iter().find(is_goal)
        {
            return Ok(Some(
                [frontier.path_to(&node), vec![goal.state.clone()]].concat(),
            ));
        }
    }
    Ok(None)
}

/// Iterative deepening: each round's bound is the least value that the last round cut off.
pub(super) fn in_rounds<S: Space>(
    searcher: &mut Searcher<'_, S>,
    round: impl Fn(&mut Searcher<'_, S>) -> Found<S>,
) -> Found<S> {
    loop {
        match (round(searcher)?, searcher.least_cut_off.take()) {
            (None, Some(bound)) => searcher.bound = bound,
            (found, _) => return Ok(found),
        }
    }
}
