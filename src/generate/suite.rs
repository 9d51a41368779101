//! A graded set of puzzles within the exam's terms.

use super::{GenerateError, Generator};
use crate::puzzle::{NamedRule, Peg, Puzzle, Rules, State};

/// Disks, and the pegs between which their tower moves. Eleven disks from A to B take 88,573 moves.
const TOWERS: [(usize, Peg, Peg); 6] = [
    (1, Peg::A, Peg::C),
    (2, Peg::C, Peg::A),
    (3, Peg::A, Peg::C),
    (6, Peg::B, Peg::C),
    (10, Peg::A, Peg::C),
    (11, Peg::A, Peg::B),
];

/// Disks, the most moves, and a disk that has to move.
const PAIRS: [(usize, u32, usize); 14] = [
    (3, 12, 3),
    (4, 40, 4),
    (6, 200, 5),
    (8, 1000, 8),
    (12, 5000, 9),
    (15, 20_000, 15),
    (20, 50_000, 11),
    (20, 100_000, 20),
    (100, 1000, 100),
    (500, 50_000, 250),
    (1000, 100, 5),
    (1000, 100, 1000),
    (1000, 100_000, 12),
    (1000, 100_000, 1000),
];

/// Twenty puzzles under the V-rule, easiest kind first, none longer than 100,000 moves.
///
/// Six go from tower to tower, 14 have at most 20 disks, and four have 1,000.
///
/// ```
/// let suite = hanoi_search::generate::exam_suite(1)?;
/// assert_eq!(suite.len(), 20);
/// assert_eq!(suite[19].disks(), 1000);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// As [`Generator::draw`].
pub fn exam_suite(seed: u64) -> Result<Vec<Puzzle>, GenerateError> {
    let rules = Rules::named(NamedRule::Linear, 3)?;
    let mut suite = Vec::new();
    for (disks, from, to) in TOWERS {
        let (start, goal) = (State::tower(disks, from)?, State::tower(disks, to)?);
        suite.push(Puzzle::new(rules.clone(), start, goal)?);
    }
    for (index, (disks, most, moving)) in (0..).zip(PAIRS) {
        let mut generator = Generator::new(rules.clone(), disks).seed(seed);
        generator = generator.at_least(most / 2).at_most(most);
        generator.moving = Some(moving);
        suite.push(generator.draw(index)?.0);
    }
    Ok(suite)
}
