//! A policy's moves, in order and on demand.
//!
//! Nearly all of a long solution is small towers going between two pegs. Each such block is
//! unrolled once and handed out again, so that a writer can copy its text instead of formatting it.

use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use super::Policy;
use super::task::{Part, Task};
use crate::hanoi::puzzle::{Move, Puzzle};
use crate::search::budget::{Budget, Progress};
use crate::search::outcome::Limit;

/// Three pegs need only a few dozen blocks; more pegs reach ever new ones.
const MAX_BLOCKS: usize = 256;
/// The agenda for fewer disks than this takes no memory to speak of.
const DEEP: u32 = 4096;

/// Some consecutive moves.
pub(crate) struct MoveRun<'a> {
    pub moves: &'a [Move],
    /// For a run that may come again: whatever the reader stored here when it last came.
    pub memo: Option<&'a mut Vec<u8>>,
}

/// Unrolls a policy with an explicit stack.
#[derive(Debug)]
pub(crate) struct Unroller<'a> {
    puzzle: &'a Puzzle,
    policy: &'a Policy,
    agenda: Vec<Part>,
    block_disks: u32,
    blocks: FxHashMap<Task, (Vec<Move>, Vec<u8>)>,
    single: Option<Move>,
}

impl<'a> Unroller<'a> {
    /// The moves after the first `skip`, which must be fewer than the policy has.
    pub fn new(
        puzzle: &'a Puzzle,
        policy: &'a Policy,
        skip: &BigUint,
        budget: &Budget,
    ) -> Result<Self, Limit> {
        let (_, mut agenda) = policy.seek(puzzle, skip, budget)?;
        // The agenda is longest on the way down to a move, so the first way down tells its memory.
        let mut checked = 0;
        while let Some(&Part::Task(task)) = agenda.last()
            && task.disks > DEEP
        {
            agenda.pop();
            policy.expand(puzzle, task, &mut agenda);
            if agenda.len() > checked + DEEP as usize {
                checked = agenda.len();
                budget.check(Progress::search(
                    0,
                    (2 * checked * size_of::<Part>()) as u64,
                ))?;
            }
        }
        Ok(Self {
            puzzle,
            policy,
            agenda,
            block_disks: policy.block_disks(puzzle),
            blocks: FxHashMap::default(),
            single: None,
        })
    }

    /// The next block or lone move.
    pub fn next_run(&mut self) -> Option<MoveRun<'_>> {
        loop {
            match self.agenda.pop()? {
                Part::Move(step) => {
                    let moves = std::slice::from_ref(self.single.insert(step));
                    return Some(MoveRun { moves, memo: None });
                }
                Part::Task(task) if self.is_block(task) => return Some(self.block(task)),
                Part::Task(task) => self.policy.expand(self.puzzle, task, &mut self.agenda),
            }
        }
    }

    fn is_block(&self, task: Task) -> bool {
        // With a fourth peg open, three times the disks take fewer moves.
        let roomy = super::frame_stewart::open_pegs(task, self.puzzle.pegs()) > 3;
        let most = self.block_disks * if roomy { 3 } else { 1 };
        task.disks <= most && task.from.is_some() && task.to.is_some() && !task.is_empty()
    }

    fn block(&mut self, task: Task) -> MoveRun<'_> {
        if self.blocks.len() > MAX_BLOCKS {
            self.blocks.clear();
        }
        let (moves, memo) = self.blocks.entry(task).or_insert_with(|| {
            let (mut agenda, mut moves) = (vec![Part::Task(task)], Vec::new());
            while let Some(part) = agenda.pop() {
                match part {
                    Part::Move(step) => moves.push(step),
                    Part::Task(task) => self.policy.expand(self.puzzle, task, &mut agenda),
                }
            }
            (moves, Vec::new())
        });
        let memo = Some(memo);
        MoveRun { moves, memo }
    }
}
