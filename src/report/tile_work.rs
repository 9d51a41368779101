//! What a request would have the tile search do: the only work that can be saved, or shared by ranks.

use super::{DistanceRequest, LayersRequest, Measure, SequenceRequest};
use crate::checkpoint::{Fingerprint, Job, fingerprint};
use crate::format::outline::Outline;
use crate::puzzle::Puzzle;
use crate::search::Algorithm;
use crate::solve::Solver;

/// The tiles take fewer disks than this, so later terms cannot make a sequence another one.
const MOST_TERMS: usize = 64;

/// How much of a request is tile search.
pub enum TileWork {
    All(Job),
    /// A sequence whose last terms take another route.
    FirstTerms(Job),
    None,
}

impl TileWork {
    fn of(title: String, stages: Vec<Fingerprint>) -> Self {
        if stages.is_empty() {
            Self::None
        } else {
            Self::All(Job { title, stages })
        }
    }
}

impl DistanceRequest {
    /// The moves and the count are stages of their own, so that neither's snapshot replaces the other's.
    pub fn tile_work(&self, puzzle: &Puzzle, lists_moves: bool) -> TileWork {
        let algorithm = self.search.algorithm.0;
        let distance = stage(algorithm, Measure::Cost, puzzle);
        let moves = distance
            .filter(|_| lists_moves || self.per_disk)
            .map(|own| fingerprint(&(own, "moves")));
        let modulus = self
            .modulus
            .as_ref()
            .map(|modulus| modulus.0.to_u32_digits());
        let count = stage(algorithm, Measure::Solutions, puzzle).filter(|_| self.solutions);
        let count = count.map(|own| fingerprint(&(own, modulus)));
        let what = match (moves, count) {
            (None, None) => "the distance",
            (Some(_), None) => "the moves",
            (None, Some(_)) => "the count of solutions",
            (Some(_), Some(_)) => "the moves and the count of solutions",
        };
        let stages = [distance, moves, count].into_iter().flatten().collect();
        TileWork::of(format!("{what} for {}", puzzle.summary()), stages)
    }
}

impl LayersRequest {
    pub fn tile_work(&self, puzzle: &Puzzle) -> TileWork {
        let layers = stage(self.algorithm.0, Measure::States, puzzle);
        TileWork::of(
            format!("the layers for {}", puzzle.summary()),
            layers.into_iter().collect(),
        )
    }
}

impl SequenceRequest {
    pub fn tile_work(&self, outline: &Outline) -> TileWork {
        let Ok(outline) = Self::last_outline(outline) else {
            return TileWork::None;
        };
        let sizes = 1..=outline.disks().unwrap_or(0).min(MOST_TERMS);
        let puzzles: Vec<_> = sizes
            .map_while(|disks| self.of.puzzle(&outline.for_smallest(disks)).ok())
            .collect();
        let Some(last) = puzzles.last() else {
            return TileWork::None;
        };
        let term = |puzzle| stage(self.search.algorithm.0, self.of, puzzle);
        let title = format!("a sequence up to {}", last.summary());
        match TileWork::of(title, puzzles.iter().filter_map(term).collect()) {
            TileWork::All(job) if term(last).is_none() => TileWork::FirstTerms(job),
            work => work,
        }
    }
}

/// What identifies the tile search for this measure, if that takes one.
fn stage(algorithm: Algorithm, measure: Measure, puzzle: &Puzzle) -> Option<Fingerprint> {
    let solver = Solver::default().algorithm(algorithm);
    match measure {
        Measure::Cost => solver.distance_fingerprint(puzzle),
        Measure::Solutions => solver.count_fingerprint(puzzle),
        Measure::Radius | Measure::Width | Measure::States => solver.layers_fingerprint(puzzle),
        Measure::Diameter | Measure::DistanceSum => None,
    }
}
