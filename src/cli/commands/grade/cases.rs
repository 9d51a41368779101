//! The cases of a suite, under the rule for which it was made.

use std::fs;
use std::path::{Path, PathBuf};

use crate::cli::options::RuleOptions;
use crate::cli::{input, suite};
use crate::commands::check::CheckSettings;
use crate::commands::grade::{Case, GradeSettings};
use crate::hanoi::check::Verdict;
use crate::hanoi::format::InputFormat;
use crate::hanoi::format::spec::Spec;
use crate::hanoi::format::suite::RULES_FILE;
use crate::hanoi::puzzle::{NamedRule, Puzzle};
use crate::hanoi::solve::Solver;
use crate::search::budget::Budget;
use crate::search::error::Error;
use crate::text::field::Field;
use crate::text::printable;

/// Each case, and its input file.
pub fn read(
    folder: &Path,
    given: &RuleOptions,
    settings: &GradeSettings,
    budget: &Budget,
) -> Result<(Vec<Case>, Vec<PathBuf>), Error> {
    let (name, recorded) = (input::name(folder), folder.join(RULES_FILE));
    fs::read_dir(folder).map_err(|error| Error::reading(&name, error))?;
    let rules = if !given.is_given() && recorded.exists() {
        InputFormat::Json.read(&input::document(&recorded)?)?
    } else {
        given.spec()?
    };
    let (mut cases, mut inputs) = (Vec::new(), Vec::new());
    for files in suite::cases(folder) {
        let file = InputFormat::Exam.read(&input::document(&files.input)?)?;
        let puzzle = rules.clone().or(&file).build(1)?;
        // Under another rule, a perfect student would get nothing.
        if files.output.exists() && !is_optimal(&files.output, &puzzle, budget)? {
            let output = printable(&files.output.to_string_lossy());
            let cause = format!(
                "the suite's own {output} is no cheapest solution under rule {}",
                puzzle.rules()
            );
            return Err(Error::input(
                cause,
                fix_for_rule(&file, &files.output, budget),
            ));
        }
        cases.push(match settings.case(files.number, puzzle, budget) {
            Err(Error::Unreachable) => {
                let cause = format!("{} has no solution", input::name(&files.input));
                return Err(Error::input(cause, "give the suite's rule with --rules"));
            }
            case => case?,
        });
        inputs.push(files.input);
    }
    if cases.is_empty() {
        let cause = format!("{name} has no inputs such as input01.txt");
        return Err(Error::input(
            cause,
            "name the suite first, and then the students' folders",
        ));
    }
    Ok((cases, inputs))
}

fn is_optimal(output: &Path, puzzle: &Puzzle, budget: &Budget) -> Result<bool, Error> {
    let solver = Solver::default().budget(budget.clone());
    let checked = CheckSettings::default().run(
        puzzle,
        input::open(output)?,
        &input::name(output),
        &solver,
    )?;
    Ok(checked
        .graded
        .is_ok_and(|report| report.grade().verdict() == Verdict::Optimal))
}

fn fix_for_rule(file: &Spec, output: &Path, budget: &Budget) -> String {
    let fits = |name: &&str| {
        let puzzle = Spec::of([("rules", Field::option("", name))])
            .or(file)
            .build(1);
        puzzle.is_ok_and(|puzzle| is_optimal(output, &puzzle, budget).unwrap_or(false))
    };
    match NamedRule::ALL.iter().map(|rule| rule.names()[0]).find(fits) {
        Some(name) => {
            format!("give the suite's rule with --rules; this output fits --rules {name}")
        }
        None => "give the suite's rule with --rules, or correct the file".into(),
    }
}
