//! A verdict as a person reads it.

use std::fmt::Write;

use itertools::Itertools;
use num_bigint::BigUint;

use crate::commands::check::CheckReport;
use crate::hanoi::check::{Report, Verdict};
use crate::hanoi::puzzle::{Peg, Puzzle, disk_name};
use crate::search::outcome::Outcome;
use crate::text::human;

impl CheckReport {
    /// The verdict on the first line, then the details.
    pub fn in_words(&self, puzzle: &Puzzle, report: &Report) -> String {
        let grade = report.grade();
        let is_plain = puzzle.has_unit_costs();
        let amount = |cost: &BigUint| {
            if is_plain {
                human::counted(cost.clone(), "move")
            } else {
                format!("a cost of {}", human::number(cost))
            }
        };
        let mut made = human::counted(grade.moves(), "move");
        if !is_plain {
            _ = write!(made, " costing {}", grade.cost());
        }
        let headline = match (&self.first_illegal, grade.optimal_cost().solved()) {
            (Some(illegal), _) => {
                let (step, line) = (illegal.step, illegal.line.unwrap_or_default());
                format!("move {step}, on line {line}: {}", illegal.reason)
            }
            _ if grade.verdict() == Verdict::Unfinished => match grade.remaining_cost() {
                Outcome::Solved(rest) => format!("after {made}, the goal is {} away", amount(rest)),
                Outcome::Unreachable => format!("after {made}, the goal cannot be reached"),
                Outcome::Stopped(stop) => {
                    let least = stop.lower_bound.clone().unwrap_or(1u8.into());
                    format!("after {made}, the goal is at least {} away", amount(&least))
                }
            },
            (None, Some(least)) if least < grade.cost() => {
                let (excess, least) = (grade.cost() - least, human::number(least));
                format!("{made}, {excess} more than the least possible, {least}")
            }
            (None, Some(_)) => made,
            (None, None) => format!("{made}; the least cost is not known"),
        };
        let mut text = format!("{}: {headline}\n", grade.verdict());
        if let Some(step) = grade.first_wasted() {
            _ = writeln!(text, "move {step} is the first that loses ground");
        }
        match grade.verdict() {
            Verdict::Illegal => {
                text + "the towers before the illegal move:\n" + &towers(puzzle, report)
            }
            Verdict::Unfinished => text + "the towers at the end:\n" + &towers(puzzle, report),
            _ => text,
        }
    }
}

/// Each peg's disks from the bottom up, without the middle of a high stack.
fn towers(puzzle: &Puzzle, report: &Report) -> String {
    const SHOWN_AT_EACH_END: usize = 10;
    let state = report.grade().state();
    let line = |(peg, stack): (Peg, Vec<(usize, bool)>)| {
        let name = |&disk: &(usize, bool)| format!(" {}", disk_name(disk));
        let list = |disks: &[_]| disks.iter().map(name).join("");
        let disks = match stack.len().saturating_sub(SHOWN_AT_EACH_END) {
            0..=SHOWN_AT_EACH_END => list(&stack),
            top => list(&stack[..SHOWN_AT_EACH_END]) + " ..." + &list(&stack[top..]),
        };
        format!("  {}:{disks}\n", report.peg_name(peg))
    };
    let stacks = Peg::all(puzzle.pegs()).zip(state.faced_stacks(puzzle.pegs()));
    stacks.map(line).collect()
}
