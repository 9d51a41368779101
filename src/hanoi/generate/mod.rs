//! Making puzzles from a seed.
//!
//! A [`Generator`] works by rejection sampling. `draw` takes two random `states`, and `shorten`
//! moves them closer until their distance is as asked. `proofs` refuses a request that no puzzle
//! meets, and `exhaustive` settles a small one by trying every pair.
//!
//! A seed gives the same puzzles on every machine and in every release. So the order of the draws,
//! and the constants that steer them, must not change; tests pin them.

mod draw;
mod exhaustive;
mod proofs;
mod rng;
mod shorten;
mod states;
mod suite;

use num_bigint::BigUint;
use rustc_hash::FxHashSet;

use crate::hanoi::puzzle::{
    Arrangement, CompiledRules, Goal, MAX_DISKS, Puzzle, PuzzleError, Rules, State,
};
use crate::hanoi::solve::{MeteredSolver, Solver};
use crate::search::budget::Budget;
use crate::search::error::Error;
use crate::search::outcome::Limit;
use draw::Draw;
use exhaustive::Exhaustive;
use rng::SeededRng;
use shorten::Pair;

pub use suite::exam_suite;
#[cfg(feature = "cli")]
pub(crate) use suite::suite;

/// Tries before a small puzzle's pairs are gone through in full, and tries in all.
const TRIES_BEFORE_ALL_PAIRS: usize = 200;
const MAX_TRIES: usize = 20_000;

/// Draws puzzles that have a solution, with their least costs.
///
/// ```
/// use hanoi_search::generate::Generator;
/// use hanoi_search::{NamedRule, Rules, solve};
///
/// let generator = Generator::new(Rules::named(NamedRule::Cyclic, 3)?, 1000).seed(7);
/// let (puzzle, cost) = generator.at_least(50u8).at_most(50u8).draw(0)?;
/// assert_eq!(cost, 50u8.into());
/// assert_eq!(solve(&puzzle).into_result()?.moves().count(), 50);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Generator {
    rules: Rules,
    disks: usize,
    seed: u64,
    /// The start and the goal, where they are given.
    ends: [Option<State>; 2],
    /// The goals, if they are given; `ends` then has one state that meets them.
    goals: Vec<Goal>,
    least: BigUint,
    most: Option<BigUint>,
    detour: bool,
    /// A disk that has to move.
    moving: Option<usize>,
    /// The starts and goals that must not be drawn.
    taken: FxHashSet<[State; 2]>,
    budget: Budget,
}

impl Generator {
    /// Puzzles between two different random states, from seed 0.
    pub fn new(rules: Rules, disks: usize) -> Self {
        Self {
            rules,
            disks,
            seed: 0,
            ends: [None, None],
            goals: Vec::new(),
            least: 1u8.into(),
            most: None,
            detour: false,
            moving: None,
            taken: FxHashSet::default(),
            budget: Budget::default(),
        }
    }

    /// Sets the seed.
    pub fn seed(mut self, seed: u64) -> Self {
        self.seed = seed;
        self
    }

    /// Gives every puzzle this start.
    pub fn start(mut self, start: State) -> Self {
        self.ends[0] = Some(start);
        self
    }

    /// Gives every puzzle these goals, of which any one must be reached.
    pub fn goals(mut self, goals: Vec<Goal>) -> Self {
        // Free disks are placed where they fit. A goal that cannot is refused by `draw`.
        let compiled = CompiledRules::new(self.rules.clone(), self.disks).ok();
        self.ends[1] = goals.first().map(|goal| {
            let fitted = compiled
                .filter(|own| own.disks == goal.disks())
                .and_then(|own| goal.clone().fitted(&own).ok());
            fitted.as_ref().unwrap_or(goal).example().clone()
        });
        self.goals = goals;
        self
    }

    /// Sets the lowest least cost; the default is 1.
    pub fn at_least(mut self, cost: impl Into<BigUint>) -> Self {
        self.least = cost.into();
        self
    }

    /// Sets the highest least cost.
    pub fn at_most(mut self, cost: impl Into<BigUint>) -> Self {
        self.most = Some(cost.into());
        self
    }

    /// Asks for puzzles that can be solved with one move of the largest disk, but not at the least
    /// cost.
    pub fn detour(mut self) -> Self {
        self.detour = true;
        self
    }

    /// Sets the limits. Without one on states, each puzzle gets a fixed amount of work.
    pub fn budget(mut self, budget: Budget) -> Self {
        self.budget = budget;
        self
    }

    /// The seed's puzzle with this index, and its least cost. Puzzles are drawn independently.
    ///
    /// # Errors
    /// If there is no such puzzle, or a limit is reached. A limit never changes which is drawn.
    pub fn draw(&self, index: u64) -> Result<(Puzzle, BigUint), Error> {
        let prototype = self.any_puzzle()?;
        if self.detour
            && (self.goals.len() > 1 || self.goals.iter().any(|goal| goal.exact().is_none()))
        {
            return Err(Error::input(
                "a detour is defined only for one goal state",
                "give one goal, with a peg for each disk",
            ));
        }
        let impossible = |reason: &str| Error::Impossible(reason.into());
        if let Some(reason) = proofs::why_impossible(self, &prototype) {
            return Err(impossible(&reason));
        }
        let solver = Solver::default().budget(self.budget.clone());
        let mut draw = Draw {
            request: self,
            prototype,
            rng: SeededRng::new(self.seed, index),
            metered: MeteredSolver::long(&solver),
            level: 1,
        };
        let done = |Pair { puzzle, cost }| Ok((puzzle, cost));
        if let [Some(start), Some(goal)] = self.ends.clone() {
            return match draw.pair([start, goal])? {
                Some(pair) if draw.accepts(&pair)? => done(pair),
                Some(Pair { cost, .. }) if !self.allows(&cost) => {
                    Err(impossible(&format!("the given states are {cost} apart")))
                }
                Some(_) => Err(impossible("the given states need no detour")),
                None => Err(impossible("the goal cannot be reached from the start")),
            };
        }
        for turn in 0..MAX_TRIES {
            if let Some(pair) = draw.attempt(turn)? {
                return done(pair);
            }
            if turn == TRIES_BEFORE_ALL_PAIRS {
                match draw.try_all_pairs()? {
                    Exhaustive::Found(pair) => return done(*pair),
                    Exhaustive::Nothing => {
                        return Err(impossible("every pair of states was tried"));
                    }
                    Exhaustive::TooLarge => {}
                }
            }
        }
        let (most, what) = (MAX_TRIES as u64, "tries for one puzzle");
        Err(Limit::Size { most, what }.into())
    }

    /// As [`draw`](Self::draw), but never a puzzle that this method has given before.
    pub(crate) fn draw_another(&mut self, index: u64) -> Result<(Puzzle, BigUint), Error> {
        let (puzzle, cost) = match (self.draw(index), self.taken.len()) {
            (Err(Error::Impossible(_)), given @ 1..) => {
                let reason = format!("none differs from the {given} already made");
                return Err(Error::Impossible(reason));
            }
            (drawn, _) => drawn?,
        };
        self.taken
            .insert([puzzle.start(), puzzle.goal()].map(State::clone));
        Ok((puzzle, cost))
    }

    fn allows(&self, cost: &BigUint) -> bool {
        *cost >= self.least && self.most.as_ref().is_none_or(|most| cost <= most)
    }

    /// Some puzzle with these rules and disks, once the given ends are known to fit.
    fn any_puzzle(&self) -> Result<Puzzle, Error> {
        if self.disks > MAX_DISKS {
            return Err(PuzzleError::TooManyDisks.into());
        }
        let filled = self.rules.filled(self.disks);
        if filled.disks() < self.disks {
            let reason = format!("the pegs hold only {} disks", filled.disks());
            return Err(Error::Impossible(reason));
        }
        let mut goals = self.goals.clone();
        if goals.is_empty() {
            goals.push(filled.clone().into());
        }
        let prototype = Puzzle::with_goals(self.rules.clone(), filled, goals)?;
        if let Some(start) = &self.ends[0] {
            Puzzle::under(
                prototype.compiled().clone(),
                start.clone(),
                [prototype.start().clone().into()],
            )?;
        }
        Ok(prototype)
    }
}
