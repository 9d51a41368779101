//! `trace`: searches recorded step by step.

use clap::Args;

use super::search::SearchSettings;
use crate::problem::{Problem, Run};
use crate::search::Algorithm;
use crate::search::budget::Budget;
use crate::search::error::Error;
use crate::teach::Trace;

#[derive(Args, Debug, Default)]
pub struct TraceSettings {
    /// The heading [default: the puzzle's size and rule]
    #[arg(long, value_name = "TEXT", help_heading = None)]
    pub title: Option<String>,
    #[command(flatten)]
    pub search: SearchSettings,
}

#[derive(Debug)]
pub struct TraceReport {
    pub trace: Trace,
    pub notes: Vec<String>,
}

impl TraceSettings {
    pub fn runs(&self) -> Result<Vec<Run>, Error> {
        let runs = self.search.runs(&[Algorithm::AStar.name()])?;
        let (asked, most) = (runs.len(), Trace::MAX_RUNS);
        if asked <= most {
            return Ok(runs);
        }
        let (what, list) = if runs.iter().any(|run| run.variant.is_some()) {
            (
                "searches",
                "the lists, as each heuristic and weight is a search",
            )
        } else {
            ("algorithms", "--algorithm")
        };
        let cause = format!("a trace shows at most {most} {what}, not {asked}");
        Err(Error::input(
            cause,
            format!("shorten {list}, or tabulate any number with `hanoi compare`"),
        ))
    }

    /// Gives each run a new budget.
    pub fn run(
        &self,
        problem: &dyn Problem,
        new_budget: &dyn Fn() -> Budget,
    ) -> Result<TraceReport, Error> {
        let runs = self.runs()?;
        let mut trace = problem.trace(&runs, new_budget)?;
        for (recording, run) in trace.runs.iter_mut().zip(&runs) {
            recording.summary.variant.clone_from(&run.variant);
        }
        let notes = problem.notes(
            trace
                .runs
                .iter()
                .filter_map(|run| run.note.clone())
                .collect(),
        );
        let title = self
            .title
            .clone()
            .unwrap_or_else(|| self.heading(problem, &runs[0], &trace));
        Ok(TraceReport {
            trace: trace.titled(title),
            notes,
        })
    }

    /// The problem, with the heuristic and the weight that all informed runs share.
    fn heading(&self, problem: &dyn Problem, first: &Run, trace: &Trace) -> String {
        let (mut parts, heuristic) = (vec![problem.summary()], &self.search.heuristic);
        if trace
            .runs
            .iter()
            .any(|run| self.search.is_informed(run.summary.algorithm))
        {
            if heuristic.names.len() <= 1 {
                let name = first
                    .heuristic
                    .clone()
                    .unwrap_or_else(|| problem.default_heuristic());
                parts.push(format!("heuristic {name}"));
            }
            if let [weight] = heuristic.weights[..] {
                parts.push(format!("weight {weight}"));
            }
        }
        parts.join(", ")
    }
}
