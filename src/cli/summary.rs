//! What commands say around their results.

use std::fmt::Display;
use std::io::{IsTerminal, stderr};

use super::failure::{Done, end_with, note};
use crate::commands::{DistanceReport, RouteReport};
use crate::hanoi::puzzle::Puzzle;
use crate::hanoi::solve::{Distance, Solution};
use crate::maps::Map;

/// A labelled line for each count that was asked for.
pub(super) fn count_lines(report: &DistanceReport) -> impl Iterator<Item = String> {
    let solutions = report.solutions.iter().map(|n| format!("solutions: {n}"));
    let disks = (1..).zip(report.per_disk.iter().flatten());
    let disks = disks.map(|(disk, moves): (usize, _)| format!("disk {disk}: {moves}"));
    let time = report.time.iter().map(|time| format!("time: {time}"));
    solutions.chain(disks).chain(time)
}

/// Ends `solve` or `distance` once its results are written.
pub(super) fn conclude(puzzle: &Puzzle, report: DistanceReport) -> Done {
    if let Some(distance) = &report.distance {
        summarise(puzzle, distance);
    }
    end_with(report.failure)
}

/// The same on a map.
pub(super) fn conclude_route(map: &Map, report: RouteReport) -> Done {
    note_all(&report.notes);
    if report.failure.is_none() {
        let (moves, size) = (report.in_words(), map.summary());
        tell_terminal(&format!("{moves}: {size} ({})", report.algorithm));
    }
    end_with(report.failure)
}

pub(super) fn note_all(remarks: impl IntoIterator<Item: Display>) {
    for remark in remarks {
        note(&format!("note: {remark}"));
    }
}

/// Closes a command that solved a puzzle.
pub(super) fn summarise(puzzle: &Puzzle, distance: &Distance) {
    note_if_solved(puzzle);
    let (moves, size) = (distance.in_words(), puzzle.summary());
    tell_terminal(&format!("{moves}: {size} ({})", distance.algorithm()));
}

pub(super) fn note_if_solved(puzzle: &Puzzle) {
    if puzzle.is_solved() {
        note_solved();
    }
}

pub(super) fn note_solved() {
    note(&format!("note: {}", Puzzle::ALREADY_SOLVED));
}

/// Gives a summary to a person at a terminal, and spares a script.
pub(super) fn tell_terminal(summary: &str) {
    if stderr().is_terminal() {
        note(summary);
    }
}

pub(super) fn warn_if_unproved(solution: &Solution) {
    note_all(solution.warning());
}
