//! `generate`: puzzles from a seed, each with its least cost.

use clap::{Args, ValueEnum};
use num_bigint::BigUint;
use serde::Serialize;

use crate::hanoi::format::exam;
use crate::hanoi::format::json::PuzzleKeys;
use crate::hanoi::format::partial::PartialPuzzle;
use crate::hanoi::generate::Generator;
use crate::hanoi::puzzle::Puzzle;
use crate::search::budget::Budget;
use crate::search::error::Error;
use crate::search::outcome::{Limit, Stop};
use crate::text::{Text, values};

#[derive(Args)]
pub struct GenerateSettings {
    /// The same seed gives the same puzzles, in every release
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub seed: u64,
    /// How many puzzles to make [default: 1, or 20 for a suite]
    #[arg(long, value_name = "N")]
    pub count: Option<u64>,
    /// No puzzle twice
    #[arg(long)]
    pub distinct: bool,
    /// The least cost: D, or a range MIN..MAX that includes both ends, MIN.. or ..MAX
    #[arg(long, value_name = "D", value_parser = range)]
    pub distance: Option<Range>,
    /// Only puzzles in which the largest disk must move twice, although it could move directly
    #[arg(long)]
    pub detour: bool,
    /// How to write the puzzles
    #[arg(long, default_value = "jsonl")]
    pub format: PuzzleFormat,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum PuzzleFormat {
    /// A batch line for each puzzle, with its cost
    Jsonl,
    /// One exam file
    Exam,
}

/// The lowest cost, and the highest if there is one.
type Range = (BigUint, Option<BigUint>);

fn range(text: &str) -> Result<Range, String> {
    let bound = |text: &str| {
        let number = (!text.is_empty()).then(|| values::big_number(text));
        let fix = |_| "write a whole number such as 20, or a range such as 20..40".to_owned();
        number.transpose().map_err(fix)
    };
    let (least, most) = text.split_once("..").unwrap_or((text, text));
    Ok((bound(least)?.unwrap_or(1u8.into()), bound(most)?))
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

impl GenerateSettings {
    /// The puzzles, drawn as they are asked for. They keep whatever ends the partial puzzle has.
    pub fn run(
        &self,
        partial: &PartialPuzzle,
        budget: &Budget,
    ) -> Result<impl Iterator<Item = Result<Generated, Error>> + use<>, Error> {
        let (compiled, [start, goal]) = (partial.compiled()?, partial.given());
        let mut generator = Generator::new(partial.rules.clone(), compiled.disks);
        generator = generator.seed(self.seed).budget(budget.clone());
        if let Some(start) = start {
            generator = generator.start(start.state(&compiled)?);
        }
        generator = match goal {
            // A detour is defined by the largest disk's one peg in the goal.
            Some(goal) if self.detour || self.format == PuzzleFormat::Exam => {
                generator.goals(vec![goal.state(&compiled)?.into()])
            }
            Some(goal) => generator.goals(goal.goals(&compiled)?),
            None => generator,
        };
        if let Some((least, _)) = self.distance.clone() {
            generator = generator.at_least(least);
        }
        if let Some((_, Some(most))) = self.distance.clone() {
            generator = generator.at_most(most);
        }
        if self.detour {
            generator = generator.detour();
        }
        let is_distinct = self.distinct;
        Ok((0..self.count.unwrap_or(1)).map(move |index| {
            let drawn = if is_distinct {
                generator.draw_another(index)
            } else {
                generator.draw(index)
            };
            let (puzzle, cost) = drawn.map_err(explain)?;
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

/// A generator that runs out of tries has proved nothing.
pub fn explain(error: Error) -> Error {
    match error {
        Error::Stopped(Stop {
            limit: limit @ Limit::Size { .. },
            ..
        }) => Error::too_large(
            format!("no such puzzle was found, nor proved impossible: {limit}"),
            "widen --distance, or try another --seed",
        ),
        other => other,
    }
}
