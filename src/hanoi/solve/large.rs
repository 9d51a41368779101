//! What `auto` does with a puzzle that is too large for pathfinding to be quick: the tile search, its
//! pruned form between classic towers, and frontier search for the rest.

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::general::with_space;
use super::{Solver, route};
use crate::hanoi::decomposition::frame_stewart;
use crate::hanoi::puzzle::{Key, Move, Puzzle, PuzzleSpace};
use crate::hanoi::tiles;
use crate::search::checkpoint::Fingerprint;
use crate::search::outcome::{Limit, Outcome};
use crate::search::{Algorithm, FrontierSearch, Meetings, Path, Paths};

impl Solver {
    /// Whether frontier search takes the place of a general algorithm. One that was named is run as it is.
    pub(super) fn uses_frontier(&self, puzzle: &Puzzle) -> bool {
        self.algorithm == Algorithm::Auto && !route::is_small(puzzle)
    }

    pub(super) fn frontier<'a, 'b, K: Key>(
        &'a self,
        space: &'a PuzzleSpace<'b, K>,
    ) -> FrontierSearch<'a, PuzzleSpace<'b, K>> {
        let (is_two_way, budget) = (space.puzzle().is_two_way(), &self.budget);
        FrontierSearch {
            space,
            is_two_way,
            budget,
        }
    }

    /// The least cost, by the tiles or else by frontier search.
    pub(super) fn large_distance(&self, algorithm: Algorithm, puzzle: &Puzzle) -> Outcome<u64> {
        if algorithm == Algorithm::Tiles {
            let unpruned = || tiles::distance(puzzle, &self.budget);
            return self.pruned(puzzle).unwrap_or_else(unpruned);
        }
        with_space!(puzzle, |space| {
            self.frontier(&space)
                .meet(space.start(), Paths::None, |met| Ok(met.distance))
        })
    }

    pub(super) fn large_moves(&self, algorithm: Algorithm, puzzle: &Puzzle) -> Outcome<Vec<Move>> {
        if algorithm != Algorithm::Tiles {
            return with_space!(puzzle, |space| {
                let moves = |met: Meetings<'_, _>| {
                    let path = Path::along(&space, met.path(&space, &self.budget)?, None);
                    Ok(path.expect("the states are neighbours").moves().to_vec())
                };
                self.frontier(&space).meet(space.start(), Paths::One, moves)
            });
        }
        match self.pruned(puzzle) {
            Some(Outcome::Stopped(stop)) => Outcome::Stopped(stop),
            Some(Outcome::Solved(moves)) if moves == frame_stewart_length(puzzle) => {
                let solution = self.planned(Algorithm::Structural, puzzle);
                solution.map(|solution| solution.moves().collect())
            }
            _ => tiles::shortest(puzzle, &self.budget),
        }
    }

    /// `tiles` by name is never pruned, so that a proof has a second method.
    fn prunable(&self, puzzle: &Puzzle) -> Option<Puzzle> {
        route::prunable(puzzle).filter(|_| self.algorithm == Algorithm::Auto)
    }

    fn pruned(&self, puzzle: &Puzzle) -> Option<Outcome<u64>> {
        let (others, known) = (self.prunable(puzzle)?, frame_stewart_length(puzzle));
        Some(tiles::between_towers(&others, known, &self.budget))
    }

    /// The number of cheapest solutions, by the tiles or else by frontier search.
    pub(super) fn large_count(
        &self,
        puzzle: &Puzzle,
        modulus: Option<&BigUint>,
    ) -> Result<BigUint, Limit> {
        let counted = with_space!(puzzle, |space| {
            if self.counts_by_tiles(puzzle) {
                tiles::count(&space, modulus, &self.budget)
            } else {
                let count =
                    |met: Meetings<'_, _>| met.count(&space, space.start(), modulus, &self.budget);
                self.frontier(&space).meet(space.start(), Paths::All, count)
            }
        });
        Ok(counted.or_limit()?.unwrap_or_default())
    }

    fn counts_by_tiles(&self, core: &Puzzle) -> bool {
        match self.algorithm {
            Algorithm::Tiles => tiles::applies(core).is_ok() && !route::is_small(core),
            own => !own.is_search() && route::suits_tiles(core),
        }
    }

    /// What identifies the tile search for a distance or a solution, if there is just one.
    pub(crate) fn distance_fingerprint(&self, puzzle: &Puzzle) -> Option<Fingerprint> {
        let core = route::core(puzzle);
        let kind = self.prunable(&core).map_or("meeting", |_| "clearing");
        (self.route(puzzle) == Ok(Algorithm::Tiles) && puzzle.has_one_goal())
            .then(|| tiles::fingerprint(&core, kind))
    }

    /// The same for a count of solutions.
    pub(crate) fn count_fingerprint(&self, puzzle: &Puzzle) -> Option<Fingerprint> {
        let core = route::core(puzzle);
        self.counts_by_tiles(&core)
            .then(|| tiles::fingerprint(&core, "count"))
    }

    /// The same for layers.
    pub(crate) fn layers_fingerprint(&self, puzzle: &Puzzle) -> Option<Fingerprint> {
        let no_goal = puzzle.without_goal();
        (self.layer_route(puzzle) == Ok(Algorithm::Tiles))
            .then(|| tiles::fingerprint(&no_goal, "layers"))
    }
}

fn frame_stewart_length(puzzle: &Puzzle) -> u64 {
    let length = frame_stewart::length(puzzle.disks(), puzzle.pegs());
    length.to_u64().expect("the tiles take few disks")
}
