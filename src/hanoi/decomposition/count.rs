//! Counts over a policy: cheapest solutions, and each disk's moves.

use std::collections::BTreeMap;

use num_bigint::BigUint;
use num_traits::One;

use super::task::Part;
use super::three_pegs::{Choices, Route, Row, WHOLE, fill_rows, slot};
use super::{Policy, closed_form};
use crate::hanoi::puzzle::{PegGraph, Puzzle};
use crate::search::budget::{Budget, Progress};
use crate::search::outcome::Limit;
use crate::search::reduce;

/// The most decimal digits in a number of solutions. With tied costs it grows doubly exponentially.
const MAX_DIGITS: u64 = 1_000_000;
/// The most decimal digits in all disks' counts together.
const MAX_PER_DISK_DIGITS: u64 = 100_000_000;
const TOO_MANY_DIGITS: Limit = Limit::Size {
    most: MAX_PER_DISK_DIGITS,
    what: "digits in the counts for all disks",
};

pub(super) const TOO_MANY_SOLUTIONS: Limit = Limit::Size {
    most: MAX_DIGITS,
    what: "digits in the number of solutions",
};

/// Arithmetic on numbers of solutions, by a modulus if there is one.
#[derive(Clone, Copy)]
pub(super) struct Counter<'a>(pub Option<&'a BigUint>);

impl Counter<'_> {
    pub fn one(self) -> BigUint {
        reduce(BigUint::one(), self.0)
    }

    pub fn sum(self, a: BigUint, b: &BigUint) -> BigUint {
        reduce(a + b, self.0)
    }

    /// `None` if it would have too many digits.
    pub fn product(self, a: &BigUint, b: &BigUint) -> Option<BigUint> {
        (digits(a.bits() + b.bits()) <= MAX_DIGITS).then(|| reduce(a * b, self.0))
    }
}

/// Refuses counts for each disk that have this many bits in all, if that is too many.
pub(super) fn expect_few_digits(bits: u64) -> Result<(), Limit> {
    if digits(bits) > MAX_PER_DISK_DIGITS {
        return Err(TOO_MANY_DIGITS);
    }
    Ok(())
}

fn digits(bits: u64) -> u64 {
    (bits as f64 * std::f64::consts::LOG10_2) as u64
}

/// The number of cheapest solutions of a solvable three-peg puzzle.
pub(super) fn solutions(
    puzzle: &Puzzle,
    choices: &Choices,
    modulus: Option<&BigUint>,
    budget: &Budget,
) -> Result<BigUint, Limit> {
    // A count past the limit is `None`, and matters only if the whole puzzle needs it.
    let (counter, one) = (Counter(modulus), Counter(modulus).one());
    let ones: Row<_> = std::array::from_fn(|_| Some(one.clone()));
    let disks = 1..=choices.disks();
    let mut row = fill_rows(puzzle, ones, disks, budget, |level, task, below, count| {
        let ways = |route| {
            let mut product = Some(one.clone());
            level.parts(task, route, |part| {
                if let Part::Task(smaller) = part {
                    let factors = product.take().zip(below[slot(smaller)].as_ref());
                    product = factors.and_then(|(a, b)| counter.product(&a, b));
                }
            });
            product
        };
        *count = ways(choices.route(puzzle, level, task));
        if choices.is_tied(task) {
            let both = count.take().zip(ways(Route::Twice));
            *count = both.map(|(once, twice)| counter.sum(once, &twice));
        }
    })?;
    row[WHOLE].take().ok_or(TOO_MANY_SOLUTIONS)
}

impl Policy {
    /// How often each disk moves, smallest first.
    pub fn per_disk(
        &self,
        puzzle: &Puzzle,
        modulus: Option<&BigUint>,
        budget: &Budget,
    ) -> Result<Vec<BigUint>, Limit> {
        let mut counts = vec![BigUint::ZERO; puzzle.disks()];
        // Taking the largest task first means that nothing more can add to its repeats.
        let mut repeats = BTreeMap::from([(self.root(puzzle), BigUint::one())]);
        let (mut bits, mut seen) = (0, 0usize);
        while let Some((task, times)) = repeats.pop_last() {
            let times = reduce(times, modulus);
            self.parts(puzzle, task, |part| match part {
                Part::Task(smaller) => *repeats.entry(smaller).or_default() += &times,
                Part::Move(step) => {
                    let count = &mut counts[step.disk - 1];
                    bits -= count.bits();
                    *count = reduce(&*count + &times, modulus);
                    bits += count.bits();
                }
            });
            expect_few_digits(bits)?;
            seen += 1;
            if seen.is_multiple_of(1024) {
                let all = puzzle.disks();
                budget.check(Progress::step(all - task.disks as usize, all).using(bits / 8))?;
            }
        }
        Ok(counts)
    }
}

/// Refuses counts for each disk that are sure to be too long, where finding that out by solving
/// the puzzle would take the quadratic pass.
///
/// A solution has at least the classic rule's T moves, so with k = log3(T / 2) the disks above k
/// move twice. Between two moves of larger disks each disk has to move, so from k down the counts
/// double, and have k² / 2 bits in all.
pub(crate) fn expect_per_disk(puzzle: &Puzzle) -> Result<(), Limit> {
    let is_solvable =
        puzzle.is_decomposable() && puzzle.graphs().all(PegGraph::is_strongly_connected);
    if !is_solvable || closed_form::applies(puzzle) {
        return Ok(());
    }
    let classic = closed_form::classic(puzzle, puzzle.unsettled_disks()).1;
    let k = (classic.bits().saturating_sub(4) as f64 / 3f64.log2()) as u64;
    expect_few_digits(k * k / 2)
}
