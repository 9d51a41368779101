//! Bit-parallel breadth-first search for four to eight pegs.
//!
//! The states that differ only in the smallest disks form a *tile*, one bit each, and a move is
//! made for a whole tile at once. Tiles are grouped into *pages*, which threads build
//! independently. Under a two-way rule only two layers are kept: this is frontier search, as in Korf
//! and Felner, "Recent progress in heuristic search" (2007). A tile costs a few vector instructions
//! for each layer in which it holds a state. `docs/tiles.md` is an outline, and each module has its proof.
//!
//! `shape` places a state, and `moves` and `capacities` compile a `rule` into masks. `layer_search`
//! advances one layer from an `origin`, with `scratch` as its inner loop and `exchange` for the moves
//! between pages. A `partition` gives each page to a rank, and `ghosts` carry moves between ranks.
//!
//! Each of the `questions` is answered by a `task`, which can be `saved`. A `census` counts
//! layers. `meeting` searches from both `ends`, of which one may be a set of `goals`, and `recovery` and
//! `counting` build on it. Between towers, `symmetry` and `mirror` save work. Between classic `towers`,
//! `patterns` prune the search.

#![expect(
    clippy::inline_always,
    reason = "code gets the vector instructions chosen at run time only by being inlined"
)]

mod bits;
mod capacities;
mod census;
mod counting;
mod ends;
mod exchange;
mod ghosts;
mod goals;
mod layer_search;
mod meeting;
mod mirror;
mod moves;
mod origin;
mod overlap;
mod page;
mod partition;
mod patterns;
mod questions;
mod recovery;
mod relabelling;
mod rule;
#[cfg(feature = "commands")]
pub(crate) mod saved;
mod scratch;
mod shape;
mod symmetry;
mod task;
#[cfg(test)]
mod tests;
mod tile;
mod towers;
mod workers;

use fearless_simd::Level;
use num_bigint::BigUint;

use self::counting::IsAt;
use self::meeting::{Meeting, MeetingPoints};
use self::questions::TileSearch;
use self::rule::Rule;
use self::shape::{MAX_PAGE_TILES, Shape};
use self::task::Task;
use crate::hanoi::long_search::LongSearch;
use crate::hanoi::long_search::ranks::Ranks;
use crate::hanoi::puzzle::{Arrangement, Key, MAX_DISKS, Move, Peg, Puzzle, PuzzleSpace, State};
use crate::search::Meetings;
use crate::search::budget::Budget;
use crate::search::outcome::{Limit, Outcome};

pub(crate) use shape::MAX_PEGS;

const MIN_PEGS: usize = 4;
/// Past this, a tile holds about one state of a layer, and gains nothing.
const MAX_COST: usize = 64;

/// Says whether the other functions here can take `puzzle`, and if not, why.
pub(crate) fn applies(puzzle: &Puzzle) -> Result<(), String> {
    let (pegs, disks) = (puzzle.pegs(), puzzle.disks());
    if !(MIN_PEGS..=MAX_PEGS).contains(&pegs) {
        return Err(format!(
            "the tile search needs {MIN_PEGS} to {MAX_PEGS} pegs, not {pegs}"
        ));
    }
    if !puzzle.has_only_arcs_and_capacities() {
        return Err(
            "the tile search needs ordinary stacking, distinct sizes, no flipping, and a \
                    rule that does not look at other disks"
                .into(),
        );
    }
    let most = max_disks(pegs);
    if disks > most {
        return Err(format!(
            "the tile search takes at most {most} disks on {pegs} pegs, not {disks}"
        ));
    }
    if !puzzle.has_unit_costs() && Rule::of(puzzle).most_cost() > MAX_COST {
        return Err(format!(
            "the tile search needs costs of at most {MAX_COST} times their common divisor"
        ));
    }
    Ok(())
}

pub(crate) fn max_disks(pegs: usize) -> usize {
    Shape::new(pegs, MAX_DISKS, MAX_PAGE_TILES).max_disks()
}

/// Whether the tiles apply and should beat a search of single states, given that they do for more
/// than `few` states where all moves cost the same. Higher costs make more and thinner layers.
pub(crate) fn pays(puzzle: &Puzzle, few: usize) -> bool {
    let states = || puzzle.pegs().saturating_pow(puzzle.disks() as u32);
    applies(puzzle).is_ok()
        && (puzzle.has_unit_costs() || states() / few > Rule::of(puzzle).most_cost().pow(3))
}

/// The leader calls this last, so that the others return from [`Tiles::follow`].
pub fn dismiss_followers(ranks: &Ranks) {
    ranks.broadcast(None::<Task>);
}

/// The choices that affect speed. Tests vary them to reach every path with small puzzles.
#[derive(Clone, Copy, Debug)]
struct Tuning {
    /// The vector instructions to use.
    level: Level,
    /// The most tiles in a page.
    page_tiles: usize,
    /// The least work that pays for starting a thread.
    tiles_per_thread: usize,
    /// How many tiles a pattern database may have for each one in the layer that it is to prune.
    pattern_effort: f64,
}

impl Default for Tuning {
    fn default() -> Self {
        Self {
            level: Level::new(),
            page_tiles: MAX_PAGE_TILES,
            tiles_per_thread: 2048,
            pattern_effort: 2.0,
        }
    }
}

/// The tile search, with all that it may use.
#[derive(Clone, Copy)]
pub(crate) struct Tiles<'a> {
    tuning: Tuning,
    budget: &'a Budget,
    long: &'a LongSearch,
}

impl<'a> Tiles<'a> {
    pub fn new(budget: &'a Budget, long: &'a LongSearch) -> Self {
        Self {
            tuning: Tuning::default(),
            budget,
            long,
        }
    }

    /// Visits every state that the start can reach, and reports each cost and its number of states.
    pub fn layers(self, puzzle: &Puzzle, on_layer: &mut dyn FnMut(u64, u64)) -> Result<(), Limit> {
        self.search(puzzle).layers(&pegs(puzzle.start()), on_layer)
    }

    /// The least cost from the start to the goal.
    pub fn distance(self, puzzle: &Puzzle) -> Outcome<u64> {
        let (mut search, [start, goal]) = (self.search(puzzle), ends(puzzle));
        let met = search.meet([&start, &goal], MeetingPoints::One);
        search
            .outcome(met)
            .map(|meeting| meeting.distance * search.forward.rule.unit)
    }

    /// A cheapest solution. It is the same one on every machine and any number of threads.
    pub fn shortest(self, puzzle: &Puzzle) -> Outcome<Vec<Move>> {
        let (mut search, [start, goal]) = (self.search(puzzle), ends(puzzle));
        let (ends, mut path) = ([&start[..], &goal], Vec::new());
        let traced = search.meet(ends, MeetingPoints::One).and_then(|met| {
            met.map(|meeting| search.trace(ends, &meeting, &mut path))
                .transpose()
        });
        search.outcome(traced).map(|()| path)
    }

    /// The number of cheapest solutions, or its remainder.
    pub fn count<K: Key>(
        self,
        space: &PuzzleSpace<K>,
        modulus: Option<&BigUint>,
    ) -> Outcome<BigUint> {
        let puzzle = space.puzzle();
        let (mut search, [start, goal]) = (self.search(puzzle), ends(puzzle));
        let unit = search.forward.rule.unit;
        let key = |(pegs, cost): (Vec<u8>, u64)| {
            let state = State::from_word(pegs.into_iter().map(|peg| Peg::at(peg.into())).collect());
            (space.key(&state), cost * unit)
        };
        let count = |meeting: Meeting, is_at: IsAt, bytes| {
            let meetings = Meetings {
                distance: meeting.distance * unit,
                states: meeting.states.into_iter().map(key).collect(),
                is_at: &|side, state, cost| is_at(side, pegs(state), cost / unit),
                bytes,
            };
            meetings.count(space, space.start(), modulus, self.budget)
        };
        let digits = modulus.map(BigUint::to_u32_digits);
        let counted = search.count([&start, &goal], digits, Some(&count));
        search.outcome(counted).map(BigUint::new)
    }

    /// The distance between classic towers, which is at most `known`, the odd length of some solution.
    /// `others` is the puzzle without its largest disk.
    pub fn between_towers(self, others: &Puzzle, known: u64) -> Outcome<u64> {
        let mut search = self.search(others);
        let clearing = search.clearing(known / 2 - 1);
        search.outcome(clearing.map(|moves| Some(moves.map_or(known, |moves| 2 * moves + 1))))
    }

    fn search(self, puzzle: &Puzzle) -> TileSearch<'a> {
        debug_assert_eq!(applies(puzzle), Ok(()));
        TileSearch::new(Rule::of(puzzle), self)
    }
}

fn ends(puzzle: &Puzzle) -> [Vec<u8>; 2] {
    [pegs(puzzle.start()), goals::masks(puzzle)]
}

/// The engine's own form of a state: the index of each disk's peg, smallest disk first.
fn pegs(state: &impl Arrangement) -> Vec<u8> {
    let disks = 1..=state.disks();
    disks.map(|disk| state.peg_of(disk).index() as u8).collect()
}
