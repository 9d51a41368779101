//! A solution graph's moves, in order and on demand.

use num_bigint::BigUint;

use super::level::{Stacks, split};
use super::solution_graph::{Measure, SolutionGraph, Step};
use crate::hanoi::puzzle::{Move, Peg};
use crate::search::budget::Budget;
use crate::search::outcome::Limit;

const MOVES_AT_ONCE: usize = 1024;

#[derive(Debug)]
pub(crate) struct Unroller<'a> {
    graph: &'a SolutionGraph,
    /// The steps that are left of each route under way, from the largest level down.
    agenda: Vec<&'a [Step]>,
    /// Where each level's disks are, if a move's pegs are needed to tell which disk makes it.
    stacks: Vec<Stacks>,
    moves: Vec<Move>,
}

impl<'a> Unroller<'a> {
    /// The moves after the first `skip`.
    pub fn new(graph: &'a SolutionGraph, skip: &BigUint, budget: &Budget) -> Result<Self, Limit> {
        let cursors = graph.seek(skip, Measure::Moves, budget)?;
        let under_way = graph.levels.iter().rev().zip(&cursors).enumerate();
        let rest = under_way.map(|(depth, (level, cursor))| {
            // The next cursor stands for the step that is under way.
            &level.steps(cursor.route)[cursor.done + usize::from(depth + 1 < cursors.len())..]
        });
        let state = graph
            .has_twins()
            .then(|| graph.state_at(&cursors, budget))
            .transpose()?;
        let stacks = state.map_or(Vec::new(), |state| split(&state, &graph.sizes));
        Ok(Self {
            graph,
            agenda: rest.collect(),
            stacks,
            moves: Vec::new(),
        })
    }

    /// Some of the next moves, or none at the end.
    pub fn next_moves(&mut self) -> &[Move] {
        self.moves.clear();
        while self.moves.len() < MOVES_AT_ONCE {
            let index = self.graph.levels.len() - self.agenda.len();
            let Some(steps) = self.agenda.last_mut() else {
                break;
            };
            match steps.split_off_first() {
                None => _ = self.agenda.pop(),
                Some(&Step::Smaller(route)) => self
                    .agenda
                    .push(self.graph.levels[index - 1].steps(route as usize)),
                Some(&Step::Move { from, to, .. }) => {
                    let (from, to) = (usize::from(from), usize::from(to));
                    let disk = self.stacks.get_mut(index).map_or(index + 1, |stacks| {
                        let disk = stacks[from].pop().expect("the move is legal");
                        stacks[to].push(disk);
                        disk.0
                    });
                    self.moves.push(Move::new(disk, Peg::at(from), Peg::at(to)));
                }
            }
        }
        &self.moves
    }
}
