//! `analyze`: statistics of the whole state graph, and the audit of a heuristic.

use std::fmt::Write;

use itertools::Itertools;

use super::search::{HeuristicSettings, SearchSettings};
use crate::problem::{Analysis, OnTable, Problem, Scope};
use crate::search::budget::Budget;
use crate::search::error::Error;
use crate::text::{Amount, printable};

const HISTOGRAM_ROWS: u64 = 20;

pub fn run(
    problem: &dyn Problem,
    heuristic: HeuristicSettings,
    scope: Scope,
    on_table: OnTable<'_>,
    budget: &Budget,
) -> Result<Analysis, Error> {
    let search = SearchSettings {
        heuristic,
        ..SearchSettings::default()
    };
    problem.analyze(&search.one_run()?, scope, on_table, budget)
}

/// The report as a person reads it.
pub fn in_words(report: &Analysis) -> String {
    format!("{}\n\n{}", rows(report), histogram(report))
}

fn rows(all: &Analysis) -> String {
    let finite = |value: Option<Amount>| value.map_or("infinite".into(), |value| value.to_string());
    let farthest = all.farthest.iter();
    let farthest = farthest.map(|pair| format!("{} to {}, at {}", pair.from, pair.to, pair.cost));
    let mut rows = vec![
        ("states", all.states.to_string()),
        ("arcs", all.arcs.to_string()),
        ("components", all.components.to_string()),
        ("diameter", finite(all.diameter)),
        ("radius", finite(all.radius)),
        ("reachable pairs", all.reachable_pairs.to_string()),
        ("distance sum", all.distance_sum.to_string()),
        ("mean distance", format!("{:.4}", all.mean_distance)),
        ("tied pairs", all.tied_pairs.to_string()),
        ("farthest pair", farthest.collect()),
    ];
    if let Some(audit) = &all.heuristic {
        let overestimate = audit
            .overestimate
            .as_ref()
            .map(|case| format!("no: {case}"));
        let inconsistency = audit
            .inconsistency
            .as_ref()
            .map(|case| format!("no: {case}"));
        rows.push(("admissible", overestimate.unwrap_or("yes".into())));
        rows.push(("consistent", inconsistency.unwrap_or("yes".into())));
    }
    let row = |(name, value): (_, String)| format!("{name:17}{}", printable(&value));
    rows.into_iter().map(row).join("\n")
}

/// Bars for the number of pairs at each distance, with distances grouped if there are many.
fn histogram(report: &Analysis) -> String {
    let bars = &report.histogram;
    let last = bars.last().map_or(Amount::new(0, 1), |bar| bar.distance);
    // Distances count in steps of 1, or of the first decimal place that tells them all.
    let shares = (0..).map_while(|places| 10_u64.checked_pow(places));
    let mut steps = shares.map(|share| (last.unit / share).max(1));
    let is_exact = |step: &u64| bars.iter().all(|bar| bar.distance.parts % step == 0);
    let step = steps
        .find(|step| is_exact(step) || last.parts / step >= 10_000)
        .unwrap_or(1);
    let in_steps = |distance: Amount| (distance.parts + step / 2) / step;
    let shown = |steps| Amount::new(steps * step, last.unit).to_string();
    let greatest = in_steps(last);
    let width = greatest / HISTOGRAM_ROWS + 1;
    let mut sums = vec![0; (greatest / width + 1) as usize];
    for bar in bars {
        sums[(in_steps(bar.distance) / width) as usize] += bar.pairs;
    }
    let tallest = sums.iter().copied().max().unwrap_or(1);
    let name = |first: u64| match greatest.min(first + width - 1) {
        last if last == first => shown(first),
        last => format!("{}-{}", shown(first), shown(last)),
    };
    let digits = greatest.to_string().len() + usize::from(step < last.unit);
    let (left, right) = ((2 * digits + 1).max(8), tallest.to_string().len().max(5));
    let mut text = format!("{:>left$}  {:>right$}\n", "distance", "pairs");
    for (row, pairs) in (0..).zip(sums) {
        let bar = "#".repeat((40 * pairs).div_ceil(tallest) as usize);
        let line = format!("{:>left$}  {pairs:right$}  {bar}", name(row * width));
        _ = writeln!(text, "{}", line.trim_end());
    }
    text
}
