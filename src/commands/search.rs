//! The settings of a search, and the runs that they ask for.

use clap::{Args, value_parser};
use itertools::{Itertools, iproduct};

use crate::hanoi::solve::Engine;
use crate::problem::Run;
use crate::search::{Algorithm, Conventions, GoalTest, Repeats, Ties};
use crate::text::{ReadError, values};

#[derive(Args, Clone, Debug, Default)]
#[command(next_help_heading = "Search")]
pub struct SearchSettings {
    #[arg(long, value_name = "NAME", default_value = "auto", value_delimiter = ',',
        value_parser = values::notation::<Engine>, help = in_words(Engine::all(), "or"))]
    pub algorithm: Vec<Engine>,
    #[command(flatten)]
    pub heuristic: HeuristicSettings,
    /// A neighbour joins the frontier only if it is new; also if it is cheaper; unless it was
    /// expanded; unless it is on its own path; or always [default: by the algorithm]
    #[arg(long, value_name = "RULE", value_parser = values::one_of(Repeats::NAMES))]
    pub repeats: Option<Repeats>,
    /// When a state is tested for being the goal [default: generated for bfs and beam, else expanded]
    #[arg(long, value_name = "WHEN", value_parser = values::one_of(GoalTest::NAMES))]
    pub goal_test: Option<GoalTest>,
    /// Which of the tied states goes first [default: estimate for astar, else oldest]
    #[arg(long, value_name = "ORDER", value_parser = values::one_of(Ties::NAMES))]
    pub ties: Option<Ties>,
    /// The most moves that dls makes
    #[arg(long, value_name = "K")]
    pub depth_limit: Option<u32>,
    /// The states that beam keeps in each layer
    #[arg(long, value_name = "K", value_parser = value_parser!(u32).range(1..))]
    pub beam_width: Option<u32>,
}

#[derive(Args, Clone, Debug, Default)]
#[command(next_help_heading = "Search")]
pub struct HeuristicSettings {
    /// For an informed search: none, misplaced, pegs, pdb, pdb:6+6 or exact
    /// [default: pegs]. On a graph or a grid: none, given, manhattan, euclid or octile
    #[arg(
        id = "heuristic",
        long = "heuristic",
        value_name = "H",
        value_delimiter = ','
    )]
    pub names: Vec<String>,
    /// Multiply the heuristic; above 1 the result is not proved cheapest [default: 1]
    #[arg(id = "weight", long = "weight", value_name = "W", value_delimiter = ',', value_parser = values::weight)]
    pub weights: Vec<f64>,
}

/// A list of algorithms, as in `bfs, dfs or astar`.
pub fn in_words(engines: impl Iterator<Item = Engine>, last_joint: &str) -> String {
    let names = engines.map(Engine::name).join(", ");
    match names.rsplit_once(", ") {
        Some((others, last)) => format!("{others} {last_joint} {last}"),
        None => names,
    }
}

impl SearchSettings {
    /// The run of a command that takes only one.
    pub fn one_run(&self) -> Result<Run, ReadError> {
        let HeuristicSettings { names, weights } = &self.heuristic;
        if self.algorithm.len().max(names.len()).max(weights.len()) > 1 {
            let cause = "this command takes one algorithm, one heuristic and one weight";
            return Err(ReadError::new(
                cause,
                "run several with `hanoi compare` or `hanoi trace`",
            ));
        }
        Ok(self.runs(&[Engine::Auto.name()])?.remove(0))
    }

    /// The runs of the algorithms that were asked for, or else of the `usual` ones. An informed one
    /// runs once for each heuristic and weight.
    pub fn runs(&self, usual: &[&'static str]) -> Result<Vec<Run>, ReadError> {
        let asked = self
            .algorithm
            .iter()
            .map(|engine| engine.name())
            .collect_vec();
        let names = or_none(
            self.heuristic
                .names
                .iter()
                .map(|name| name.trim().to_lowercase())
                .unique(),
        );
        let weights = or_none(
            self.heuristic
                .weights
                .iter()
                .copied()
                .unique_by(|weight| weight.to_bits()),
        );
        let mut runs = Vec::new();
        for &algorithm in if asked.is_empty() { usual } else { &asked } {
            self.expect_number(algorithm)?;
            let is_informed = self.is_informed(algorithm);
            let variants = if is_informed { usize::MAX } else { 1 };
            for (name, &weight) in iproduct!(&names, &weights).take(variants) {
                let times = weight
                    .filter(|_| weights.len() > 1)
                    .map(|weight| format!("x{weight}"));
                let variant = name
                    .iter()
                    .filter(|_| names.len() > 1)
                    .chain(&times)
                    .join(" ");
                runs.push(Run {
                    algorithm,
                    heuristic: name.clone(),
                    weight,
                    conventions: self.conventions(),
                    variant: Some(variant).filter(|variant| is_informed && !variant.is_empty()),
                });
            }
        }
        Ok(runs)
    }

    fn conventions(&self) -> Conventions {
        let Self {
            repeats,
            goal_test,
            ties,
            depth_limit,
            beam_width,
            ..
        } = *self;
        Conventions {
            repeats,
            goal_test,
            ties,
            depth_limit,
            beam_width,
        }
    }

    /// Whether the runs of the algorithm with this name use the heuristic.
    pub fn is_informed(&self, name: &str) -> bool {
        let search = Algorithm::named(name).filter(|&own| own != Algorithm::Auto);
        search.is_some_and(|own| own.uses_heuristic(self.ties))
    }

    fn expect_number(&self, name: &str) -> Result<(), ReadError> {
        let (what, option) = match Algorithm::named(name) {
            Some(Algorithm::Dls) if self.depth_limit.is_none() => ("depth limit", "--depth-limit"),
            Some(Algorithm::Beam) if self.beam_width.is_none() => ("width", "--beam-width"),
            _ => return Ok(()),
        };
        Err(ReadError::new(
            format!("{name} needs a {what}"),
            format!("give {option}"),
        ))
    }

    /// Refuses a convention that none of the algorithms can follow, and gives a note for each setting
    /// that will have no effect.
    pub fn check(&self, auto_is_search: bool) -> Result<Vec<String>, ReadError> {
        let as_search = |&engine: &Engine| match engine {
            Engine::Auto if auto_is_search => Algorithm::AStar.into(),
            _ => engine,
        };
        let engines = self.algorithm.iter().map(as_search).collect_vec();
        // With no algorithm named, all of them run.
        let any = |test: fn(Algorithm) -> bool| {
            engines.is_empty() || engines.iter().filter_map(|own| own.search()).any(test)
        };
        let has_one_way = any(|own| own != Algorithm::Bidirectional);
        let options = [
            ("--repeats", self.repeats.is_some() && !has_one_way, "bfs"),
            (
                "--goal-test",
                self.goal_test.is_some() && !has_one_way,
                "bfs",
            ),
            (
                "--depth-limit",
                self.depth_limit.is_some() && !any(|own| own == Algorithm::Dls),
                "dls",
            ),
            (
                "--beam-width",
                self.beam_width.is_some() && !any(|own| own == Algorithm::Beam),
                "beam",
            ),
        ];
        if let Some((option, _, example)) = options.into_iter().find(|own| own.1) {
            let cause = format!(
                "{option} does not apply to {}",
                self.algorithm.iter().join(" or ")
            );
            return Err(ReadError::new(
                cause,
                format!("give --algorithm {example}, or leave it out"),
            ));
        }
        let mut notes = Vec::new();
        if any(|own| own == Algorithm::Bidirectional)
            && (self.repeats.is_some() || self.goal_test.is_some())
        {
            notes.push("bidirectional keeps its own rules for repeats and for the goal".into());
        }
        let is_unused =
            |all: &[Engine]| !all.is_empty() && !all.iter().any(|own| self.is_informed(own.name()));
        // `auto` may follow a heuristic, but never a weight.
        let HeuristicSettings { names, weights } = &self.heuristic;
        if !names.is_empty() && is_unused(&engines)
            || !weights.is_empty() && is_unused(&self.algorithm)
        {
            let informed =
                Engine::all().filter(|own| own.search().is_some_and(Algorithm::is_informed));
            notes.push(format!(
                "--heuristic and --weight guide only {}",
                in_words(informed, "and")
            ));
        }
        Ok(notes)
    }
}

/// The items, or one `None` if there are none.
fn or_none<T>(items: impl Iterator<Item = T>) -> Vec<Option<T>> {
    items.map(Some).pad_using(1, |_| None).collect()
}
