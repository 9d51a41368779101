//! Text that is not a move: whether it is safe to pass over.

use super::phrase::{Cursor, Name};
use super::token::{Kind, Token};

/// How much a line that could not be read as a move is like one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Resemblance {
    None,
    /// It names the task: `To move 3 disks from A to C:`.
    Heading,
    /// It may announce the next moves, or stand in for them: `Move the top 2 disks to B`.
    Plan,
    /// It is a move, garbled or in words that we do not know.
    Move,
}

/// Judges a line, given also without its bullets and labels as `body`.
pub(super) fn resemblance(line: &[Token<'_>], body: Cursor<'_>) -> Resemblance {
    let Some(first) = body.peek() else {
        return Resemblance::None;
    };
    let has = |kind| line.iter().any(|token| token.kind == kind);
    let names_disk = anywhere(line, |rest| rest.eat(Kind::Disk).then(|| rest.number())?);
    let has_route = anywhere(line, route) || anywhere(line, Cursor::short);
    let is_tower = |rest: &mut Cursor| {
        let is_object = rest.eat(Kind::Peg) && !names_disk;
        (is_object && matches!(rest.peek()?, Kind::From | Kind::Word)).then_some(())
    };
    let is_about_many = has(Kind::Many) || anywhere(line, is_tower);
    let introduces = line.last().is_some_and(|last| last.kind == Kind::Colon);
    // `Move count: 7` gives no order.
    let is_order = first == Kind::Verb
        && (names_disk || has_route || has(Kind::To) || has(Kind::From) || !has(Kind::Colon))
        && !has(Kind::Bar);
    let has_target = anywhere(line, target);
    match first {
        Kind::Comment if has_route => Resemblance::Heading,
        Kind::Comment => Resemblance::None,
        _ if names_disk && has_route => Resemblance::Move,
        _ if introduces && (is_order || has_route) => Resemblance::Heading,
        _ if is_order && is_about_many => Resemblance::Plan,
        _ if has_route && is_about_many => Resemblance::Heading,
        _ if is_order || has_route || is_fragment(line) => Resemblance::Move,
        Kind::Disk if has(Kind::To) && !has(Kind::Word) => Resemblance::Move,
        _ if names_disk && (has_target || has(Kind::From) && has(Kind::To)) => Resemblance::Plan,
        Kind::Ellipsis => Resemblance::Plan,
        _ => Resemblance::None,
    }
}

/// Whether what follows a line's last move neither adds a move nor takes one back.
pub(super) fn is_remark(mut rest: Cursor<'_>) -> bool {
    // A value right after a move is a part of it that we did not understand.
    let is_value = match rest.0 {
        [next, ..] if next.is_joined && next.kind == Kind::Word => true,
        [next, after, ..] if next.kind == Kind::Dot && after.is_joined => {
            matches!(after.kind, Kind::Number(_))
        }
        [only] => Name::of(only.kind).is_some(),
        _ => false,
    };
    while !is_value && rest.peek().is_some_and(|kind| kind != Kind::Comment) {
        if rest.parenthesis() {
            continue;
        }
        let is_move = target(&mut { rest }).is_some() || is_short_like(rest.0);
        if is_move || rest.next().is_some_and(|next| next.kind == Kind::Objection) {
            return false;
        }
    }
    !is_value
}

fn anywhere<'a, T>(line: &'a [Token<'a>], read: impl Fn(&mut Cursor<'a>) -> Option<T>) -> bool {
    (0..line.len()).any(|at| read(&mut Cursor(&line[at..])).is_some())
}

/// `to peg B`, but neither `to a free peg` nor `-> B: [2, 1]`.
fn target(rest: &mut Cursor<'_>) -> Option<()> {
    rest.eat(Kind::To).then_some(())?;
    let is_article = rest.0.first()?.text == "a" && rest.0.len() > 1;
    rest.peg()?;
    let is_stack =
        rest.eat(Kind::Colon) && rest.peek().is_some() || rest.peek() == Some(Kind::Open);
    (!is_article && !is_stack).then_some(())
}

/// `from A`, or `A -> B`.
fn route(rest: &mut Cursor<'_>) -> Option<()> {
    match rest.next()?.kind {
        Kind::From => rest.peg().map(drop),
        Kind::Letter(_) => target(rest),
        Kind::Number(_) => {
            target(&mut { *rest })?;
            rest.next();
            matches!(rest.peg()?, Name::Number(_)).then_some(())
        }
        _ => None,
    }
}

/// `2:AC`, also with a letter too few or too many.
fn is_short_like(tokens: &[Token<'_>]) -> bool {
    matches!(tokens, [number, colon, pegs, ..] if matches!(number.kind, Kind::Number(_))
        && colon.text == ":"
        && colon.is_joined
        && pegs.is_joined
        && pegs.text.len() <= 3
        && pegs.text.starts_with(char::is_alphabetic))
}

/// Whether a line has the parts of a move and nothing else, and does not show a state.
fn is_fragment(line: &[Token<'_>]) -> bool {
    use Kind::{Bar, Colon, Filler, Letter, Many, Moves, Number, Open, Peg, Word};
    let count = |is: fn(Kind) -> bool| line.iter().filter(|token| is(token.kind)).count();
    let numbers = count(|kind| matches!(kind, Number(_)));
    let letters = count(|kind| matches!(kind, Letter(_)));
    let is_stack = |pair: &[Token]| {
        matches!(
            [pair[0].kind, pair[1].kind],
            [Letter(_), Colon | Open] | [Peg, _] | [Colon, Open]
        )
    };
    let is_state = count(|kind| kind == Open) > 1
        || count(|kind| kind == Bar) > 0 && line[0].kind != Bar
        || line.windows(2).any(is_stack)
        || numbers == 0 && letters > 2;
    let has_words = count(|kind| matches!(kind, Word | Filler | Many | Moves)) > 0;
    let breaks_off = matches!(line, [.., from, arrow] if arrow.kind == Kind::To && Name::of(from.kind).is_some());
    is_short_like(line) || breaks_off || numbers + letters > 0 && !has_words && !is_state
}
