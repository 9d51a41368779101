//! `solve`: a solution's moves, and why it is cheapest.

use num_bigint::BigUint;
use num_traits::ToPrimitive;
use serde::{Deserialize, Serialize};

use super::{Counted, DistanceReport, DistanceRequest, Failure, FrontEnd, expect_size};
use crate::hanoi::format::Listing;
use crate::hanoi::puzzle::{Move, Puzzle};
use crate::hanoi::solve::{Explanation, Solution};
use crate::search::budget::{Budget, Progress};
use crate::text::{Message, Setting, Text, human, message};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct SolveRequest {
    #[serde(flatten)]
    pub distance: DistanceRequest,
    /// Moves to leave out at the beginning.
    pub skip: Text<BigUint>,
    /// The most moves to list.
    pub take: Option<u64>,
    /// The most bytes that the list of moves may take.
    pub max_output: Option<u64>,
}

#[derive(Debug, Serialize)]
pub struct SolveReport {
    #[serde(flatten)]
    pub distance: DistanceReport,
    proved_optimal: bool,
    #[serde(rename = "solution")]
    pub moves: Option<Vec<Text<Move>>>,
    #[serde(skip)]
    pub solution: Option<Solution>,
}

impl SolveRequest {
    /// The most that goes onto a screen or into one JSON object, unless raised.
    pub const SCREEN_LIMIT: u64 = 10_000_000;

    pub fn run(&self, puzzle: &Puzzle, front: &dyn FrontEnd) -> Result<SolveReport, Failure> {
        let mut report = self.run_without_moves(puzzle, front)?;
        if let Some(solution) = &report.solution {
            match self.moves(solution, front.budget()) {
                Ok(moves) => report.moves = Some(moves),
                Err(failure) => report.distance.fail(failure, front),
            }
        }
        Ok(report)
    }

    /// For a caller that streams the moves from the report's solution.
    pub fn run_without_moves(
        &self,
        puzzle: &Puzzle,
        front: &dyn FrontEnd,
    ) -> Result<SolveReport, Failure> {
        let solver = self.distance.search.solver(front);
        let (distance, solution) = self.distance.solve(puzzle, &solver, front)?;
        Ok(SolveReport {
            distance,
            proved_optimal: solution.as_ref().is_some_and(Solution::is_proved_optimal),
            moves: None,
            solution,
        })
    }

    /// The listing, cut to the moves that were asked for.
    pub fn window(&self, listing: Listing) -> Listing {
        let listing = listing.skip(self.skip.0.clone());
        self.take.into_iter().fold(listing, Listing::take)
    }

    fn moves(&self, solution: &Solution, budget: Budget) -> Result<Vec<Text<Move>>, Failure> {
        let count = self.window(Listing::default()).moves(solution);
        let what = format!("the list of {}", human::counted(count.clone(), "move"));
        let limit = self.max_output.or(Some(Self::SCREEN_LIMIT));
        expect_size(&what, &(&count * r#""1:AB","#.len()), limit, alternatives())?;
        let moves = solution.moves_after(&self.skip.0, &budget)?;
        let count = count.to_usize().unwrap_or(usize::MAX);
        // Each move is in a list that grows by doubling, and then in the output.
        let budget = budget.holding((count as u64).saturating_mul(3 * size_of::<Move>() as u64));
        let checked = |(done, step): (usize, Move)| {
            if done.is_multiple_of(1 << 16) {
                budget.check(Progress::step(done, count))?;
            }
            Ok(Text(step))
        };
        moves.take(count).enumerate().map(checked).collect()
    }
}

impl Counted for SolveReport {
    const KEYS: &str = "cost moves algorithm engine limit lower_bound upper_bound solutions per_disk \
                        mod time proved_optimal solution";

    fn kind(&self) -> &'static str {
        self.distance.kind()
    }

    fn met_limit(&self) -> bool {
        self.distance.met_limit()
    }
}

/// Refuses a listing that would be longer than `limit`, before any of it is written.
pub fn expect_listing_size(
    listing: &Listing,
    solution: &Solution,
    limit: Option<u64>,
) -> Result<(), Failure> {
    let what = format!(
        "the listing of {}",
        human::counted(listing.moves(solution), "move")
    );
    expect_size(&what, &listing.estimate(solution)?, limit, alternatives())
}

fn alternatives() -> Message {
    let words = "ask `hanoi distance` for the count, list a part with `hanoi solve ";
    message![words, Setting::Take, " 1000`"]
}

/// Tells the decomposition by largest disk, with the pegs numbered from `first_peg`.
pub fn explain(
    puzzle: &Puzzle,
    first_peg: usize,
    front: &dyn FrontEnd,
) -> Result<Explanation, Failure> {
    let explained =
        Explanation::within(puzzle, Some(first_peg), &front.budget()).map_err(|reason| {
            let fix = message![
                "leave out ",
                Setting::Explain,
                ", or watch a search with `hanoi trace`"
            ];
            Failure::usage(reason.to_string(), fix)
        })?;
    Ok(explained?)
}
