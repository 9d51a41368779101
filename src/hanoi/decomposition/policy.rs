//! A solution as tasks within tasks, and jumping to any move of it.

use num_bigint::BigUint;
use num_traits::Zero;

use super::closed_form::VPath;
use super::frame_stewart;
use super::lengths::LengthTable;
use super::task::{Part, Task};
use super::three_pegs::{Choices, DiskEnds, Route};
use crate::hanoi::puzzle::{Peg, Puzzle, State};
use crate::search::budget::Budget;
use crate::search::outcome::Limit;

/// The most moves in a block: enough to hide the cost of finding it, few enough to stay in cache.
const BLOCK_MOVES: usize = 2500;

/// How to take any task of a puzzle apart.
#[derive(Clone, Debug)]
pub(crate) enum Policy {
    ThreePegs(Choices),
    FrameStewart,
}

impl Policy {
    /// The task that is the whole puzzle.
    pub(super) fn root(&self, puzzle: &Puzzle) -> Task {
        match self {
            Self::ThreePegs(choices) => Task::new(choices.disks(), None, None),
            Self::FrameStewart => {
                let (from, to) = frame_stewart::towers(puzzle).unzip();
                Task::new(puzzle.unsettled_disks(), from, to)
            }
        }
    }

    /// Visits the parts of a task, in order.
    #[inline]
    pub(super) fn parts(&self, puzzle: &Puzzle, task: Task, visit: impl FnMut(Part)) {
        match self {
            _ if task.is_empty() => {}
            Self::ThreePegs(choices) => {
                choices.parts(puzzle, DiskEnds::of(puzzle, task.largest()), task, visit);
            }
            Self::FrameStewart => frame_stewart::parts(task, puzzle.pegs(), visit),
        }
    }

    /// Replaces a task on the agenda by its parts. The agenda is done from the end.
    #[inline]
    pub(super) fn expand(&self, puzzle: &Puzzle, task: Task, agenda: &mut Vec<Part>) {
        let first = agenda.len();
        self.parts(puzzle, task, |part| agenda.push(part));
        agenda[first..].reverse();
    }

    /// The most disks in a tower whose moves make one block.
    pub(super) fn block_disks(&self, puzzle: &Puzzle) -> u32 {
        let Self::ThreePegs(choices) = self else {
            return BLOCK_MOVES.ilog2();
        };
        let mut moves = 1;
        let fits = |&disk: &usize| {
            let level = DiskEnds::of(puzzle, disk);
            let towers = (0..9).map(|i| Task::new(disk, Peg::new(i / 3), Peg::new(i % 3)));
            let mut routes = towers.map(|task| choices.route(puzzle, level, task));
            moves *= 2 + usize::from(routes.any(|route| route == Route::Twice));
            moves <= BLOCK_MOVES
        };
        (1..=choices.disks()).take_while(fits).count() as u32
    }

    /// The state after `steps` moves, which must be fewer than the policy has.
    pub fn state_after(
        &self,
        puzzle: &Puzzle,
        steps: &BigUint,
        budget: &Budget,
    ) -> Result<State, Limit> {
        match VPath::of(puzzle).filter(|_| puzzle.pegs() == 3) {
            Some(path) => Ok(path.state_after(puzzle, steps)),
            None => Ok(self.seek(puzzle, steps, budget)?.0),
        }
    }

    /// The state after `steps` moves and the agenda from there, found by skipping whole tasks.
    pub(super) fn seek(
        &self,
        puzzle: &Puzzle,
        steps: &BigUint,
        budget: &Budget,
    ) -> Result<(State, Vec<Part>), Limit> {
        let mut table = match self {
            Self::ThreePegs(choices) => {
                Some(LengthTable::new(puzzle, choices, Some(steps.clone())))
            }
            Self::FrameStewart => None,
        };
        let mut length = |task: Task| {
            if let Some(table) = &mut table {
                return table.length(task, budget);
            }
            // Two open pegs only ever carry one disk.
            let pegs = frame_stewart::open_pegs(task, puzzle.pegs()).max(3);
            Ok(Some(frame_stewart::length(task.disks as usize, pegs)))
        };
        let mut word: Vec<Peg> = puzzle.start().word().collect();
        let mut agenda = vec![Part::Task(self.root(puzzle))];
        let mut left = steps.clone();
        while !left.is_zero() {
            match agenda.pop().expect("the policy has more moves") {
                Part::Move(step) => {
                    word[step.disk - 1] = step.to;
                    left -= 1u32;
                }
                // A task that ends in the goal is the last one, so it is never skipped whole.
                Part::Task(task) => match task.to.zip(length(task)?) {
                    Some((peg, moves)) if moves <= left => {
                        word[task.skipped as usize..task.largest()].fill(peg);
                        left -= moves;
                    }
                    _ => self.expand(puzzle, task, &mut agenda),
                },
            }
        }
        Ok((State::from_word(word), agenda))
    }
}
