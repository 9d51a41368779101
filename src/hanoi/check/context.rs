//! What the steps of reading one text share.

use super::attempt::Attempt;
use super::notes::Notes;
use super::token::Lexicon;
use crate::hanoi::format::Format;
use crate::hanoi::format::listing::Template;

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
