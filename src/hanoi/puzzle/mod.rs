//! The Tower of Hanoi as a search problem: states, moves, rules and a goal.
//!
//! A [`State`] says where each disk is, and [`Rules`] say which moves are legal: a [`PegGraph`], a
//! [`Stacking`], capacities and [`Expression`]s. A [`Puzzle`] is rules, `compiled` for its disks,
//! with a start and one or more [`Goal`]s. [`PuzzleSpace`] is its successor function, and [`Board`]
//! replays moves with a reason for each refusal. All forms of a state share the trait
//! [`Arrangement`]; a search stores the smallest [`Key`] that fits.

mod arrangement;
mod board;
mod compiled;
mod enumerate;
mod error;
pub(crate) mod expression;
mod goal;
mod key;
mod layout;
mod packed;
mod packed_stacks;
mod peg;
mod peg_graph;
mod peg_numbers;
mod relaxation;
mod rules;
mod space;
mod stacking;
mod state;

use std::sync::Arc;

use itertools::Itertools;
use smallvec::{SmallVec, smallvec};

pub use arrangement::Arrangement;
pub use board::Board;
pub(crate) use compiled::CompiledRules;
pub use error::{IllegalMove, PuzzleError};
pub use expression::Expression;
pub use goal::Goal;
pub(crate) use key::Key;
pub(crate) use packed::{FacedWord, PackedWord};
pub(crate) use packed_stacks::{PackedStacks, StackWord};
pub use peg::{Move, Peg};
pub use peg_graph::{NamedRule, PegGraph};
pub(crate) use rules::Missing;
pub use rules::{RulePart, Rules, Which};
pub use space::PuzzleSpace;
pub(crate) use stacking::Pile;
pub use stacking::Stacking;
pub use state::State;
pub(crate) use state::disk_name;

use crate::text::human;
use goal::GoalTest;

/// The most pegs that a puzzle can have.
pub const MAX_PEGS: usize = 16;
/// The most disks that a puzzle can have.
pub const MAX_DISKS: usize = 1_000_000;
/// The most disk rules that a puzzle can have.
const MAX_DISK_RULES: usize = u8::MAX as usize;

/// Rules, a start and a goal that fit together.
///
/// ```
/// use hanoi_search::{NamedRule, Puzzle, Rules};
///
/// let rules = Rules::named(NamedRule::Linear, 3)?;
/// let puzzle = Puzzle::new(rules, "BAA".parse()?, "ABB".parse()?)?;
/// assert_eq!(puzzle.disks(), 3);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    compiled: Arc<CompiledRules>,
    start: State,
    goals: SmallVec<[Goal; 1]>,
    /// One for each goal, unless equality with a single state will do.
    tests: Option<Arc<[GoalTest]>>,
    /// Whether the first goal's disks may end either way up.
    ignores_faces: bool,
}

impl Puzzle {
    /// What [`has_ordinary_rules`](Self::has_ordinary_rules) asks for.
    pub(crate) const ORDINARY: &str = "ordinary stacking, distinct sizes, no capacities, no flipping, \
                                       and a rule that does not look at other disks";

    /// The puzzle of going from `start` to `goal`. Faces count in the goal if it has a disk face
    /// down, or if the rules [flip disks](Rules::with_flipping).
    ///
    /// # Errors
    /// If the states differ in size, either breaks the rules, or an expression has no valid value.
    pub fn new(rules: Rules, start: State, goal: State) -> Result<Self, PuzzleError> {
        Self::with_goals(rules, start, [goal.into()])
    }

    /// The puzzle of going from `start` to any one of the `goals`. A parsed [`Goal`] may use `_`,
    /// but neither `/` nor `...`.
    ///
    /// ```
    /// use hanoi_search::{Goal, NamedRule, Peg, Puzzle, Rules, State, solve};
    ///
    /// let rules = Rules::named(NamedRule::Classic, 3)?;
    /// let goals: [Goal; 2] = ["___B".parse()?, State::tower(4, Peg::C)?.into()];
    /// let puzzle = Puzzle::with_goals(rules, State::tower(4, Peg::A)?, goals)?;
    /// assert_eq!(solve(&puzzle).into_result()?.cost().to_string(), "8");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// As [`new`](Self::new), or if there is no goal.
    pub fn with_goals(
        rules: Rules,
        start: State,
        goals: impl IntoIterator<Item = Goal>,
    ) -> Result<Self, PuzzleError> {
        Self::under(CompiledRules::new(rules, start.disks())?, start, goals)
    }

    /// The same, with rules that are compiled for the start's disks.
    pub(crate) fn under(
        compiled: CompiledRules,
        start: State,
        goals: impl IntoIterator<Item = Goal>,
    ) -> Result<Self, PuzzleError> {
        let goals: SmallVec<[Goal; 1]> = goals.into_iter().collect();
        if let Some(other) = goals.iter().find(|goal| goal.disks() != start.disks()) {
            let (start, goal) = (start.disks(), other.disks());
            return Err(PuzzleError::SizesDiffer { start, goal });
        }
        compiled.admit(&start)?;
        let fitted = goals.into_iter().map(|goal| goal.fitted(&compiled));
        let goals: SmallVec<_> = fitted.try_collect()?;
        if goals.is_empty() {
            return Err(PuzzleError::NoGoal);
        }
        Ok(Self::of(Arc::new(compiled), start, goals))
    }

    /// A puzzle from parts that are known to fit.
    fn of(compiled: Arc<CompiledRules>, start: State, mut goals: SmallVec<[Goal; 1]>) -> Self {
        if goals.len() > 1 {
            goals = goals.into_iter().unique().collect();
        }
        let is_one_state =
            goals.len() == 1 && goals[0].exact().is_some() && !compiled.has_interchangeable_disks();
        let test = |goal| GoalTest::new(goal, &compiled);
        let tests = (!is_one_state).then(|| goals.iter().map(test).collect());
        Self {
            ignores_faces: goals[0].ignores_faces(&compiled.rules),
            compiled,
            start,
            goals,
            tests,
        }
    }

    /// The usual puzzle: a tower goes from the first peg to the last.
    ///
    /// # Errors
    /// If there are too many disks, or a tower does not fit on its peg.
    pub fn towers(rules: Rules, disks: usize) -> Result<Self, PuzzleError> {
        let last = Peg::at(rules.pegs() - 1);
        let (start, goal) = (State::tower(disks, Peg::A)?, State::tower(disks, last)?);
        Self::new(rules, start, goal)
    }

    /// The rules in force.
    pub fn rules(&self) -> &Rules {
        &self.compiled.rules
    }

    /// Where the disks begin.
    pub fn start(&self) -> &State {
        &self.start
    }

    /// Where the disks must end. If several states would do, this is one of them.
    pub fn goal(&self) -> &State {
        &self.goals[0].state
    }

    /// The goals, of which any one must be reached.
    pub fn goals(&self) -> &[Goal] {
        &self.goals
    }

    /// Whether a state of this puzzle meets one of its goals.
    pub fn is_goal(&self, state: &State) -> bool {
        state.disks() == self.disks() && self.is_goal_key(state, self.goal())
    }

    /// The same for any key, given [`goal`](Self::goal) as such a key.
    #[inline]
    fn is_goal_key<K: Key>(&self, state: &K, goal: &K) -> bool {
        match &self.tests {
            Some(tests) => self.meets_any(tests, state),
            None if self.ignores_faces => state.clone().face_up() == *goal,
            None => state == goal,
        }
    }

    // Kept apart, so that the usual comparison is inlined into a search's loop.
    #[inline(never)]
    fn meets_any(&self, tests: &[GoalTest], state: &impl Key) -> bool {
        tests.iter().any(|test| test.is_met(state, &self.compiled))
    }

    pub(crate) fn compiled(&self) -> &CompiledRules {
        &self.compiled
    }

    /// For drawing: each disk's place among the sizes, from 1, and among the colours, from 0, if the
    /// rules give colours.
    pub(crate) fn looks(&self) -> Vec<(usize, Option<usize>)> {
        let ranks = |value: fn(&CompiledRules, usize) -> i64| {
            let values = (1..=self.disks()).map(move |disk| value(&self.compiled, disk));
            let sorted = values.clone().sorted_unstable().dedup().collect_vec();
            values.map(move |own| sorted.partition_point(|&other| other < own))
        };
        let has_colours = self.rules().expression(RulePart::DiskColour).is_some();
        let both = ranks(CompiledRules::size).zip(ranks(CompiledRules::colour));
        both.map(|(size, colour)| (size + 1, has_colours.then_some(colour)))
            .collect()
    }

    /// The goals as we write them.
    pub(crate) fn goal_notation(&self) -> String {
        self.goals
            .iter()
            .map(|goal| goal.notation(self.pegs()))
            .join("/")
    }

    /// The number of pegs.
    pub fn pegs(&self) -> usize {
        self.rules().pegs()
    }

    /// The number of disks.
    pub fn disks(&self) -> usize {
        self.start.disks()
    }

    /// Whether the start already is the goal.
    pub fn is_solved(&self) -> bool {
        self.is_goal(&self.start)
    }

    /// The moves that `disk` may make. If a condition or a cost looks at other disks, these are the
    /// moves that might be allowed, at the least that they might cost.
    #[inline]
    pub fn graph(&self, disk: usize) -> &PegGraph {
        self.compiled.graph(disk)
    }

    /// Whether every move costs 1.
    pub fn has_unit_costs(&self) -> bool {
        self.compiled.has_unit_costs
    }

    /// The size and the rule: `3 disks on 3 pegs, rule linear`.
    pub(crate) fn summary(&self) -> String {
        let disks = human::counted(self.disks(), "disk");
        format!("{disks} on {} pegs, rule {}", self.pegs(), self.rules())
    }

    /// The two pegs, if it is about moving one whole tower to another peg.
    pub(crate) fn tower_pegs(&self) -> Option<[Peg; 2]> {
        let goal = self.goals.iter().exactly_one().ok()?.exact()?;
        let [from, to] = [&self.start, goal].map(|state| state.word().all_equal_value().ok());
        Some([from?, to?]).filter(|[from, to]| from != to)
    }

    /// The same rules and start, with the start as the goal.
    pub(crate) fn without_goal(&self) -> Self {
        self.between(self.start().clone(), self.start().clone())
    }

    /// The most disks that can lie on `peg`.
    pub(crate) fn room(&self, peg: Peg) -> usize {
        self.rules().capacity_of(peg).min(self.disks())
    }

    /// The peg graphs that some disk follows.
    pub(crate) fn graphs(&self) -> impl Iterator<Item = &PegGraph> {
        self.compiled.graphs.iter()
    }

    /// The peg graph, if all disks follow the same one.
    pub(crate) fn common_graph(&self) -> Option<&PegGraph> {
        self.graphs().exactly_one().ok()
    }

    /// Whether the rules are only a peg graph for each disk, and no disk lies on a lower number.
    pub(crate) fn has_ordinary_rules(&self) -> bool {
        let roomy = |peg| self.rules().capacity_of(peg) >= self.disks();
        self.has_only_arcs_and_capacities() && Peg::all(self.pegs()).all(roomy)
    }

    /// As [`has_ordinary_rules`](Self::has_ordinary_rules), but capacities are allowed.
    pub(crate) fn has_only_arcs_and_capacities(&self) -> bool {
        self.compiled.handling.needs_only_pegs() && !self.compiled.reads_state
    }

    /// Whether every move is known to have a move back.
    pub(crate) fn is_two_way(&self) -> bool {
        let is_two_way =
            |graph: &PegGraph| graph.arcs().all(|(from, to, _)| graph.allows(to, from));
        !self.compiled.reads_state && self.graphs().all(is_two_way)
    }

    /// Whether the goal is a single state, apart from faces that are ignored.
    pub(crate) fn has_one_goal(&self) -> bool {
        self.tests.is_none()
    }

    /// Whether the decomposition, the tiles and the shortcuts of `solve` may take it as it is.
    pub(crate) fn is_ordinary(&self) -> bool {
        self.has_ordinary_rules() && self.has_one_goal()
    }

    /// Whether a disk can move only while all smaller ones form a tower.
    pub(crate) fn is_decomposable(&self) -> bool {
        self.pegs() == 3 && self.is_ordinary()
    }

    /// The same disks and rules between two other states, which the caller knows to be legal.
    /// Faces count in the new goal only if they do in this one.
    pub(crate) fn between(&self, start: State, goal: State) -> Self {
        let goal = if self.ignores_faces {
            goal.face_up()
        } else {
            goal
        };
        Self::of(Arc::clone(&self.compiled), start, smallvec![goal.into()])
    }

    /// The same rules and goals from another legal state.
    pub(crate) fn starting_at(&self, start: State) -> Self {
        Self {
            compiled: self.compiled.clone(),
            start,
            goals: self.goals.clone(),
            tests: self.tests.clone(),
            ignores_faces: self.ignores_faces,
        }
    }

    /// The relaxed puzzle left when all disks but `disks` are taken away, renumbered from 1.
    ///
    /// Only meaningful where a peg for each disk says all about a state.
    pub(crate) fn only(&self, disks: std::ops::RangeInclusive<usize>) -> Self {
        let compiled = self.compiled.only(disks.clone());
        let part = |state: &State| {
            State::from_word(disks.clone().map(|disk| state.peg_of(disk)).collect())
        };
        let goal = |goal: &Goal| goal.only(disks.clone(), part(&goal.state));
        let goals = self.goals.iter().map(goal).collect();
        Self::of(Arc::new(compiled), part(&self.start), goals)
    }

    /// How many of the smallest disks a cheapest solution may have to move.
    ///
    /// Deleting the largest disk's moves from a solution leaves a legal one, so largest disks that
    /// stand where every goal allows them stay there.
    pub(crate) fn unsettled_disks(&self) -> usize {
        if !self.has_ordinary_rules() {
            return self.disks();
        }
        self.goals
            .iter()
            .map(|goal| self.largest_misplaced(goal))
            .max()
            .unwrap_or(0)
    }

    /// The largest disk that has to move for a goal, or 0.
    pub(crate) fn largest_misplaced(&self, goal: &Goal) -> usize {
        let misplaced = |&disk: &usize| {
            goal.peg_of(disk)
                .is_some_and(|peg| peg != self.start.peg_of(disk))
        };
        (1..=self.disks()).rev().find(misplaced).unwrap_or(0)
    }

    /// The same rules and start, with only some of the goals.
    pub(crate) fn to_goals(&self, goals: impl IntoIterator<Item = Goal>) -> Self {
        Self::of(
            Arc::clone(&self.compiled),
            self.start.clone(),
            goals.into_iter().collect(),
        )
    }
}
