//! The least cost for 1, 2, 3, ... disks. Each puzzle is the one that the field Disks would give.

use serde::Serialize;

use super::event::Event;
use super::link::Link;
use crate::commands::sequence::{Conjecture, DEFAULT_TERMS};
use crate::hanoi::puzzle::Puzzle;
use crate::hanoi::solve::Solver;
use crate::search::budget::Budget;
use crate::search::error::Error;
use crate::text::ReadError;

#[derive(Debug, Serialize)]
pub struct Term {
    disks: usize,
    from: String,
    to: String,
    /// Unless the goal is unreachable.
    cost: Option<String>,
}

#[derive(Serialize)]
pub struct GrowthView {
    conjecture: Option<Conjecture>,
    /// Why the table ends early.
    end: Option<String>,
}

/// The puzzle for each number of disks. A list of sizes, colours or costs gives as many as it has.
pub fn puzzles(link: &Link) -> impl Iterator<Item = Result<Puzzle, ReadError>> {
    (1..=DEFAULT_TERMS).map(|disks| puzzle(link, disks))
}

fn puzzle(link: &Link, disks: usize) -> Result<Puzzle, ReadError> {
    link.with_disks(disks)
        .partial()?
        .for_smallest(disks)
        .puzzle()
}

/// Sends each term as it is found.
pub fn growth(link: &Link, budget: &Budget, send: fn(&Event)) -> Result<GrowthView, Error> {
    link.puzzle()?;
    let (solver, mut costs, mut end) = (Solver::default().budget(budget.clone()), Vec::new(), None);
    for (disks, puzzle) in (1..).zip(puzzles(link)) {
        let puzzle = match puzzle {
            Ok(puzzle) => puzzle,
            Err(error) => {
                end.get_or_insert_with(|| {
                    format!("there is no such puzzle of size {disks}: {}", error.cause())
                });
                continue;
            }
        };
        let cost = solver
            .distance(&puzzle)?
            .or_stop()?
            .map(|found| found.cost().clone());
        send(&Event::Term(Term {
            disks,
            from: puzzle.start().notation(puzzle.pegs()),
            to: puzzle.goal_notation(),
            cost: cost.as_ref().map(ToString::to_string),
        }));
        costs.extend(cost.filter(|_| costs.len() + 1 == disks));
    }
    let later = (costs.len() + 1..).map_while(|disks| puzzle(link, disks).ok());
    Ok(GrowthView {
        conjecture: Conjecture::of(&costs, later, budget),
        end,
    })
}
