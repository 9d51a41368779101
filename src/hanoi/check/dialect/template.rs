//! Moves that fill in a template, which the user gives or which is inferred.

use crate::hanoi::check::context::Context;
use crate::hanoi::check::statement::{Label, Notation, StatedMove};
use crate::hanoi::check::token::Token;
use crate::hanoi::format::listing::{Blank, Spacing, Style, Template};

/// The move that begins at `at` and where it ends, or else where the text differs.
///
/// Unless the spacing is loose, each value must be as the writer makes it.
pub fn fill_in(
    (template, spacing): (&Template, Spacing),
    (text, at): (&str, usize),
    due: u64,
    context: &Context<'_>,
) -> Result<(StatedMove, usize), usize> {
    let (first_peg, is_loose) = (context.first_peg.unwrap_or(0), spacing == Spacing::Loose);
    let mut values = [None::<Label>; 4];
    let take = |blank, rest: &str, joined: usize| {
        // Leave one digit for each number that follows without a separator.
        let number = |shift: usize| {
            let digits = rest.bytes().take_while(u8::is_ascii_digit).count();
            let digits = &rest[..digits.checked_sub(joined)?];
            let number = Label::Number(shift.checked_add(digits.parse().ok()?)?);
            let is_padded = digits.len() > 1 && digits.starts_with('0');
            (is_loose || !is_padded).then_some((number, digits.len()))
        };
        let letter = || {
            let first = *rest.as_bytes().first()?;
            let fits = first.is_ascii_uppercase() || is_loose && first.is_ascii_lowercase();
            let letter = fits.then(|| Token::Letter((first.to_ascii_uppercase() - b'A').into()))?;
            Some((context.lexicon.label(letter)?, 1))
        };
        let peg = |style| match (context.lexicon.name_at(rest), style) {
            (Some((index, length)), _) => Some((Label::Name(index), length)),
            (None, Style::Number) => number(0),
            (None, Style::FromZero) => number(first_peg),
            (None, Style::Letter) => letter(),
        };
        let is_due = |step: &(Label, _)| is_loose || step.0 == Label::Number(due as usize);
        let (index, (value, length)) = match blank {
            Blank::From(style) => (0, peg(style)?),
            Blank::To(style) => (1, peg(style)?),
            Blank::Disk => (2, number(0)?),
            Blank::Step => (3, number(0).filter(is_due)?),
        };
        // A blank that comes twice must have one value.
        let known = values[index].replace(value).unwrap_or(value);
        (known.index(first_peg) == value.index(first_peg)).then_some(length)
    };
    let end = template.read(text, at, spacing, take)?;
    let [disk, step] = [values[2], values[3]].map(|value| value?.index(0));
    let pegs = [values[0].ok_or(at)?, values[1].ok_or(at)?];
    let stated = StatedMove::new(disk, pegs, Notation::Sentence);
    Ok((StatedMove { step, ..stated }, end))
}
