//! The count of a batch's answers, for its summary and its exit status.

use std::collections::BTreeMap;

use itertools::Itertools;

use crate::cli::exit::{Status, note};
use crate::commands::batch::BatchAnswer;
use crate::text::human;

#[derive(Default)]
pub(super) struct AnswerCounts {
    kinds: BTreeMap<&'static str, u64>,
    met_limit: bool,
    is_summarised: bool,
}

impl AnswerCounts {
    pub fn count(&mut self, answer: &BatchAnswer) {
        *self.kinds.entry(answer.kind).or_default() += 1;
        self.met_limit |= answer.met_limit;
    }

    /// Prints the summary, once.
    pub fn summarise(&mut self) {
        if std::mem::replace(&mut self.is_summarised, true) {
            return;
        }
        let lines = human::counted(self.kinds.values().sum::<u64>(), "line");
        let mut kinds = self.kinds.iter().map(|(kind, n)| format!("{n} {kind}"));
        let colon = if self.kinds.is_empty() { "" } else { ": " };
        note(&format!("{lines}{colon}{}", kinds.join(", ")));
    }

    pub fn status(&self) -> Status {
        match (self.kinds.contains_key("error"), self.met_limit) {
            (true, _) => Status::BadInput,
            (false, true) => Status::Limit,
            (false, false) => Status::Done,
        }
    }
}
