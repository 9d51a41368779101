//! `state`: the state after some moves of the solution.

use clap::Args;
use num_bigint::BigUint;
use serde::Serialize;

use crate::hanoi::puzzle::Puzzle;
use crate::hanoi::solve::{Solution, Solver};
use crate::search::error::Error;
use crate::text::{Text, human, values};

#[derive(Args)]
pub struct StateSettings {
    /// How many moves have been made; any size
    #[arg(long, value_name = "K", value_parser = values::big_number)]
    pub after: BigUint,
}

#[derive(Debug, Serialize)]
pub struct StateReport {
    after: Text<BigUint>,
    pub state: String,
    stacks: Vec<Vec<usize>>,
    #[serde(skip)]
    pub solution: Solution,
}

impl StateSettings {
    pub fn run(&self, puzzle: &Puzzle, solver: &Solver) -> Result<StateReport, Error> {
        let solution = solver.solve(puzzle)?.into_result()?;
        let Some(state) = solution.state_after(&self.after, solver.limits())? else {
            let moves = human::counted(solution.length().clone(), "move");
            let cause = format!("--after is past the end: the solution has {moves}");
            let fix = "give at most that many; `hanoi distance` prints the number";
            return Err(Error::input(cause, fix));
        };
        Ok(StateReport {
            after: Text(self.after.clone()),
            state: state.notation(puzzle.pegs()),
            stacks: state.stacks(puzzle.pegs()),
            solution,
        })
    }
}
