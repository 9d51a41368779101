//! What a request would have the tile search do: the only work that can be saved, or shared by ranks.

use super::{DistanceRequest, Failure, LayersRequest, Measure, SequenceRequest};
use crate::hanoi::format::outline::Outline;
use crate::hanoi::puzzle::Puzzle;
use crate::hanoi::solve::Solver;
use crate::search::Algorithm;
use crate::search::budget::Budget;
use crate::search::checkpoint::{Fingerprint, Job, fingerprint};
use crate::search::outcome::{Limit, Outcome};
use crate::text::{Message, Setting, message};

/// The tiles take fewer disks than this, so later terms cannot make a sequence another one.
const MOST_TERMS: usize = 64;

/// The tile searches of a request, if it has any.
///
/// Given a `trial` budget, every other search is tried within it, and refused if it does not end:
/// a checkpoint would lose its work.
pub type TileWork = Result<Option<Job>, Failure>;

fn job(title: String, stages: Vec<Fingerprint>) -> Option<Job> {
    (!stages.is_empty()).then_some(Job { title, stages })
}

impl DistanceRequest {
    /// The moves and the count are stages of their own, so that neither's snapshot replaces the other's.
    pub fn tile_work(
        &self,
        puzzle: &Puzzle,
        lists_moves: bool,
        trial: Option<&Budget>,
    ) -> TileWork {
        let stages = Stages {
            solver: self.search.solver(&Budget::default()),
            trial,
        };
        let distance = stages.of(Measure::Cost, puzzle)?;
        let moves = distance
            .filter(|_| lists_moves || self.per_disk)
            .map(|own| fingerprint(&(own, "moves")));
        let mut count = None;
        if self.solutions {
            let modulus = self.modulus.as_ref().map(|own| own.0.to_u32_digits());
            let stage = stages.of(Measure::Solutions, puzzle)?;
            count = stage.map(|own| fingerprint(&(own, modulus)));
        }
        let what = match (moves, count) {
            (None, None) => "the distance",
            (Some(_), None) => "the moves",
            (None, Some(_)) => "the count of solutions",
            (Some(_), Some(_)) => "the moves and the count of solutions",
        };
        let stages = [distance, moves, count].into_iter().flatten().collect();
        Ok(job(format!("{what} for {}", puzzle.summary()), stages))
    }
}

impl LayersRequest {
    pub fn tile_work(&self, puzzle: &Puzzle, trial: Option<&Budget>) -> TileWork {
        let solver = Solver::default().algorithm(self.algorithm.0);
        let layers = Stages { solver, trial }.of(Measure::States, puzzle)?;
        let title = format!("the layers for {}", puzzle.summary());
        Ok(job(title, layers.into_iter().collect()))
    }
}

impl SequenceRequest {
    pub fn tile_work(&self, outline: &Outline, trial: Option<&Budget>) -> TileWork {
        let outline = Self::last_outline(outline)?;
        let solver = self.search.solver(&Budget::default());
        let (stages, mut saved, mut title) = (Stages { solver, trial }, Vec::new(), String::new());
        for disks in 1..=outline.disks()?.min(MOST_TERMS) {
            let puzzle = self.of.puzzle(&outline.for_smallest(disks))?;
            match stages.of(self.of, &puzzle) {
                Ok(stage) => saved.extend(stage),
                Err(_) if !saved.is_empty() => {
                    let cause = format!("a checkpoint cannot save the search for {disks} disks");
                    let fix = message!["give ", Setting::Disks, format!(" {}", disks - 1)];
                    return Err(Failure::usage(cause, fix));
                }
                Err(failure) => return Err(failure),
            }
            title = format!("a sequence up to {}", puzzle.summary());
        }
        Ok(job(title, saved))
    }
}

struct Stages<'a> {
    solver: Solver,
    trial: Option<&'a Budget>,
}

impl Stages<'_> {
    /// What identifies the tile search for this measure, if that takes one.
    fn of(&self, measure: Measure, puzzle: &Puzzle) -> Result<Option<Fingerprint>, Failure> {
        let stage = fingerprint_of(&self.solver, measure, puzzle);
        if let (None, Some(trial)) = (stage, self.trial)
            && !self.ends_within(trial, measure, puzzle)?
        {
            let cause = format!(
                "a checkpoint cannot save the search for {}",
                puzzle.summary()
            );
            return Err(Failure::usage(cause, fix_for_unsaved(measure, puzzle)));
        }
        Ok(stage)
    }

    fn ends_within(
        &self,
        trial: &Budget,
        measure: Measure,
        puzzle: &Puzzle,
    ) -> Result<bool, Failure> {
        let solver = self.solver.clone().budget(trial.clone());
        let is_planned = matches!(
            solver.route(puzzle),
            Ok(Algorithm::Structural | Algorithm::FrameStewart)
        );
        let outcome = match measure {
            Measure::Cost if is_planned => return Ok(true),
            Measure::Solutions if is_planned && puzzle.is_decomposable() => return Ok(true),
            // `solve` also takes the algorithms that prove no distance.
            Measure::Cost => solver.solve(puzzle)?.map(drop),
            _ => measure.take(puzzle, &solver)?.map(drop),
        };
        match outcome {
            Outcome::Stopped(stop) if stop.limit == Limit::Interrupted => Err(stop.limit.into()),
            Outcome::Stopped(stop) => Ok(matches!(stop.limit, Limit::Size { .. })),
            _ => Ok(true),
        }
    }
}

fn fingerprint_of(solver: &Solver, measure: Measure, puzzle: &Puzzle) -> Option<Fingerprint> {
    match measure {
        Measure::Cost => solver.distance_fingerprint(puzzle),
        Measure::Solutions => solver.count_fingerprint(puzzle),
        Measure::Radius | Measure::Width | Measure::States => solver.layers_fingerprint(puzzle),
        Measure::Diameter | Measure::DistanceSum => None,
    }
}

fn fix_for_unsaved(measure: Measure, puzzle: &Puzzle) -> Message {
    let by_tiles = Solver::default().algorithm(Algorithm::Tiles);
    if fingerprint_of(&by_tiles, measure, puzzle).is_some() {
        return message![
            "give ",
            Setting::Algorithm,
            " tiles, whose search can be saved"
        ];
    }
    let only = "; only the tile search can be saved, which takes four to eight pegs, ordinary disks \
                and stacking, and one goal state";
    message!["leave out ", Setting::Checkpoint, only]
}
