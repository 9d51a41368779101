//! `state`: the state after some moves of the solution.

use num_bigint::BigUint;
use serde::{Deserialize, Serialize};

use super::{Failure, FrontEnd, SearchSettings};
use crate::hanoi::puzzle::Puzzle;
use crate::hanoi::solve::Solution;
use crate::text::{Setting, Text, human, message};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct StateRequest {
    #[serde(flatten)]
    pub search: SearchSettings,
    /// How many moves have been made.
    pub after: Text<BigUint>,
}

#[derive(Debug, Serialize)]
pub struct StateReport {
    after: Text<BigUint>,
    pub state: String,
    stacks: Vec<Vec<usize>>,
    #[serde(skip)]
    pub solution: Solution,
}

impl StateRequest {
    pub fn run(&self, puzzle: &Puzzle, front: &dyn FrontEnd) -> Result<StateReport, Failure> {
        let solver = self.search.solver(front);
        let solution = solver.solve(puzzle)?.into_result()?;
        let Some(state) = solution.state_after(&self.after.0, solver.limits())? else {
            let moves = human::counted(solution.length().clone(), "move");
            let cause = message![Setting::After, " is past the end: the solution has ", moves];
            let fix = "give at most that many; `hanoi distance` prints the number";
            return Err(Failure::usage(front.say(&cause), fix));
        };
        Ok(StateReport {
            after: self.after.clone(),
            state: state.notation(puzzle.pegs()),
            stacks: state.stacks(puzzle.pegs()),
            solution,
        })
    }
}
