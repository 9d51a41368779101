//! The items of one list in brackets, which may be moves, a state or anything else.

use super::choose::{Candidate, Claim};
use super::context::Context;
use super::dialect::drawing::is_state;
use super::list::MoveList;
use super::locate::{Ending, Extent};
use super::statement::{StatedMove, Statement};
use crate::text::ReadError;

const FIX: &str = "write the whole list, as in [[1, 0, 1], [2, 0, 2], [1, 1, 2]]";

pub struct Array<'a> {
    context: &'a Context<'a>,
    pub list: MoveList<'a>,
    /// The first items, enough to tell a state from moves; `None` if one has letters.
    pub stacks: Option<Vec<Vec<usize>>>,
    /// Whether some item is a move between pegs of the puzzle.
    has_move: bool,
}

impl<'a> Array<'a> {
    pub fn new(context: &'a Context<'a>) -> Self {
        Self {
            context,
            list: MoveList::new(context),
            stacks: Some(Vec::new()),
            has_move: false,
        }
    }

    #[inline]
    pub fn take(&mut self, item: &Statement, text: &str, line: usize) {
        let (lexicon, previous) = (&self.context.lexicon, self.list.previous);
        if let Some(stacks) = self.stacks.as_mut().filter(|own| own.len() <= lexicon.pegs) {
            stacks.push(lexicon.numbers(text));
            self.stacks.take_if(|_| text.contains(char::is_alphabetic));
        }
        let is_alike = |new: &StatedMove| previous.is_none_or(|own| own.notation == new.notation);
        let Some(stated) = item.only_move().filter(is_alike) else {
            let cause = "an item of this list is not a move like the others";
            return self.list.refuse(ReadError::new(cause, FIX), line);
        };
        self.has_move |= stated.pegs.iter().all(|peg| peg.is_among(lexicon.pegs));
        self.list.play(&stated, line);
    }

    pub fn is_state(&self, extent: &Extent) -> bool {
        let stacks = self.stacks.as_deref().unwrap_or_default();
        let may_be = !extent.is_labelled || stacks.contains(&Vec::new());
        may_be && is_state(stacks, self.context.lexicon.pegs)
    }

    /// The list as a candidate answer, if it is a list of moves.
    pub fn end(mut self, extent: &Extent) -> Option<Candidate<'a>> {
        let (first_line, last_line) = extent.lines;
        let has_moves = self.has_move || extent.is_labelled && self.list.moves() > 0;
        let is_empty = self.stacks == Some(Vec::new()) && extent.ending != Ending::Broken;
        if !is_empty && (!has_moves || self.stacks.iter().flatten().any(Vec::is_empty)) {
            return None;
        }
        // A list that runs to the end of the text is taken as the answer.
        let is_meant = extent.is_labelled || extent.ending == Ending::CutOff;
        let is_whole = extent.ending == Ending::Closed;
        if !is_whole && is_meant && !self.list.is_legal() {
            self.list
                .notes
                .add("the list breaks off after an illegal move", last_line);
        } else if !is_whole {
            let cause = "this list of moves is cut off, or holds something that is not a move";
            self.list.refuse(ReadError::new(cause, FIX), first_line);
        }
        self.list.lines = Some(extent.lines);
        let mut candidate = Candidate::new(self.list, extent.is_quoted);
        // It may be cut off before its first move.
        if candidate.claim == Claim::Refused {
            candidate.claim = Claim::Alone;
        }
        Some(candidate)
    }
}
