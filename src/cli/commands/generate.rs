use std::path::{Path, PathBuf};

use clap::Args;

use crate::cli::exit::{Done, Status, note};
use crate::cli::options::{LimitOptions, PuzzleOptions};
use crate::cli::output::Output;
use crate::cli::suite;
use crate::commands::generate::{GenerateSettings, PuzzleFormat, explain};
use crate::hanoi::format::suite::SuiteLayout;
use crate::hanoi::generate;
use crate::hanoi::puzzle::{NamedRule, RulePart, Rules};
use crate::search::error::Error;
use crate::text::values;

/// Make puzzles from a seed
#[derive(Args)]
#[command(
    after_help = "\
Examples:
  hanoi generate --rules classic -n 8 --distance 20..40 --count 5 --seed 1
  hanoi generate --exam-suite suite
  hanoi generate --exam-suite task --layout cms --rules cyclic --count 10",
    mut_arg("from", |arg| arg.help("The start of every puzzle: a word (BAA, smallest disk first), \
        a tower (C), stacks ('3 2|1|') or @FILE [default: random]")),
    mut_arg("to", |arg| arg.help("The goal of every puzzle, written like the start [default: random]")),
    mut_arg("first_peg", |arg| arg.help("The first peg's number in --from and --to [default: 1]"))
)]
pub(in crate::cli) struct GenerateArgs {
    #[command(flatten)]
    settings: GenerateSettings,
    /// Write to this file, which appears whole or not at all
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Write exam inputs with their outputs into this folder; each has one cheapest solution
    #[arg(long, value_name = "DIR", conflicts_with_all = [
        "distance", "detour", "format", "output", "file", "disks", "pegs", "from", "to",
        "stacking", "capacity", "first_peg", "disk_size", "disk_colour", "flip_disks", "allow_if",
        "move_cost",
    ])]
    exam_suite: Option<PathBuf>,
    /// Lay the suite out for this contest system [default: flat]
    #[arg(long, requires = "exam_suite", value_parser = values::one_of(SuiteLayout::NAMES))]
    layout: Option<SuiteLayout>,
    /// Let --exam-suite replace the suite in its folder, and remove the cases that are left over
    #[arg(long, requires = "exam_suite")]
    force: bool,
    #[command(flatten)]
    puzzle: PuzzleOptions,
    #[command(flatten)]
    limits: LimitOptions,
}

impl GenerateArgs {
    pub fn run(self) -> Done {
        if let Some(folder) = &self.exam_suite {
            return self.write_suite(folder);
        }
        if self.force || self.layout.is_some() {
            let option = if self.force { "--force" } else { "--layout" };
            return Err(Error::input(
                format!("{option} is for --exam-suite"),
                "leave it out",
            ));
        }
        let budget = self.limits.budget();
        let partial = self.puzzle.partial()?;
        let puzzles = self.settings.run(&partial, &budget)?;
        if self.settings.format == PuzzleFormat::Exam {
            self.expect_exam(&partial.rules)?;
        }
        let mut output = Output::to(self.output.as_deref())?;
        output.expect_stream();
        for generated in puzzles {
            match self.settings.format {
                PuzzleFormat::Jsonl => output.print_json(&generated?)?,
                PuzzleFormat::Exam => output.print(generated?.exam_file())?,
            }
        }
        output.finish()?;
        Ok(Status::Done)
    }

    fn expect_exam(&self, rules: &Rules) -> Result<(), Error> {
        if self.settings.count.is_some_and(|count| count != 1) {
            let fix = "leave out --count, or write many with --exam-suite DIR";
            return Err(Error::input("an exam file holds one puzzle", fix));
        }
        let may_reorder = rules.flips_disks() || rules.expression(RulePart::DiskSize).is_some();
        if rules.pegs() != 3 || !rules.stacking().is_ordinary() || may_reorder {
            let cause = "an exam file holds three pegs with ordinary disks and stacking";
            return Err(Error::input(cause, "leave out --format exam"));
        }
        if Rules::named(NamedRule::Linear, 3).as_ref() != Ok(rules) {
            note("note: an exam file names no rule, so give the same one when you solve it");
        }
        Ok(())
    }

    fn write_suite(&self, folder: &Path) -> Done {
        const MAX_COUNT: u64 = 999;
        let budget = self.limits.budget();
        let (rules, count) = (
            self.puzzle.partial()?.rules,
            self.settings.count.unwrap_or(20),
        );
        if !(1..=MAX_COUNT).contains(&count) {
            let cause = format!("a suite has 1 to {MAX_COUNT} puzzles, not {count}");
            return Err(Error::input(cause, "change --count"));
        }
        if rules.pegs() != 3
            || !rules.stacking().is_ordinary()
            || rules.capacity().is_some()
            || !rules.is_plain()
        {
            let cause = "the rule of a suite has three pegs, and only arcs, costs and disk rules";
            return Err(Error::input(cause, "change --rules"));
        }
        let puzzles = generate::suite(&rules, count as usize, self.settings.seed, &budget)
            .map_err(explain)?;
        let layout = self.layout.unwrap_or_default();
        suite::write(folder, layout, &puzzles, self.force, &budget)?;
        Ok(Status::Done)
    }
}
