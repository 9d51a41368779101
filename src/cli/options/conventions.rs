//! A course's conventions for a search.

use clap::{Args, value_parser};

use super::values;
use crate::cli::failure::note;
use crate::commands::Failure;
use crate::search::{Algorithm, Conventions, GoalTest, Repeats, Ties};

#[derive(Args)]
#[command(next_help_heading = "Search")]
pub(super) struct ConventionOptions {
    /// A neighbour joins the frontier only if it is new; also if it is cheaper; unless it was
    /// expanded; unless it is on its own path; or always [default: by the algorithm]
    #[arg(long, value_name = "RULE", value_parser = values::one_of(Repeats::NAMES))]
    repeats: Option<Repeats>,
    /// When a state is tested for being the goal [default: generated for bfs and beam, else expanded]
    #[arg(long, value_name = "WHEN", value_parser = values::one_of(GoalTest::NAMES))]
    goal_test: Option<GoalTest>,
    /// Which of the tied states goes first [default: estimate for astar, else oldest]
    #[arg(long, value_name = "ORDER", value_parser = values::one_of(Ties::NAMES))]
    ties: Option<Ties>,
    /// The most moves that dls makes
    #[arg(long, value_name = "K")]
    depth_limit: Option<u32>,
    /// The states that beam keeps in each layer
    #[arg(long, value_name = "K", value_parser = value_parser!(u32).range(1..))]
    beam_width: Option<u32>,
}

impl ConventionOptions {
    /// Refuses an option that none of these algorithms can follow. An empty list stands for all.
    pub fn for_each_of(&self, algorithms: &[Algorithm]) -> Result<Conventions, Failure> {
        let is_one_way: fn(Algorithm) -> bool =
            |own| own.is_search() && own != Algorithm::Bidirectional;
        let options = [
            ("--repeats", self.repeats.is_some(), is_one_way, "bfs"),
            ("--goal-test", self.goal_test.is_some(), is_one_way, "bfs"),
            (
                "--depth-limit",
                self.depth_limit.is_some(),
                |own| own == Algorithm::Dls,
                "dls",
            ),
            (
                "--beam-width",
                self.beam_width.is_some(),
                |own| own == Algorithm::Beam,
                "beam",
            ),
        ];
        for (option, is_given, applies, example) in options {
            if is_given && !algorithms.is_empty() && !algorithms.iter().copied().any(applies) {
                let cause = format!(
                    "{option} does not apply to {}",
                    itertools::join(algorithms, " or ")
                );
                return Err(Failure::usage(
                    cause,
                    format!("give --algorithm {example}, or leave it out"),
                ));
            }
        }
        let has_two_ends = algorithms.is_empty() || algorithms.contains(&Algorithm::Bidirectional);
        if has_two_ends && (self.repeats.is_some() || self.goal_test.is_some()) {
            note("note: bidirectional keeps its own rules for repeats and for the goal");
        }
        Ok(Conventions {
            repeats: self.repeats,
            goal_test: self.goal_test,
            ties: self.ties,
            depth_limit: self.depth_limit,
            beam_width: self.beam_width,
        })
    }
}
