//! The answers that the page shows: those of the commands, cut to what a page can hold.

use std::ops::RangeInclusive;

use itertools::Itertools;
use num_bigint::BigUint;
use serde::Serialize;

use super::link::Link;
use crate::commands::graph;
use crate::commands::solve::{SolveReport, SolveSettings};
use crate::commands::trace::TraceSettings;
use crate::graph::{GraphFormat, Inset, Picture};
use crate::hanoi::format::{Format, Listing};
use crate::hanoi::problem::{Counts, ListedMoves};
use crate::hanoi::puzzle::Move;
use crate::hanoi::solve::{Distance, Solver};
use crate::problem::{MoveList, Run, Scope};
use crate::search::budget::Budget;
use crate::search::error::Error;
use crate::search::outcome::Limit;
use crate::teach::TraceFormat;
use crate::text::Text;

/// The exam's limit. Past it the page has the cost, and no towers.
pub const MAX_SHOWN_DISKS: usize = 1000;
/// With more, a browser stalls while it draws or reads them.
const MAX_DRAWN_STATES: u64 = 7000;
/// This many states, or fewer with this many disks in all.
const MAX_TRACED: (usize, usize) = (10_000, 100_000);
/// In pixels.
const TYPE_SIZES: RangeInclusive<u8> = 12..=17;
const MAX_OUTPUT: u64 = 20_000_000;
/// How much of a solution is sent at once: this many states, or fewer with this many disks in all.
const WINDOW: (usize, usize) = (2000, 200_000);

#[derive(Serialize)]
pub struct SolutionView {
    cost: Text<BigUint>,
    length: Text<BigUint>,
    words: String,
    algorithm: &'static str,
    /// The state after the moves that were skipped, and after each of `moves`.
    states: Vec<String>,
    moves: Vec<Text<Move>>,
}

impl SolutionView {
    fn without_moves(distance: &Distance) -> Self {
        Self {
            cost: Text(distance.cost().clone()),
            length: Text(distance.length().clone()),
            words: distance.in_words(),
            algorithm: distance.algorithm().name(),
            states: Vec::new(),
            moves: Vec::new(),
        }
    }
}

/// The least cost, and a part of a solution that has it.
pub fn moves(link: &Link, after: &BigUint, budget: &Budget) -> Result<SolutionView, Error> {
    let puzzle = link.puzzle()?;
    let solver = Solver::default().budget(budget.clone());
    if puzzle.disks() > MAX_SHOWN_DISKS {
        let distance = solver.distance(&puzzle)?.into_result()?;
        return Ok(SolutionView::without_moves(&distance));
    }
    let solution = solver.solve(&puzzle)?.into_result()?;
    let mut answer = SolutionView::without_moves(solution.summary());
    if let Some(first) = solution.state_after(after, budget)? {
        let most = WINDOW.0.min(WINDOW.1 / puzzle.disks().max(1));
        let moves = solution
            .moves_after(after, budget)?
            .take(most)
            .collect_vec();
        let states = solution.states_along(first, moves.iter().copied());
        answer.states = states.map(|state| state.notation(puzzle.pegs())).collect();
        answer.moves = moves.into_iter().map(Text).collect();
    }
    Ok(answer)
}

#[derive(Serialize)]
pub struct RouteView {
    words: String,
    #[serde(flatten)]
    report: SolveReport,
}

/// The cheapest way through a graph or a grid.
pub fn route(link: &Link, budget: &Budget) -> Result<RouteView, Error> {
    let mut answer = link.problem()?.solve(&Run::default(), budget)?;
    if let Some(error) = answer.error.take() {
        return Err(error);
    }
    Ok(RouteView {
        words: answer.in_words(),
        report: SolveSettings::default().report(answer, &Counts::default(), budget),
    })
}

#[derive(Serialize)]
pub struct GraphView {
    /// Unless the graph has more than `most` states.
    picture: Option<Inset>,
    most: u64,
    /// Whether only the solution's moves are drawn.
    lacks_moves: bool,
}

pub fn graph(link: &Link, size: [f64; 2], budget: &Budget) -> Result<GraphView, Error> {
    let budget = budget.clone().max_states(MAX_DRAWN_STATES);
    let report = graph::run(
        &*link.problem()?,
        &Run::default(),
        Scope::Whole,
        GraphFormat::Svg,
        &budget,
    );
    let is_too_large = match &report {
        Err(Error::Stopped(stop)) => matches!(stop.limit, Limit::States(_)),
        _ => matches!(report, Err(Error::TooLarge { .. })),
    };
    let mut picture = if is_too_large {
        None
    } else {
        Some(report?.picture)
    };
    Ok(GraphView {
        lacks_moves: picture.as_mut().is_some_and(Picture::drop_dense_moves),
        picture: picture.map(|picture| picture.inset(size.map(|side| side.max(100.0)), TYPE_SIZES)),
        most: MAX_DRAWN_STATES,
    })
}

fn written<E>(write: impl FnOnce(&mut Vec<u8>) -> Result<(), E>) -> Result<String, E> {
    let mut bytes = Vec::new();
    write(&mut bytes)?;
    Ok(String::from_utf8(bytes).expect("the library writes UTF-8"))
}

#[derive(Serialize)]
pub struct TracePage {
    html: String,
}

pub fn trace(link: &Link, budget: &Budget) -> Result<TracePage, Error> {
    let settings = TraceSettings {
        search: link.search()?,
        title: None,
    };
    let problem = link.problem()?;
    let disks = link
        .partial()
        .and_then(|given| given.disks())
        .ok()
        .filter(|_| link.map_text().is_none())
        .unwrap_or(1)
        .max(1);
    let most = MAX_TRACED.0.min(MAX_TRACED.1 / disks);
    let report = settings.run(&*problem, &|| budget.clone().max_states(most as u64))?;
    Ok(TracePage {
        html: written(|out| report.trace.write(TraceFormat::Html, out))?,
    })
}

/// The exam's `output.txt`.
pub fn exam_output(link: &Link, budget: &Budget) -> Result<String, Error> {
    let solver = Solver::default().budget(budget.clone());
    let solution = solver.solve(&link.puzzle()?)?.into_result()?;
    let listing = Listing::new(Format::Exam);
    written(|out| ListedMoves { listing, solution }.write(out, Some(MAX_OUTPUT), budget))
}
