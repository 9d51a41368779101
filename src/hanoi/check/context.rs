//! What the steps of reading one text share.

use super::attempt::Attempt;
use super::notes::Notes;
use super::token::Lexicon;
use crate::hanoi::format::Format;
use crate::hanoi::format::listing::Template;
use crate::hanoi::puzzle::{Move, Peg};

pub(super) struct Context<'a> {
    pub start: Attempt<'a>,
    pub format: Option<Format>,
    pub template: Option<&'a Template>,
    /// The first peg's number, if the options fix it.
    pub first_peg: Option<usize>,
    pub takes_last_list: bool,
    pub lexicon: Lexicon,
    pub notes: Notes,
}

impl Context<'_> {
    /// A move in the expected wording, if there is one.
    pub fn example(&self) -> Option<String> {
        let mut example = Vec::new();
        let first_peg = self.first_peg.unwrap_or(1);
        self.template?
            .fill(Move::new(1, Peg::A, Peg::B), b"1", first_peg, &mut example);
        Some(String::from_utf8_lossy(&example).into())
    }
}
