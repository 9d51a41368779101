//! The tags and words with which a language model sets its reasoning apart from its answer.
//!
//! Reasoning lies between `<think>` and `</think>`, or before a lone `</think>`. The names `thinking`,
//! `thought` and `reasoning` work too. If an `<answer>` or a `<solution>` holds a list, only the last is read.

#[derive(Clone, Copy)]
pub enum Segment<'t> {
    /// Text, and whether it may be part of the answer.
    Text(&'t str, bool),
    /// Nothing before this point was the answer.
    Restart,
    /// An `<answer>`, and whether no words come before it.
    Open(bool),
    Close,
}

#[derive(Default)]
pub struct Tags {
    /// The line where the reasoning began, while it lasts.
    pub thinking: Option<usize>,
    /// Whether the last `<answer>` in the reasoning is open, if any. Reasoning may never be closed.
    nested: Option<bool>,
}

impl Tags {
    pub fn is_keeping(&self) -> bool {
        self.thinking.is_none() || self.nested == Some(true)
    }

    /// Hands over the parts of a line's `text`, without its tags.
    pub fn split(&mut self, text: &str, line: usize, mut take: impl FnMut(Segment<'_>)) {
        let mut start = 0;
        for (at, _) in text.match_indices(['<', '[', '◁']) {
            let Some((length, is_answer, opens)) = tag(&text[at..]) else {
                continue;
            };
            let before = &text[start..at];
            take(Segment::Text(before, self.is_keeping()));
            start = at + length;
            if is_answer {
                self.nested = self.thinking.map(|_| opens);
                let is_first = !before.contains(char::is_alphabetic);
                take(if opens {
                    Segment::Open(is_first)
                } else {
                    Segment::Close
                });
            } else if opens {
                self.thinking.get_or_insert(line);
            } else if self.thinking.take().is_none() | self.nested.take().is_some() {
                // Reasoning may lack its opening tag, which was part of the prompt.
                take(Segment::Restart);
            }
        }
        take(Segment::Text(&text[start..], self.is_keeping()));
    }
}

/// The length of the tag that a text begins with, whether it is the answer's, and whether it opens.
///
/// Models differ in the marks around the name: `<seed:think>`, `◁think▷`, `<|end_of_thought|>`.
fn tag(text: &str) -> Option<(usize, bool, bool)> {
    let inner = text.strip_prefix(['<', '[', '◁'])?;
    let rest = inner.trim_start_matches(|c: char| c.is_ascii_alphabetic() || "/|:_".contains(c));
    let name = &inner[..inner.len() - rest.len()];
    let rest = rest.strip_prefix(['>', ']', '▷'])?;
    // `[Reasoning]` is a heading, which nothing closes.
    if text.starts_with('[') && !name.ends_with("THINK") {
        return None;
    }
    let name = name.trim_matches('|').to_ascii_lowercase();
    let is_answer = match name.rsplit(['/', ':', '_']).next()? {
        "answer" | "solution" => true,
        "think" | "thinking" | "thought" | "reasoning" => false,
        _ => return None,
    };
    let closes = name.starts_with('/') || name.starts_with("end_");
    Some((text.len() - rest.len(), is_answer, !closes))
}

/// Where an answer is announced, and whether it is called final.
pub fn announcement(text: &str) -> Option<(usize, bool)> {
    let text = text.to_ascii_lowercase();
    let plain = || text.rfind("answer:").filter(|_| !text.contains(['#', '/']));
    final_answer(&text)
        .map(|at| (at, true))
        .or_else(|| Some((plain()?, false)))
}

/// Where a sentence begins that announces the final answer, as a heading or with "is".
fn final_answer(text: &str) -> Option<usize> {
    const WORDS: &str = "final answer";
    let at = text.rfind(WORDS)?;
    let start = text[..at].rfind(". ").map_or(0, |stop| stop + 1);
    let (before, after) = (&text[start..at], &text[at + WORDS.len()..]);
    let words = || {
        before
            .split(|c: char| !c.is_alphabetic())
            .filter(|word| !word.is_empty())
    };
    let is_heading =
        words().all(|word| word == "the") && !after.trim_start().starts_with(char::is_alphabetic);
    let is_statement = (after.starts_with(" is ") || after.starts_with(" is:"))
        && !after.starts_with(" is not")
        && !text[..at].contains(['#', '/'])
        && !words().any(|word| word == "not");
    (is_heading || is_statement).then_some(start)
}
