//! What commands say around their results.

use std::fmt::Display;
use std::io::{IsTerminal, stderr};

use super::exit::{Done, end_with, note};
use crate::hanoi::puzzle::Puzzle;
use crate::hanoi::solve::Solution;
use crate::problem::{ALREADY_SOLVED, Answer, Problem};
use crate::search::error::Error;

/// Ends `solve` or `distance` once its results are written.
pub(super) fn conclude(problem: &dyn Problem, answer: Answer) -> Done {
    note_all(&answer.notes);
    if answer.totals.is_some() {
        tell_terminal(&format!(
            "{}: {} ({})",
            answer.in_words(),
            problem.summary(),
            answer.algorithm
        ));
    } else if matches!(answer.error, Some(Error::Unreachable)) {
        tell_terminal(&problem.summary());
    }
    end_with(answer.error)
}

pub(super) fn note_all(remarks: impl IntoIterator<Item: Display>) {
    for remark in remarks {
        note(&format!("note: {remark}"));
    }
}

/// Closes a command that solved a puzzle.
pub(super) fn conclude_solution(puzzle: &Puzzle, solution: &Solution) {
    note_all(solution.warning());
    note_if_solved(puzzle);
    let (moves, size) = (solution.summary().in_words(), puzzle.summary());
    tell_terminal(&format!("{moves}: {size} ({})", solution.algorithm()));
}

pub(super) fn note_if_solved(puzzle: &Puzzle) {
    if puzzle.is_solved() {
        note_solved();
    }
}

pub(super) fn note_solved() {
    note(&format!("note: {ALREADY_SOLVED}"));
}

/// Gives a summary to a person at a terminal, and spares a script.
pub(super) fn tell_terminal(summary: &str) {
    if stderr().is_terminal() {
        note(summary);
    }
}
