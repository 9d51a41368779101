//! Lines that were parsed before. A long solution repeats a few, apart from their step numbers.

use rustc_hash::FxHashMap;

use crate::hanoi::check::statement::{Role, StatedMove};
use crate::hanoi::puzzle::MAX_PEGS;

const MAX_LINES: usize = 8192;
const MAX_BYTES: usize = 256;

/// Keyed by the whole line, or by the text after its step number; the entry then has the text before.
#[derive(Default)]
pub struct Cache(FxHashMap<Box<str>, Entry>);

type Entry = (StatedMove, Role, Option<Box<str>>);

impl Cache {
    #[expect(
        clippy::inline_always,
        reason = "it runs for every line, and returns a large value"
    )]
    #[inline(always)]
    pub fn get(&self, text: &str) -> Option<(StatedMove, Role)> {
        if let Some((stated, role, None)) = self.0.get(text) {
            return Some((*stated, *role));
        }
        let (before, step, after) = around_first_number(text)?;
        let (stated, role, known) = self.0.get(after)?;
        (known.as_deref() == Some(before)).then_some((StatedMove { step, ..*stated }, *role))
    }

    pub fn insert(&mut self, text: &str, stated: StatedMove, role: Role) {
        // A number that is neither a peg nor the disk can only be the step.
        let is_step = |n| stated.step == n && n > Some(MAX_PEGS) && stated.disk != n;
        let (key, before) = match around_first_number(text) {
            Some((before, number, after)) if is_step(number) => (after, Some(before.into())),
            _ => (text, None),
        };
        if self.0.len() < MAX_LINES && text.len() <= MAX_BYTES {
            self.0.insert(key.into(), (stated, role, before));
        }
    }
}

#[inline]
fn around_first_number(text: &str) -> Option<(&str, Option<usize>, &str)> {
    let (before, rest) = text.split_at(text.bytes().position(|byte| byte.is_ascii_digit())?);
    let (digits, after) = rest.split_at(rest.bytes().take_while(u8::is_ascii_digit).count());
    let number = digits.parse().ok().filter(|_| !digits.starts_with('0'))?;
    Some((before, Some(number), after))
}
