//! The third step of reading: which list counts.
//!
//! A list marked as the answer is chosen. Otherwise the candidates are the standalone lists that
//! are not part of another, or failing those, the lists inside sentences. If they would get
//! different verdicts, the text is unreadable.
//!
//! A part is a list whose moves stand in a row in a longer one, or a short excerpt that does not begin at
//! the start. A list after `Answer:` is no part of an earlier one.

use itertools::Itertools;

use super::context::Context;
use super::list::MoveList;
use crate::text::ReadError;

/// Past this many lists, only the longest of each kind are kept.
const MAX_LISTS: usize = 32;
/// A list is announced by "final answer" at most this many lines before it.
const MAX_ANNOUNCEMENT: usize = 4;

/// How likely a list is to be the answer, weakest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Claim {
    Nothing,
    /// It has no moves.
    Empty,
    /// It has no moves, and an error that says why.
    Refused,
    Quoted,
    Alone,
    Marked,
}

pub struct Candidate<'a> {
    pub list: MoveList<'a>,
    pub claim: Claim,
}

impl<'a> Candidate<'a> {
    /// `is_quoted` says whether it stands inside a sentence.
    pub fn new(list: MoveList<'a>, is_quoted: bool) -> Self {
        let claim = match (list.moves(), &list.fault, list.lines) {
            (0, Some(_), _) => Claim::Refused,
            (0, _, Some(_)) => Claim::Empty,
            (0, ..) => Claim::Nothing,
            _ if is_quoted => Claim::Quoted,
            _ => Claim::Alone,
        };
        Self { list, claim }
    }

    fn lines(&self) -> (usize, usize) {
        self.list.lines.unwrap_or_default()
    }

    /// Whether it only shows a part of the `whole`, or some moves from the middle of an answer.
    fn is_piece_of(&self, whole: &Self) -> bool {
        let (own, other) = (&self.list, &whole.list);
        let is_excerpt = own.legal_moves() == 0 && own.moves() > 0 || own.omission.is_some();
        let is_aside = is_excerpt && own.is_short_of(other.moves()) && !other.is_unfinished();
        // A later list that is cut off might have continued differently.
        let is_cut_off = own.fault.is_some() && own.lines > other.lines;
        let is_part = own.occurs_in(other) && !is_cut_off;
        // Moves after `...` are the tail of the list before them.
        let is_tail = own.omission.is_some() && !other.is_legal() && own.lines > other.lines;
        !own.is_solution() && (is_tail || own.moves() < other.moves() && (is_aside || is_part))
    }
}

/// The lists of one answer.
#[derive(Default)]
pub struct Choice<'a> {
    pub lists: Vec<Candidate<'a>>,
    /// The last line that announced the final answer.
    announced: Option<usize>,
    /// The last line that announced any answer.
    declared: Option<usize>,
}

impl<'a> Choice<'a> {
    /// Records an announcement. A plain one cancels a "final answer" over two lines earlier.
    pub fn announce(&mut self, line: usize, is_final: bool) {
        let standing = self.announced.filter(|first| line <= first + 2);
        self.announced = if is_final { Some(line) } else { standing };
        self.declared = Some(line);
    }

    pub fn offer(&mut self, list: Candidate<'a>) {
        if self.lists.len() == MAX_LISTS {
            let marked = self.marked();
            let kind = |(index, own): &(usize, Candidate)| {
                (
                    Some(*index) == marked,
                    own.claim,
                    own.list.provisional_verdict(),
                )
            };
            let lists = std::mem::take(&mut self.lists).into_iter().enumerate();
            let longest = lists
                .into_grouping_map_by(kind)
                .max_by_key(|_, (_, own)| own.list.moves());
            self.lists = longest.into_values().map(|(_, own)| own).collect();
        }
        self.lists.push(list);
    }

    /// The first list after the announcement, unless it is a sample or the rest of an earlier list.
    fn marked(&self) -> Option<usize> {
        let near = self.announced?..=self.announced? + MAX_ANNOUNCEMENT;
        let longest = self.lists.iter().map(|own| own.list.moves()).max()?;
        let is_open =
            |own: &Candidate| own.list.is_unfinished() && own.lines().1 + 1 == *near.start();
        let interrupts = self
            .lists
            .iter()
            .any(|own| own.claim == Claim::Alone && is_open(own));
        let is_marked = |(_, own): &(usize, &Candidate)| {
            let is_sample = own.claim == Claim::Quoted && own.list.is_short_of(longest);
            let may_go_on = interrupts && !own.list.is_legal();
            own.claim >= Claim::Empty && near.contains(&own.lines().0) && !is_sample && !may_go_on
        };
        let marked = self.lists.iter().enumerate().filter(is_marked);
        Some(marked.min_by_key(|(_, own)| own.lines())?.0)
    }

    /// Chooses the list to grade. It is unreadable if another would get a different verdict.
    pub fn decide(mut self, context: &Context<'_>) -> Candidate<'a> {
        if let Some(index) = self.marked() {
            self.lists[index].claim = Claim::Marked;
        }
        self.lists.sort_by_key(|own| own.lines().1);
        let claim = self.lists.iter().map(|own| own.claim).max();
        let rivals = self
            .lists
            .iter()
            .enumerate()
            .filter(|(_, own)| Some(own.claim) == claim);
        let is_whole = |(_, own): &(usize, &Candidate<'a>)| {
            // A list declared as the answer, or after a retracted one, is not an excerpt of it.
            let is_declared = self
                .declared
                .is_some_and(|line| (line..=line + 2).contains(&own.lines().0));
            let replaces = |other: &Candidate| {
                other.lines() < own.lines() && (is_declared || other.list.objection.is_some())
            };
            !rivals
                .clone()
                .any(|(_, other)| own.is_piece_of(other) && !replaces(other))
        };
        let mut candidates = rivals.clone().filter(is_whole).collect_vec();
        let (index, last) = candidates
            .pop()
            .unwrap_or_else(|| rivals.clone().next().expect("there is a list"));
        let may_differ = last.claim >= Claim::Quoted && !context.takes_last_list;
        let dissent = candidates
            .iter()
            .find(|(_, other)| may_differ && !other.list.agrees_with(&last.list));
        let dissent = dissent.map(|(_, other)| other.lines().0);
        let mut chosen = self.lists.remove(index);
        for other in self
            .lists
            .iter()
            .filter(|other| other.claim >= Claim::Alone)
        {
            context
                .notes
                .add_span("another list of moves was passed over", other.lines());
        }
        if let Some(line) = dissent {
            let cause =
                format!("this list and the one on line {line} would get different verdicts");
            let fix = "put the answer between <answer> and </answer>, or grade the last list with --last-list";
            let error = ReadError::new(cause, fix);
            chosen.list.fault = Some(error.on_line(chosen.lines().0));
        }
        chosen
    }
}
