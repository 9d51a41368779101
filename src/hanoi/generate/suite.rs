//! A graded set of puzzles within the exam's terms.
//!
//! Each has exactly one cheapest solution, so a judge that compares text is fair. The tables below
//! are made for the V-rule. Under another rule a puzzle is made smaller until it is as required.

use itertools::Itertools;
use num_bigint::BigUint;
use num_traits::{One, ToPrimitive};

use super::Generator;
use crate::hanoi::decomposition;
use crate::hanoi::puzzle::{NamedRule, Peg, PegGraph, Puzzle, PuzzleError, Rules, State};
use crate::search::budget::Budget;
use crate::search::error::Error;
use crate::search::outcome::Limit;

const MAX_MOVES: u32 = 100_000;
/// After this many draws that cannot be used, shorter puzzles are tried.
const TRIES_AT_A_LENGTH: u64 = 4;
const MAX_TRIES: u64 = 400;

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
pub fn exam_suite(seed: u64) -> Result<Vec<Puzzle>, Error> {
    let rules = Rules::named(NamedRule::Linear, 3)?;
    suite(&rules, TOWERS.len() + PAIRS.len(), seed, &Budget::default())
}

/// The same for any number of puzzles, and any rule on three pegs with ordinary stacking.
pub(crate) fn suite(
    rules: &Rules,
    count: usize,
    seed: u64,
    budget: &Budget,
) -> Result<Vec<Puzzle>, Error> {
    let mut graphs = rules
        .disk_rules()
        .map(|(_, graph)| graph)
        .chain([rules.graph()]);
    if !graphs.all(PegGraph::is_strongly_connected) {
        let reason = "a suite needs a rule under which each disk can reach each peg";
        return Err(Error::Impossible(reason.into()));
    }
    let mut suite = Suite {
        rules,
        seed,
        budget,
        puzzles: Vec::new(),
        draws: [0; PAIRS.len()],
    };
    let towers = (count * TOWERS.len()).div_ceil(TOWERS.len() + PAIRS.len());
    let towers = towers.min(TOWERS.len()).min(count.saturating_sub(1));
    for kind in spread(towers, TOWERS.len()) {
        suite.add_towers(kind)?;
    }
    // Pairs take the place of any towers that the rule does not allow.
    for kind in spread(count - suite.puzzles.len(), PAIRS.len()) {
        suite.add_pair(kind)?;
    }
    Ok(suite.puzzles)
}

/// `count` evenly spaced indices into a table of `kinds`, from the first to the last.
fn spread(count: usize, kinds: usize) -> impl Iterator<Item = usize> {
    (0..count).map(move |place| match count - 1 {
        0 => kinds / 3,
        gaps => (place * (kinds - 1) + gaps / 2) / gaps,
    })
}

struct Suite<'a> {
    rules: &'a Rules,
    seed: u64,
    budget: &'a Budget,
    puzzles: Vec<Puzzle>,
    /// How often each kind of pair has been drawn.
    draws: [u64; PAIRS.len()],
}

impl Suite<'_> {
    fn add_towers(&mut self, kind: usize) -> Result<(), Error> {
        let (most, from, to) = TOWERS[kind];
        for disks in (1..=most).rev() {
            if self.add(State::tower(disks, from)?, State::tower(disks, to)?)? {
                break;
            }
        }
        Ok(())
    }

    fn add_pair(&mut self, kind: usize) -> Result<(), Error> {
        let (disks, most, moving) = PAIRS[kind];
        let mut generator = Generator::new(without_costs(self.rules)?, disks).seed(self.seed);
        (generator.moving, generator.budget) = (Some(moving), self.budget.clone());
        let anywhere = |_| [0, 1].map(|_| Peg::all(3).collect_vec());
        let farthest = decomposition::worst_case(&generator.any_puzzle()?, anywhere, self.budget);
        let most = farthest
            .and_then(|n| n.to_u32())
            .map_or(most, |n| n.min(most));
        for turn in 0..MAX_TRIES {
            let most = (most >> (turn / TRIES_AT_A_LENGTH).min(31)).max(2);
            generator = generator.at_least(most / 2).at_most(most);
            let index = kind as u64 + self.draws[kind] * PAIRS.len() as u64;
            self.draws[kind] += 1;
            match generator.draw(index) {
                Ok((drawn, _)) if self.add(drawn.start().clone(), drawn.goal().clone())? => {
                    return Ok(());
                }
                Ok(_) | Err(Error::Impossible(_)) => {}
                Err(error) => return Err(error),
            }
        }
        let (most, what) = (
            MAX_TRIES,
            "tries for a new puzzle with one cheapest solution",
        );
        Err(Limit::Size { most, what }.into())
    }

    /// Adds the puzzle if it is new, short enough, and has only one cheapest solution.
    fn add(&mut self, start: State, goal: State) -> Result<bool, Error> {
        let puzzle = Puzzle::new(self.rules.clone(), start, goal)?;
        let is_same = |old: &Puzzle| (old.start(), old.goal()) == (puzzle.start(), puzzle.goal());
        let solved = decomposition::solve(&puzzle, self.budget);
        if let Some(stop) = solved.stop() {
            return Err(stop.limit.into());
        }
        let is_short = solved
            .solved()
            .is_some_and(|found| found.length <= MAX_MOVES.into());
        if !is_short || self.puzzles.iter().any(is_same) {
            return Ok(false);
        }
        let is_unique = match decomposition::count_solutions(&puzzle, None, self.budget) {
            Err(Limit::Size { .. }) => false,
            count => BigUint::is_one(&count?),
        };
        if is_unique {
            self.puzzles.push(puzzle);
        }
        Ok(is_unique)
    }
}

/// The same moves at a cost of 1 each, so that a distance is a number of moves.
fn without_costs(rules: &Rules) -> Result<Rules, PuzzleError> {
    let plain = |graph: &PegGraph| {
        let arcs = graph.arcs().map(|(from, to, _)| (from, to, 1));
        PegGraph::from_arcs(graph.pegs(), arcs)
    };
    let mut result = Rules::new(plain(rules.graph())?);
    for (which, graph) in rules.disk_rules() {
        result = result.with_disk_rule(which, plain(graph)?)?;
    }
    Ok(result)
}
