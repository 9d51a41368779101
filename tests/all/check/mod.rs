//! `hanoi check`, and the grading in the library behind it.

mod command;
mod properties;
mod wording;

use hanoi_search::format::{GradeError, Grader, Report};
use hanoi_search::{NamedRule, Puzzle, Rules, Solver};

fn classic(disks: usize) -> Puzzle {
    Puzzle::towers(Rules::named(NamedRule::Classic, 3).unwrap(), disks).unwrap()
}

fn grade(puzzle: &Puzzle, text: impl AsRef<[u8]>) -> Result<Report, GradeError> {
    Grader::default().grade(puzzle, text.as_ref(), &Solver::default())
}
