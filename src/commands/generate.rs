//! `generate`: puzzles from a seed, each with its least cost.

use num_bigint::BigUint;
use serde::{Deserialize, Serialize};

use super::{Failure, FrontEnd};
use crate::hanoi::format::exam;
use crate::hanoi::format::json::PuzzleKeys;
use crate::hanoi::format::outline::Outline;
use crate::hanoi::generate::{GenerateError, Generator};
use crate::hanoi::puzzle::Puzzle;
use crate::search::outcome::Limit;
use crate::text::{Setting, Text, message};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct GenerateRequest {
    pub seed: u64,
    pub count: u64,
    /// The range of the least cost, with both ends included.
    pub at_least: Option<Text<BigUint>>,
    pub at_most: Option<Text<BigUint>>,
    /// Whether the largest disk must move twice, although it could move directly.
    pub detour: bool,
    /// Whether no puzzle may come twice.
    pub distinct: bool,
    /// Whether the goal must be a single state, as in an exam file.
    pub has_one_goal: bool,
}

/// One puzzle, as a line of a batch.
#[derive(Debug, Serialize)]
pub struct Generated {
    id: u64,
    #[serde(flatten)]
    keys: PuzzleKeys,
    from: String,
    to: String,
    cost: Text<BigUint>,
    #[serde(skip)]
    puzzle: Puzzle,
}

impl Generated {
    /// The puzzle as an exam file, which holds three pegs and no rule.
    pub fn exam_file(&self) -> String {
        exam::write(&self.puzzle)
    }
}

impl GenerateRequest {
    /// The puzzles, drawn as they are asked for. They keep whatever ends the outline has.
    pub fn run(
        &self,
        outline: &Outline,
        front: &dyn FrontEnd,
    ) -> Result<impl Iterator<Item = Result<Generated, Failure>> + use<>, Failure> {
        let (compiled, [start, goal]) = (outline.compiled()?, outline.given());
        let mut generator = Generator::new(outline.rules.clone(), compiled.disks);
        generator = generator.seed(self.seed).budget(front.budget());
        if let Some(start) = start {
            generator = generator.start(start.state(&compiled)?);
        }
        generator = match goal {
            // A detour is defined by the largest disk's one peg in the goal.
            Some(goal) if self.detour || self.has_one_goal => {
                generator.goal(goal.state(&compiled)?)
            }
            Some(goal) => generator.goals(goal.goals(&compiled)?),
            None => generator,
        };
        if let Some(Text(least)) = self.at_least.clone() {
            generator = generator.at_least(least);
        }
        if let Some(Text(most)) = self.at_most.clone() {
            generator = generator.at_most(most);
        }
        if self.detour {
            generator = generator.detour();
        }
        let is_distinct = self.distinct;
        Ok((0..self.count).map(move |index| {
            let (puzzle, cost) = if is_distinct {
                generator.draw_another(index)?
            } else {
                generator.draw(index)?
            };
            Ok(Generated {
                id: index + 1,
                keys: PuzzleKeys::of(&puzzle),
                from: puzzle.start().notation(puzzle.pegs()),
                to: puzzle.goal_notation(),
                cost: Text(cost),
                puzzle,
            })
        }))
    }
}

impl From<GenerateError> for Failure {
    fn from(error: GenerateError) -> Self {
        const FIX: &str = "change the distance, the number of disks or the rule";
        match error {
            GenerateError::Limit(limit @ Limit::Size { .. }) => Self::too_large(
                format!("no such puzzle was found, nor proved impossible: {limit}"),
                message![
                    "widen ",
                    Setting::Distance,
                    ", or try another ",
                    Setting::Seed
                ],
            ),
            GenerateError::Limit(limit) => limit.into(),
            _ => Self::usage(error.to_string(), FIX),
        }
    }
}
