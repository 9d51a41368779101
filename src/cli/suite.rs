//! An exam suite on disk: writing one, and finding the cases of one.

use std::path::{Path, PathBuf};
use std::{fs, io};

use itertools::Itertools;

use super::exit::{note, note_on_failure};
use super::output::{self, Output};
use super::summary::note_all;
use crate::hanoi::format::json::PuzzleKeys;
use crate::hanoi::format::suite::{RULES_FILE, SuiteLayout};
use crate::hanoi::format::{Format, Listing, exam};
use crate::hanoi::problem::ListedMoves;
use crate::hanoi::puzzle::Puzzle;
use crate::hanoi::solve::solve;
use crate::search::budget::Budget;
use crate::search::error::Error;
use crate::text::{human, printable};

/// Writes each puzzle with its solution. Unless `replaces`, a file of another suite is an error.
pub(super) fn write(
    folder: &Path,
    layout: SuiteLayout,
    puzzles: &[Puzzle],
    replaces: bool,
    budget: &Budget,
) -> Result<(), Error> {
    let names = layout
        .numbers(puzzles.len())
        .map(|number| layout.files(&number));
    let sample = puzzles
        .iter()
        .find(|own| own.disks() > 2)
        .or(puzzles.first());
    let cases = names.zip(puzzles).chain(layout.sample().zip(sample));
    let cases = cases
        .map(|(files, puzzle)| (files.map(|file| folder.join(file)), puzzle))
        .collect_vec();
    let name = folder.file_name().unwrap_or_default().to_string_lossy();
    let rules = (RULES_FILE, PuzzleKeys::of(&puzzles[0]).rule_file());
    let others = [rules]
        .into_iter()
        .chain(layout.settings(&name, puzzles.len()));
    let others = others
        .map(|(file, text)| (folder.join(file), text))
        .collect_vec();
    let paths = cases
        .iter()
        .flat_map(|own| &own.0)
        .chain(others.iter().map(|own| &own.0))
        .collect_vec();
    // A judge would take what is left of a larger suite for a part of this one.
    let old_cases = SuiteLayout::NAMES
        .iter()
        .flat_map(|&(_, old)| cases_in(folder, old));
    let leftovers = old_cases
        .flat_map(|old| [old.input, old.output])
        .filter(|old| !paths.contains(&old))
        .collect_vec();
    let exists = |path: &&PathBuf| path.symlink_metadata().is_ok();
    if let Some(old) = paths
        .iter()
        .copied()
        .chain(&leftovers)
        .find(exists)
        .filter(|_| !replaces)
    {
        let cause = printable(&format!("{} already exists", old.display()));
        return Err(Error::input(
            cause,
            "choose another folder, or give --force",
        ));
    }
    for parent in paths.iter().filter_map(|path| path.parent()).unique() {
        fs::create_dir_all(parent)
            .map_err(|error| Error::Io(format!("create {}", parent.display()), error))?;
    }
    note_on_failure(format!(
        "note: the suite in {} is incomplete",
        folder.display()
    ));
    for ([input, moves], puzzle) in &cases {
        let (solution, moves) = (solve(puzzle).into_result()?, Output::to(Some(moves))?);
        let listing = Listing::new(Format::Exam);
        moves.list(&ListedMoves { listing, solution }, None, budget)?;
        output::put(Some(input), exam::write(puzzle))?;
    }
    for (path, text) in &others {
        output::put(Some(path), text)?;
    }
    for old in leftovers.iter().filter(exists) {
        fs::remove_file(old)
            .map_err(|error| Error::Io(format!("remove {}", old.display()), error))?;
    }
    let inputs = human::counted(puzzles.len(), "input");
    let outputs = if puzzles.len() == 1 {
        "its output"
    } else {
        "their outputs"
    };
    note(&format!(
        "wrote {inputs} and {outputs} to {}",
        folder.display()
    ));
    note_all(layout.still_needed());
    Ok(())
}

pub(super) struct CaseFiles {
    pub number: String,
    pub input: PathBuf,
    /// The suite's own output, which need not exist.
    pub output: PathBuf,
}

/// The cases in a folder, in order, under the first layout that has any.
pub(super) fn cases(folder: &Path) -> Vec<CaseFiles> {
    let mut by_layout = SuiteLayout::NAMES
        .iter()
        .map(|&(_, layout)| cases_in(folder, layout));
    by_layout
        .find(|cases| !cases.is_empty())
        .unwrap_or_default()
}

fn cases_in(folder: &Path, layout: SuiteLayout) -> Vec<CaseFiles> {
    let [inputs, before, after] = layout.patterns()[0];
    let case = |entry: io::Result<fs::DirEntry>| {
        let name = entry.ok()?.file_name().into_string().ok()?;
        let number = name.strip_prefix(before)?.strip_suffix(after)?.to_owned();
        number.parse::<u64>().ok()?;
        let [input, output] = layout.files(&number).map(|file| folder.join(file));
        Some(CaseFiles {
            number,
            input,
            output,
        })
    };
    let found = fs::read_dir(folder.join(inputs))
        .into_iter()
        .flatten()
        .filter_map(case);
    found
        .sorted_unstable_by_key(|case| (case.number.parse::<u64>().ok(), case.number.len()))
        .collect()
}
