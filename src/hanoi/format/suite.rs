//! Where the files of an exam suite lie, and the settings that go with them.
//!
//! The layouts follow the "Italian import format" in the manual of CMS, and the `legacy` version of
//! the Kattis problem package format.

use std::path::PathBuf;

/// The folder structure that a contest system expects.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum SuiteLayout {
    #[default]
    Flat,
    Cms,
    Kattis,
}

/// The suite's rule, as a rule file.
pub(crate) const RULES_FILE: &str = "rules.json";
const TITLE: &str = "Tower of Hanoi";

impl SuiteLayout {
    pub const NAMES: &[(&str, Self)] = &[
        ("flat", Self::Flat),
        ("cms", Self::Cms),
        ("kattis", Self::Kattis),
    ];

    /// For the inputs and for the outputs: the folder, and the text before and after the number.
    pub fn patterns(self) -> [[&'static str; 3]; 2] {
        match self {
            Self::Flat => [["", "input", ".txt"], ["", "output", ".txt"]],
            Self::Cms => [["input", "input", ".txt"], ["output", "output", ".txt"]],
            Self::Kattis => [["data/secret", "", ".in"], ["data/secret", "", ".ans"]],
        }
    }

    /// The input and the output of the case with this number.
    pub fn files(self, number: &str) -> [PathBuf; 2] {
        let path = |[folder, before, after]: [&str; 3]| {
            PathBuf::from(folder).join([before, number, after].concat())
        };
        self.patterns().map(path)
    }

    /// The input and the output of the case that contestants are shown, if the layout has one.
    pub fn sample(self) -> Option<[PathBuf; 2]> {
        (self == Self::Kattis)
            .then(|| ["data/sample/01.in", "data/sample/01.ans"].map(PathBuf::from))
    }

    /// The numbers of `count` cases, as they stand in the names of the files.
    pub fn numbers(self, count: usize) -> impl Iterator<Item = String> {
        let width = count.to_string().len().max(2);
        (0..count).map(move |index| match self {
            Self::Cms => index.to_string(),
            _ => format!("{:0width$}", index + 1),
        })
    }

    /// The name and the text of the settings file, for a task in the folder with this name.
    pub fn settings(self, folder: &str, count: usize) -> Option<(&'static str, String)> {
        let is_plain = |c: char| c.is_ascii_alphanumeric() || matches!(c, '_' | '-');
        let name = Some(folder).filter(|name| !name.is_empty() && name.chars().all(is_plain));
        let cms = format!(
            "name: \"{}\"\ntitle: {TITLE}\nn_input: {count}\nscore_mode: max\ntoken_mode: disabled\n\
             time_limit: 2.0\nmemory_limit: 256\ninfile: input.txt\noutfile: output.txt\n",
            name.unwrap_or("hanoi")
        );
        // The longest output takes 4.4 MB.
        let kattis =
            format!("name: {TITLE}\nvalidator_flags: case_sensitive\nlimits:\n  output: 8\n");
        match self {
            Self::Flat => None,
            Self::Cms => Some(("task.yaml", cms)),
            Self::Kattis => Some(("problem.yaml", kattis)),
        }
    }

    /// What else the system requires, which is the examiner's own.
    pub fn still_needed(self) -> Option<&'static str> {
        match self {
            Self::Flat => None,
            Self::Cms => Some("CMS also needs your statement, as statement/statement.pdf"),
            Self::Kattis => Some(
                "Kattis also needs your problem_statement/, input_validators/ and submissions/accepted/, \
                 and a folder whose name has only a-z and 0-9",
            ),
        }
    }
}
