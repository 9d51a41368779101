//! A student's folder, and the answers that are saved in it.

use std::path::{self, Path, PathBuf};
use std::{fs, io};

use itertools::Itertools;

use crate::cli::input;
use crate::commands::grade::{Case, Fault, Submission};
use crate::commands::mark_sheet::CaseResult;
use crate::search::error::Error;
use crate::text::printable;

pub struct Folder {
    /// As it was given.
    name: String,
    /// Absolute.
    pub path: PathBuf,
    /// For each case, the files that may be its answer.
    answers: Vec<Vec<String>>,
}

impl Folder {
    pub fn open(path: &Path, cases: &[Case]) -> Result<Self, Error> {
        let name = printable(&path.components().as_path().to_string_lossy());
        if !path.is_dir() {
            let fault = if path.exists() {
                "is no folder"
            } else {
                "does not exist"
            };
            let fix = "name one folder for each student; `class/*/` leaves out the files";
            return Err(Error::input(format!("{name} {fault}"), fix));
        }
        let listed = names_in(path).and_then(|files| Ok((files, path::absolute(path)?)));
        let (files, path) = listed.map_err(|error| Error::reading(&name, error))?;
        let answers = |case: &Case| {
            if files.contains(&case.name()) {
                return vec![case.name()];
            }
            // A suite may have the cases 1 and 01.
            let is_own = |file: &&String| {
                number(file) == number(&case.name())
                    && cases.iter().all(|other| other.name() != **file)
            };
            files
                .iter()
                .filter(is_own)
                .cloned()
                .sorted_unstable()
                .collect()
        };
        let answers = cases.iter().map(answers).collect();
        Ok(Self {
            name,
            path,
            answers,
        })
    }

    /// Refuses a folder without any answer, since a mark of 0 would more likely be the examiner's slip.
    pub fn expect_answers(&self, cases: &[Case], suite: &Path) -> Result<(), Error> {
        if self.has_answers() {
            return Ok(());
        }
        let (name, inside) = (&self.name, names_in(&self.path).unwrap_or_default());
        let has_answers = |inner: &&String| {
            let path = self.path.join(inner);
            let is_suite = same_file::is_same_file(&path, suite).unwrap_or(false);
            !is_suite && Self::open(&path, cases).is_ok_and(|own| own.has_answers())
        };
        let fix = match inside.iter().sorted_unstable().find(has_answers) {
            Some(inner) => format!(
                "they are one folder deeper, as in {name}/{}; give {name}/*",
                printable(inner)
            ),
            None => "leave the folder out, or have its program run with --run".into(),
        };
        Err(Error::input(
            format!("{name} has no answers such as {}", cases[0].name()),
            fix,
        ))
    }

    fn has_answers(&self) -> bool {
        self.answers.iter().any(|files| !files.is_empty())
    }

    pub fn answer(&self, case: usize) -> Submission {
        let text = match &self.answers[case][..] {
            [] => Err(Fault::new(CaseResult::Missing, "the file is missing")),
            [file] => open(&self.path.join(file)),
            files => {
                let doubt = format!("{} may each be the answer", files.join(" and "));
                Err(Fault::new(CaseResult::Unreadable, printable(&doubt)))
            }
        };
        Submission { text, time: None }
    }
}

fn names_in(folder: &Path) -> io::Result<Vec<String>> {
    let name = |entry: fs::DirEntry| entry.file_name().to_string_lossy().into_owned();
    fs::read_dir(folder)?.map_ok(name).collect()
}

/// The case that a file such as `Output_7.txt` is for. An editor may add a second ending.
fn number(file: &str) -> Option<u64> {
    let name = file.to_lowercase();
    let digits = name.strip_prefix("output")?.trim_end_matches(".txt");
    digits.trim_start_matches(['_', '-', ' ']).parse().ok()
}

/// An answer with its size. A pipe or a device might never end, so it is refused.
pub fn open(path: &Path) -> Result<(u64, Box<dyn io::Read + Send>), Fault> {
    let unreadable = |cause: String| Fault::new(CaseResult::Unreadable, cause);
    let about = fs::metadata(path).map_err(|error| unreadable(error.to_string()))?;
    if !about.is_file() {
        return Err(unreadable("this is no plain file".into()));
    }
    let text = input::open(path).map_err(|failure| unreadable(failure.cause()))?;
    Ok((about.len(), text))
}
