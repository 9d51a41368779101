//! An exam suite on disk: writing one, and finding the cases of one.

use std::path::{Path, PathBuf};
use std::{fs, io};

use itertools::Itertools;

use super::failure::{note, note_on_failure};
use super::listing::list;
use super::output::{self, Output};
use super::summary::note_all;
use crate::budget::Budget;
use crate::display::{human, printable};
use crate::format::suite::SuiteLayout;
use crate::format::{Format, Listing, exam};
use crate::puzzle::Puzzle;
use crate::report::Failure;
use crate::solve::solve;

/// Writes each puzzle with its solution. Unless `replaces`, an existing file is an error.
pub(super) fn write(
    folder: &Path,
    layout: SuiteLayout,
    puzzles: &[Puzzle],
    replaces: bool,
    budget: &Budget,
) -> Result<(), Failure> {
    let files = |number: String| layout.files(&number).map(|file| folder.join(file));
    let cases = layout.numbers(puzzles.len()).map(files).collect_vec();
    let name = folder.file_name().unwrap_or_default().to_string_lossy();
    let settings = layout
        .settings(&name, puzzles.len())
        .map(|(file, text)| (folder.join(file), text));
    let mut paths = cases
        .iter()
        .flatten()
        .chain(settings.iter().map(|(path, _)| path));
    if let Some(old) = paths.find(|path| !replaces && path.symlink_metadata().is_ok()) {
        let cause = format!("{} already exists", old.display());
        return Err(Failure::usage(
            cause,
            "choose another folder, or give --force",
        ));
    }
    // A judge would take what is left of a larger suite for a part of this one.
    let mut others = self::cases(folder);
    others.retain(|old| !cases.iter().any(|[input, _]| *input == old.input));
    if let Some(first) = others.first() {
        let first = printable(&first.input.to_string_lossy());
        let count = human::counted(others.len(), "case");
        note(&format!(
            "note: {first} is left from another suite; remove the {count} from there on"
        ));
    }
    for file in cases.first().into_iter().flatten() {
        let parent = file.parent().unwrap_or(folder);
        fs::create_dir_all(parent)
            .map_err(|error| Failure::Io(format!("create {}", parent.display()), error))?;
    }
    note_on_failure(format!(
        "note: the suite in {} is incomplete",
        folder.display()
    ));
    for (puzzle, [input, moves]) in puzzles.iter().zip(&cases) {
        let (solution, moves) = (solve(puzzle).into_result()?, Output::to(Some(moves))?);
        list(&Listing::new(Format::Exam), &solution, moves, None, budget)?;
        output::put(Some(input), exam::write(puzzle))?;
    }
    if let Some((path, text)) = settings {
        output::put(Some(&path), text)?;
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
    let mut found = Vec::new();
    for (_, layout) in SuiteLayout::NAMES {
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
        if found.is_empty()
            && let Ok(entries) = fs::read_dir(folder.join(inputs))
        {
            found.extend(entries.filter_map(case));
        }
    }
    found.sort_by_key(|case| (case.number.parse::<u64>().ok(), case.number.len()));
    found
}
