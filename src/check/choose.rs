//! The third step of reading: which list counts.

use super::grader::Context;
use super::list::{MoveList, undecided};
use super::notes::{OTHER_LIST, PASSED};
use crate::format::{Format, ReadError};

const DRAWN: &str = "no move was taken from the state drawn here";

/// How a list is given, from the weakest claim to be the answer to the strongest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd)]
pub enum ListKind {
    Pairs,    // [[0, 1], [0, 2]]
    Drawn,    // the differences between drawn states
    Lines,    // sentences, shorthand or a table
    Triples,  // [[1, 0, 1], [2, 0, 2]], or objects in their place
    Labelled, // any list in brackets after the word `moves`
}

pub struct Candidate<'a> {
    pub list: MoveList<'a>,
    pub kind: ListKind,
    /// Whether it stands inside a sentence.
    pub is_quoted: bool,
    /// Whether other words than a label come before it on its line.
    pub has_lead: bool,
}

impl<'a> Candidate<'a> {
    pub fn new(list: MoveList<'a>, kind: ListKind, is_quoted: bool) -> Self {
        Self {
            list,
            kind,
            is_quoted,
            has_lead: false,
        }
    }
}

/// The one of two lists that counts. Whether its moves are right plays no part.
///
/// The first difference decides: having moves, or at least a line that says why not; coming after
/// the line that `announced` the final answer; standing on its own; being in the expected format;
/// the kind; and ending later.
pub fn choose<'a>(
    mut pair: [Candidate<'a>; 2],
    announced: Option<usize>,
    context: &Context<'_>,
) -> Candidate<'a> {
    let expected = match context.format {
        None | Some(Format::Triples) => None,
        Some(Format::States | Format::Towers) => Some(ListKind::Drawn),
        Some(_) => Some(ListKind::Lines),
    };
    let longest = pair[0].list.moves().max(pair[1].list.moves());
    let is_announced =
        |list: &MoveList| announced.is_some() && list.lines.map(|own| own.0) >= announced;
    let rank = |own: &Candidate| {
        let claim = match (own.list.moves(), &own.list.fault) {
            (0, None) => u8::from(own.list.lines.is_some()),
            // A list in brackets may be cut off before its first move.
            (0, Some(_)) if own.kind <= ListKind::Lines => 2,
            _ => 3,
        };
        let (is_expected, end) = (Some(own.kind) == expected, own.list.lines.map(|own| own.1));
        // A summary of the answer may well hold a few of its moves.
        let is_final = is_announced(&own.list) && 2 * own.list.moves() > longest;
        (claim, is_final, !own.is_quoted, is_expected, own.kind, end)
    };
    if rank(&pair[1]) >= rank(&pair[0]) {
        pair.reverse();
    }
    let [mut best, other] = pair;
    let (own, rival) = (&mut best.list, &other.list);
    let is_graded = |line: &usize| own.lines.is_some_and(|own| (own.0..=own.1).contains(line));
    let fault = rival.fault.as_ref().and_then(ReadError::line);
    let fault = fault.filter(|line| !is_graded(line));
    let (Some((first, _)), Some(lines)) = (own.lines, rival.lines) else {
        context.notes.pass(fault);
        return best;
    };
    let is_piece = best.has_lead && own.is_legal() && own.is_piece_of(rival.moves());
    if is_piece && !other.is_quoted && rival.is_solution() {
        let cause = format!(
            "this may be an example, or replace the list on line {}",
            lines.0
        );
        own.refuse(undecided(cause), first);
    }
    let is_short_final = is_announced(rival) && !other.is_quoted && rival.moves() > 1;
    if is_short_final && rival.is_legal() && !is_announced(own) {
        let cause = format!("this may be a piece of the list on line {first}, or replace it");
        own.refuse(undecided(cause), lines.0);
    }
    let is_drawn = other.kind == ListKind::Drawn;
    // States that are drawn after a move were compared with the moves.
    if rival.moves() > 0 && !(is_drawn && best.kind == ListKind::Lines && lines.1 >= first) {
        context.notes.add_span(OTHER_LIST, lines);
    } else if let Some(line) = fault {
        context
            .notes
            .add(if is_drawn { DRAWN } else { PASSED }, line);
    }
    best
}
