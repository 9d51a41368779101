//! Looking up a name, and guessing what a misspelt one meant.

use itertools::Itertools;

use super::ReadError;
use super::field::Field;
use crate::text::quoted;

/// The known name nearest to `word`, within an edit distance of `slips`.
pub(crate) fn nearest<'a>(
    word: &str,
    known: impl IntoIterator<Item = &'a str>,
    slips: usize,
) -> Option<&'a str> {
    let word = word.get(..word.len().min(64))?.to_lowercase();
    let scored = known
        .into_iter()
        .map(|name| (strsim::osa_distance(&word, &name.to_lowercase()), name));
    let near = scored.filter(|&(distance, name)| distance <= slips.min(name.len() / 2));
    near.min_by_key(|&(distance, _)| distance)
        .map(|(_, name)| name)
}

/// The error for a name that is not among the known ones.
pub(crate) fn unknown(field: &Field, what: &str, known: &[&str]) -> ReadError {
    let cause = format!("there is no {what} {}", quoted(field.text()));
    let fix = match nearest(field.text(), known.iter().copied(), 3) {
        Some(name) => format!("did you mean `{name}`?"),
        None => format!("use one of {}", known.iter().join(", ")),
    };
    field.error(cause, fix)
}

/// The value with this name, in either letter case.
pub(crate) fn find<T: Clone>(known: &[(&str, T)], name: &str) -> Option<T> {
    let found = known.iter().find(|(own, _)| own.eq_ignore_ascii_case(name));
    found.map(|(_, value)| value.clone())
}

/// The same, with an error for an unknown name.
pub(crate) fn look_up<T: Clone>(
    field: &Field,
    what: &str,
    known: &[(&str, T)],
) -> Result<T, ReadError> {
    let names = || known.iter().map(|(name, _)| *name).collect_vec();
    find(known, field.text()).ok_or_else(|| unknown(field, what, &names()))
}
