//! Answers without search: the decomposition by largest disk, and closed forms.
//!
//! A [`Task`] takes the smallest disks from one place to another, and `three_pegs` splits it by the
//! moves of its largest disk. `decompose` finds the cheapest split of every task by dynamic
//! programming; `closed_form` and `frame_stewart` know it by a formula. The result is a [`Policy`],
//! a few choices for each disk, which `unroll` turns into moves, `lengths` measures and `count`
//! counts. `free_disks` chooses a peg for each disk that the goal leaves free.
//!
//! All that is for ordinary rules. `levels` takes the same idea to colours, faces and equal sizes.

mod breakdown;
mod closed_form;
mod count;
mod decompose;
pub(crate) mod frame_stewart;
mod free_disks;
mod lengths;
pub(crate) mod levels;
mod policy;
mod task;
mod three_pegs;
mod unroll;
mod worst_case;

use num_bigint::BigUint;

pub(crate) use breakdown::{Breakdown, breakdown};
pub(crate) use count::expect_per_disk;
pub(crate) use free_disks::nearest_state;
pub(crate) use policy::Policy;
pub(crate) use task::{Part, Task};
pub(crate) use three_pegs::{Route, third};
pub(crate) use unroll::{MoveRun, Unroller};
pub(crate) use worst_case::worst_case;

use crate::hanoi::puzzle::Puzzle;
use crate::search::budget::Budget;
use crate::search::outcome::{Limit, Outcome};
use three_pegs::Choices;

/// A cheapest solution, as a policy.
pub(crate) struct Decomposed {
    pub policy: Policy,
    pub cost: BigUint,
    pub length: BigUint,
}

/// Whether [`solve`] takes this puzzle, and proves its answer cheapest.
pub(crate) fn applies(puzzle: &Puzzle) -> bool {
    puzzle.is_ordinary() && (puzzle.pegs() == 3 || frame_stewart::is_optimal(puzzle))
}

/// Solves a puzzle that [`applies`] accepts, or else gives the Frame-Stewart solution.
pub(crate) fn solve(puzzle: &Puzzle, budget: &Budget) -> Outcome<Decomposed> {
    if puzzle.pegs() == 3 {
        return solve_three_pegs(puzzle, budget).into();
    }
    let cost = frame_stewart::length(puzzle.unsettled_disks(), puzzle.pegs());
    Outcome::Solved(Decomposed {
        policy: Policy::FrameStewart,
        length: cost.clone(),
        cost,
    })
}

fn solve_three_pegs(puzzle: &Puzzle, budget: &Budget) -> Result<Option<Decomposed>, Limit> {
    // With costs, a second and lighter pass counts the moves.
    let passes = (!puzzle.has_unit_costs()).then(|| [0..67, 67..100].map(|p| budget.for_pass(p)));
    let Some((choices, cost)) = choose(puzzle, passes.as_ref().map_or(budget, |p| &p[0]))? else {
        return Ok(None);
    };
    let length = match &passes {
        Some([_, second]) => lengths::total(puzzle, &choices, second)?,
        None => cost.clone(),
    };
    let policy = Policy::ThreePegs(choices);
    Ok(Some(Decomposed {
        policy,
        cost,
        length,
    }))
}

fn choose(puzzle: &Puzzle, budget: &Budget) -> Result<Option<(Choices, BigUint)>, Limit> {
    match closed_form::choose(puzzle) {
        Some(found) => Ok(Some(found)),
        None => decompose::choose(puzzle, budget),
    }
}

/// The number of cheapest solutions of a three-peg puzzle that [`applies`] accepts.
pub(crate) fn count_solutions(
    puzzle: &Puzzle,
    modulus: Option<&BigUint>,
    budget: &Budget,
) -> Result<BigUint, Limit> {
    match choose(puzzle, budget)? {
        Some((choices, _)) => count::solutions(puzzle, &choices, modulus, budget),
        None => Ok(BigUint::ZERO),
    }
}
