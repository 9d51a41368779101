use std::fmt::Write;
use std::path::PathBuf;

use clap::Args;
use itertools::Itertools;
use num_bigint::BigUint;

use crate::cli::failure::{Done, Status};
use crate::cli::options::{HeuristicOptions, LimitOptions, MapOptions, PuzzleOptions, values};
use crate::cli::output::{self, Output};
use crate::cli::summary::tell_terminal;
use crate::commands::{
    AnalyzeReport, AnalyzeRequest, Failure, FrontEnd, expect_size, write_distances,
};
use crate::graph::StateGraph;
use crate::search::Algorithm;
use crate::search::space::Space;
use crate::text::{Amount, printable, spreadsheet_text};

const HISTOGRAM_ROWS: u64 = 20;

/// Statistics of the whole state graph
#[derive(Args)]
#[command(mut_arg("heuristic", |arg| arg.help("Test this heuristic for the goal: none, misplaced, pegs, pdb or exact; on a graph or a grid given, manhattan, euclid or octile")),
          mut_arg("weight", |arg| arg.help("Multiply the heuristic before testing it")),
          mut_arg("from", |arg| arg.hide(true)), after_help = "\
Examples:
  hanoi analyze --rules classic -n 6
  hanoi analyze --rules cyclic -n 4 --heuristic pegs --weight 2")]
pub(in crate::cli) struct AnalyzeArgs {
    /// Write one JSON object
    #[arg(long)]
    json: bool,
    /// Also write the distance of every pair to this CSV file
    #[arg(long, value_name = "FILE")]
    distances: Option<PathBuf>,
    /// Refuse a larger file of distances than this [default: 4G]
    #[arg(long, value_name = "SIZE", value_parser = values::size, requires = "distances")]
    max_output: Option<u64>,
    #[command(flatten)]
    puzzle: PuzzleOptions,
    #[command(flatten)]
    map: MapOptions,
    #[command(flatten)]
    heuristic: HeuristicOptions,
    #[command(flatten)]
    limits: LimitOptions,
}

impl AnalyzeArgs {
    pub fn run(self) -> Done {
        let front = self.limits.for_command();
        let (report, summary) = match self.map.read(&self.puzzle)? {
            Some(map) => {
                let runs = self.heuristic.run(Algorithm::AStar)?;
                let report = AnalyzeReport::of_map(&map, &runs, &front, |graph| {
                    self.write_distances(graph, spreadsheet_text, &front)
                });
                (report?, map.summary())
            }
            None => self.of_puzzle(&front)?,
        };
        if self.json {
            output::put_json(&report)?;
        } else {
            output::put(
                None,
                format_args!("{}\n\n{}", rows(&report), histogram(&report)),
            )?;
        }
        tell_terminal(&summary);
        Ok(Status::Done)
    }

    fn of_puzzle(&self, front: &dyn FrontEnd) -> Result<(AnalyzeReport, String), Failure> {
        let outline = self.puzzle.outline()?;
        let (puzzle, [_, has_goal]) = outline.any_puzzle()?;
        let search = self.heuristic.settings(Algorithm::AStar)?;
        if search.names_heuristic() && !has_goal {
            // A heuristic needs the goal that was meant, not one that merely fits.
            outline.goals(puzzle.compiled())?;
        }
        let request = AnalyzeRequest { search };
        let report = request.run(&puzzle, front, |graph| {
            self.write_distances(graph, str::to_owned, front)
        })?;
        Ok((report, puzzle.summary()))
    }

    /// Writes the table of distances if it was asked for. `cell` turns a state's name into a cell.
    fn write_distances<S: Space>(
        &self,
        graph: &StateGraph<'_, S>,
        cell: fn(&str) -> String,
        front: &dyn FrontEnd,
    ) -> Result<(), Failure> {
        let Some(path) = &self.distances else {
            return Ok(());
        };
        let mut output = Output::to(Some(path))?;
        let labels = graph.labels().iter().map(|label| cell(label)).collect_vec();
        let bytes = BigUint::from(labels.len()).pow(2) * (2 * labels[labels.len() / 2].len() + 6);
        let limit = self.max_output.or(output.limit());
        let fix = "use fewer disks or nodes";
        expect_size("the table of distances", &bytes, limit, fix.into())?;
        let written = write_distances(graph, &labels, &mut output, &front.budget());
        written.map_err(|error| output.failure(error))?;
        output.finish()
    }
}

fn rows(all: &AnalyzeReport) -> String {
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
        let overestimate = audit.overestimate.as_ref().map(|case| {
            let (state, estimate, cost) = (&case.state, case.estimate, case.cost);
            format!("no: h({state}) = {estimate}, but the goal costs {cost} from there")
        });
        let inconsistency = audit.inconsistency.as_ref().map(|case| {
            let from = format!("h({}) = {}", case.from, case.from_estimate);
            let to = format!("h({}) = {}", case.to, case.to_estimate);
            format!("no: {from}, but a move of cost {} leads to {to}", case.cost)
        });
        rows.push(("admissible", overestimate.unwrap_or("yes".into())));
        rows.push(("consistent", inconsistency.unwrap_or("yes".into())));
    }
    let row = |(name, value): (_, String)| format!("{name:17}{}", printable(&value));
    rows.into_iter().map(row).join("\n")
}

/// Bars for the number of pairs at each distance, with distances grouped if there are many.
fn histogram(report: &AnalyzeReport) -> String {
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
