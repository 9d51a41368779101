//! `graph`: a picture of the whole state graph, with the solution marked.

use crate::graph::{GraphFormat, Picture};
use crate::problem::{Drawing, MaxStates, Problem, Run, Scope};
use crate::search::budget::Budget;
use crate::search::error::Error;
use crate::search::outcome::Limit;

/// Nine disks on three pegs or seven on four. Finer detail than that is lost on any screen.
const DRAWN: MaxStates = (20_000, "states in a drawing");

#[derive(Debug)]
pub struct GraphReport {
    pub title: String,
    pub notes: Vec<String>,
    pub picture: Picture,
}

pub fn run(
    problem: &dyn Problem,
    run: &Run,
    scope: Scope,
    format: GraphFormat,
    budget: &Budget,
) -> Result<GraphReport, Error> {
    let Drawing { picture, answer } = match problem.draw(
        run,
        scope,
        (format == GraphFormat::Svg).then_some(DRAWN),
        budget,
    ) {
        Err(Error::Stopped(stop)) if matches!(stop.limit, Limit::Size { what, .. } if what == DRAWN.1) =>
        {
            return Err(Error::too_large(
                stop.to_string(),
                "--format dot and graphml take more",
            ));
        }
        drawing => drawing?,
    };
    let (mut title, mut notes) = (problem.summary(), Vec::new());
    if let Some(answer) = answer {
        title = format!("{title}: {}", answer.in_words());
        notes = match answer.error {
            None => answer.notes,
            Some(Error::Unreachable) => {
                vec!["the goal is unreachable, so no solution is marked".into()]
            }
            Some(error) => return Err(error),
        };
    }
    Ok(GraphReport {
        picture: picture.titled(&title),
        title,
        notes,
    })
}
