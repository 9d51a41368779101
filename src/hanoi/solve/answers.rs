//! Carrying out a [`Plan`].

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::general::{with_simple_space, with_space};
use super::nearest::nearest_goal;
use super::plan::{Plan, Route, prunable};
use super::{Distance, Engine, Solution, bounds};
use crate::hanoi::decomposition::levels::{Keep, Table};
use crate::hanoi::decomposition::{self, frame_stewart};
use crate::hanoi::puzzle::{Key, Move, PackedWord, Puzzle, PuzzleSpace};
use crate::hanoi::tiles::Tiles;
use crate::search::budget::Progress;
use crate::search::outcome::{Limit, Outcome, Unsupported};
use crate::search::{self, FrontierSearch, Meetings, Path, Paths, by_pathfinding};

#[expect(
    clippy::redundant_closure_for_method_calls,
    reason = "a path would fix the plan's lifetime"
)]
impl Plan<'_> {
    pub fn solve(&self) -> Result<Outcome<Solution>, Unsupported> {
        let (solver, puzzle) = (self.solver, self.puzzle);
        match self.route {
            Route::Decomposition if !puzzle.has_one_goal() => {
                let nearest = nearest_goal(puzzle, &solver.budget);
                return Ok(nearest
                    .map(|single| {
                        single.map(|(single, found)| {
                            Solution::decomposed(&single, self.engine(), found, None)
                        })
                    })
                    .into());
            }
            Route::Decomposition | Route::FrameStewart => return Ok(self.decomposed()),
            Route::Levels => {
                let from_table = |table: Table| {
                    Ok(table
                        .totals()
                        .zip(table.solution())
                        .map(|(totals, graph)| Solution::by_levels(puzzle, totals, graph)))
                };
                return self
                    .searching(|| self.by_levels(Keep::Moves, from_table, |plan| plan.solve()));
            }
            Route::NearGoals => {
                return self.to_near_goals(
                    |plan| plan.solve(),
                    |found, _| Ok(Some(found.cost().clone())),
                );
            }
            _ => {}
        }
        let found = self.searching(|| match self.route {
            Route::Search(algorithm) => Ok(solver
                .search(algorithm, &self.core)?
                .0
                .map(|found| (found.moves, found.caveat))),
            _ => Ok(self.cheapest_moves().map(|moves| (moves, None))),
        })?;
        Ok(found.map(|(moves, caveat)| Solution::listed(puzzle, self.engine(), moves, caveat)))
    }

    /// The least cost, without the moves where that is faster.
    pub fn distance(&self) -> Result<Outcome<Distance>, Unsupported> {
        match self.route {
            Route::Levels => {
                let from_table = |table: Table| {
                    Ok(table
                        .totals()
                        .map(|(cost, moves)| Distance::new(cost, moves, Engine::Structural)))
                };
                return self.searching(|| {
                    self.by_levels(Keep::Nothing, from_table, |plan| plan.distance())
                });
            }
            Route::NearGoals => {
                return self.to_near_goals(
                    |plan| plan.distance(),
                    |found, _| Ok(Some(found.cost().clone())),
                );
            }
            _ => {}
        }
        // With costs, only the moves themselves tell how many they are.
        let is_by_layers = matches!(
            self.route,
            Route::Tiles | Route::PrunedTiles | Route::Frontier
        );
        if !is_by_layers || !self.puzzle.has_unit_costs() {
            return Ok(self.solve()?.map(Solution::into_distance));
        }
        let found = self.searching(|| {
            Ok(match self.route {
                Route::Tiles => self.tiles().distance(&self.core),
                Route::PrunedTiles => self.pruned(),
                _ => with_space!(self.core, |space| {
                    self.frontier(&space)
                        .meet(space.start(), Paths::None, |met| Ok(met.distance))
                }),
            })
        })?;
        Ok(found.map(|moves| Distance::new(moves.into(), moves.into(), self.engine())))
    }

    /// The least cost alone. If that takes the decomposition for richer rules, its `table` is kept.
    pub(super) fn cost(&self, table: &mut Option<Table>) -> Result<Outcome<BigUint>, Unsupported> {
        let cost = |plan: &Plan<'_>| Ok(plan.distance()?.map(|found| found.cost().clone()));
        if self.route != Route::Levels {
            return cost(self);
        }
        *table = None;
        self.searching(|| {
            self.by_levels(
                Keep::Rows,
                |new| Ok(table.insert(new).totals().map(|(cost, _)| cost)),
                cost,
            )
        })
    }

    /// The number of cheapest solutions, or its remainder.
    pub fn count(&self, modulus: Option<&BigUint>) -> Result<BigUint, Limit> {
        let (core, budget) = (&*self.core, &self.solver.budget);
        let count = |plan: &Plan<'_>| Ok(plan.count(modulus).map(Some).into());
        let counted = match self.route {
            Route::Levels => self
                .by_levels(
                    Keep::Count(modulus),
                    |table| table.count(modulus).map(Some),
                    count,
                )
                .expect("any plan can count"),
            Route::NearGoals => {
                let cost = |_: &BigUint, near: &Puzzle| super::least_cost(near, budget);
                self.to_near_goals(count, cost).expect("any plan can count")
            }
            Route::Decomposition => return decomposition::count_solutions(core, modulus, budget),
            Route::Tiles => with_simple_space!(core, |space| self.tiles().count(&space, modulus)),
            Route::Frontier => with_space!(core, |space| {
                let count =
                    |met: Meetings<'_, _>| met.count(&space, space.start(), modulus, budget);
                self.frontier(&space).meet(space.start(), Paths::All, count)
            }),
            _ => {
                return with_simple_space!(core, |space| search::count_cheapest(
                    &space,
                    space.start(),
                    modulus,
                    budget
                ));
            }
        };
        Ok(counted.or_limit()?.unwrap_or_default())
    }

    /// Tells each distance from the start, and its number of states.
    pub fn layers(&self, on_layer: &mut dyn FnMut(u64, u64)) -> Result<(), Limit> {
        match self.route {
            Route::Tiles => self.tiles().layers(&self.core, on_layer),
            Route::Frontier => with_space!(self.core, |space| self
                .frontier(&space)
                .layers(space.start(), on_layer)),
            _ => with_simple_space!(self.core, |space| search::layers(
                &space,
                space.start(),
                &self.solver.budget,
                on_layer
            )),
        }
    }

    fn decomposed(&self) -> Outcome<Solution> {
        let (puzzle, caveat) = (self.puzzle, self.solver.why_unproved(self.puzzle));
        let found = decomposition::solve(puzzle, &self.solver.budget);
        found.map(|found| Solution::decomposed(puzzle, self.engine(), found, caveat))
    }

    /// Runs a search. `auto` spares one whose result is known, and a stop gains the known bounds.
    fn searching<T>(
        &self,
        search: impl FnOnce() -> Result<Outcome<T>, Unsupported>,
    ) -> Result<Outcome<T>, Unsupported> {
        let known = (self.solver.engine == Engine::Auto).then(|| bounds::known_outcome(&self.core));
        Ok(bounds::with_bounds(
            known.flatten().map_or_else(search, Ok)?,
            self.puzzle,
        ))
    }

    fn cheapest_moves(&self) -> Outcome<Vec<Move>> {
        let budget = &self.solver.budget;
        match self.route {
            Route::Pathfinding(algorithm) => {
                let space = self
                    .core
                    .keyed_space::<PackedWord>()
                    .expect("so few disks fit a word");
                let search = |()| by_pathfinding(algorithm, &space, space.start());
                Outcome::from(budget.check(Progress::default()).map(search))
                    .map(|path| path.moves().to_vec())
            }
            Route::Frontier => with_space!(self.core, |space| {
                let moves = |met: Meetings<'_, _>| {
                    let path = Path::along(&space, met.path(&space, budget)?, None);
                    Ok(path.expect("the states are neighbours").moves().to_vec())
                };
                self.frontier(&space).meet(space.start(), Paths::One, moves)
            }),
            Route::PrunedTiles => match self.pruned() {
                Outcome::Stopped(stop) => Outcome::Stopped(stop),
                Outcome::Solved(moves) if moves == self.frame_stewart_length() => {
                    self.decomposed().map(|solution| solution.moves().collect())
                }
                _ => self.tiles().shortest(&self.core),
            },
            _ => self.tiles().shortest(&self.core),
        }
    }

    fn pruned(&self) -> Outcome<u64> {
        let others = prunable(&self.core).expect("the plan chose this route");
        self.tiles()
            .between_towers(&others, self.frame_stewart_length())
    }

    fn frame_stewart_length(&self) -> u64 {
        let length = frame_stewart::length(self.core.disks(), self.core.pegs());
        length.to_u64().expect("the tiles take few disks")
    }

    fn tiles(&self) -> Tiles<'_> {
        Tiles::new(&self.solver.budget, &self.solver.long)
    }

    fn frontier<'s, 'p, K: Key>(
        &'s self,
        space: &'s PuzzleSpace<'p, K>,
    ) -> FrontierSearch<'s, PuzzleSpace<'p, K>> {
        FrontierSearch {
            space,
            is_two_way: self.core.is_two_way(),
            budget: &self.solver.budget,
        }
    }
}
