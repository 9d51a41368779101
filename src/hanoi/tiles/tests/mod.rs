//! The engine against a plain search, against published figures, and at its limits.

mod balance;
mod limits;
mod long;
mod pruning;
mod published;
mod random;

use std::sync::LazyLock;

use fearless_simd::Level;

use super::{Tiles, Tuning};
use crate::hanoi::long_search::LongSearch;
use crate::hanoi::puzzle::{Board, Move, NamedRule, Peg, Puzzle, Rules, State};
use crate::search::budget::Budget;

/// A puzzle under a named rule, between states written smallest disk first.
fn named(rule: NamedRule, pegs: usize, start: &str, goal: &str) -> Puzzle {
    let state = |word: &str| {
        State::from_pegs(word.bytes().map(|peg| Peg::at(usize::from(peg - b'A')))).unwrap()
    };
    Puzzle::new(Rules::named(rule, pegs).unwrap(), state(start), state(goal)).unwrap()
}

fn threads(count: usize) -> Budget {
    Budget::default().max_threads(count)
}

/// Every vector path that this machine can run, the portable one included.
fn levels() -> Vec<Level> {
    let mut levels = vec![Level::new(), Level::fallback()];
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    {
        levels.extend(Level::new().as_avx2().map(Level::Avx2));
        levels.extend(Level::new().as_sse4_2().map(Level::Sse4_2));
        levels.extend(Level::new().as_sse2().map(Level::Sse2));
    }
    levels
}

/// Pages so small, and threads so eager, that small puzzles cross both.
fn small_pages(level: Level, page_tiles: usize) -> Tuning {
    Tuning {
        level,
        page_tiles,
        tiles_per_thread: 8,
        pattern_effort: 1e9,
    }
}

/// The tiles in one process.
fn tiles(tuning: Tuning, budget: &Budget) -> Tiles<'_> {
    static ALONE: LazyLock<LongSearch> = LazyLock::new(LongSearch::default);
    Tiles {
        tuning,
        budget,
        long: &ALONE,
    }
}

fn usual(budget: &Budget) -> Tiles<'_> {
    tiles(Tuning::default(), budget)
}

fn layer_sizes(tuning: Tuning, puzzle: &Puzzle, budget: &Budget) -> Vec<u64> {
    let mut sizes = Vec::new();
    let finished = tiles(tuning, budget).layers(puzzle, &mut |cost, size| {
        sizes.resize(cost as usize, 0);
        sizes.push(size);
    });
    assert_eq!(finished, Ok(()));
    sizes
}

/// The cost of the moves, once they have been shown to solve the puzzle.
fn replay(puzzle: &Puzzle, moves: &[Move]) -> u64 {
    let mut board = Board::new(puzzle);
    let cost = moves.iter().map(|&step| board.play(step).unwrap()).sum();
    assert!(board.is_solved());
    cost
}
