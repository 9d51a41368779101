use clap::Args;
use itertools::{Itertools, chain};

use crate::cli::exit::{Done, Status, note};
use crate::cli::options::{LimitOptions, RuleOptions, TableFormat, TableOptions};
use crate::cli::output::Output;
use crate::cli::summary::tell_terminal;
use crate::commands::survey::{SurveyReport, SurveySettings};
use crate::hanoi::format::spec::Spec;
use crate::hanoi::puzzle::Peg;
use crate::text::field::Field;
use crate::text::{Table, human};

/// Every strongly connected peg graph up to relabelling, with its sequences
#[derive(Args)]
#[command(mut_arg("rules", |arg| arg.help("Show only the graph that is this rule with its pegs renamed")),
          after_help = "\
Examples:
  hanoi survey -p 4 -n 8 --format csv
  hanoi survey --rules A-C,C-B,BD,DA")]
pub(in crate::cli) struct SurveyArgs {
    #[command(flatten)]
    settings: SurveySettings,
    #[command(flatten)]
    rules: RuleOptions,
    #[command(flatten)]
    table: TableOptions,
    #[command(flatten)]
    limits: LimitOptions,
}

impl SurveyArgs {
    pub fn run(self) -> Done {
        let budget = self.limits.budget();
        let option = |pegs: u8| ("pegs", Field::option("--pegs", &pegs.to_string()));
        let spec = Spec::of(self.settings.pegs.map(option)).or(&self.rules.spec()?);
        let rules = spec.partial(1)?.rules;
        let pegs = rules.pegs();
        let own = self.rules.is_given().then_some(&rules);
        let mut output = Output::to(self.table.output.as_deref())?;
        let report = self.settings.run(own, &budget)?;
        match self.table.format().unwrap_or(TableFormat::Table) {
            TableFormat::Table => output.print(table(&report))?,
            TableFormat::Csv => output.print(csv(&report))?,
            TableFormat::Json => output.print_json(&report)?,
        }
        let count = human::counted(report.rules.len(), "peg graph");
        if let Some(limit) = report.limit {
            note(&format!(
                "note: the survey is incomplete, with {count} finished"
            ));
            return Err(limit.into());
        }
        output.finish()?;
        if let Some(place) = &report.found {
            let (number, of, own) = (place.number, place.of, Peg::all(pegs).join(""));
            let mut line = format!("{rules} is graph {number} of {of} on {pegs} pegs");
            if own != place.relabelling {
                line = format!("{line}, with its pegs {own} renamed {}", place.relabelling);
            }
            note(&line);
        } else {
            tell_terminal(&format!("{count} on {pegs} pegs"));
        }
        Ok(Status::Done)
    }
}

fn texts(items: impl IntoIterator<Item: ToString>) -> impl Iterator<Item = String> {
    items.into_iter().map(|item| item.to_string())
}

fn csv(report: &SurveyReport) -> String {
    let mut table = Table::new(chain!(
        texts(["rules", "name", "from", "to"]),
        texts(1..=report.disks)
    ));
    for rule in &report.rules {
        let heading = [&rule.rules, rule.name.unwrap_or_default()];
        for pair in &rule.sequences {
            let ends = texts([pair.from, pair.to]);
            table.push(chain!(texts(heading), ends, texts(&pair.values)).collect());
        }
    }
    table.csv()
}

/// One row for the pairs of pegs that a symmetry makes alike.
fn table(report: &SurveyReport) -> Table {
    let mut table = Table::new(chain!(
        texts(["rules", "name"]),
        texts(1..=report.disks),
        texts(["towers"])
    ));
    for rule in &report.rules {
        let mut heading = [&rule.rules, rule.name.unwrap_or_default()];
        for first in rule.sequences.iter().unique_by(|pair| pair.class) {
            let alike = rule
                .sequences
                .iter()
                .filter(|pair| pair.class == first.class);
            let ends = alike
                .map(|pair| format!("{}{}", pair.from, pair.to))
                .join(" ");
            let heading = texts(std::mem::take(&mut heading));
            table.push(chain!(heading, texts(&first.values), [ends]).collect());
        }
    }
    table
}
