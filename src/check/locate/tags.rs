//! The tags and words with which a language model sets its reasoning apart from its answer.

#[derive(Clone, Copy)]
pub enum Segment<'t> {
    /// Text, and whether it may be part of the answer.
    Text(&'t str, bool),
    /// Nothing before this point was the answer.
    Restart,
    /// An `<answer>`, and whether no words come before it.
    Open(bool),
    Close,
    /// The words "final answer" come next.
    Final,
}

#[derive(Default)]
pub struct Tags {
    /// The line where the reasoning began, while it lasts.
    pub thinking: Option<usize>,
    /// Whether an answer is open in the reasoning, if one has been. Reasoning may never be closed.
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
            self.text(before, &mut take);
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
        self.text(&text[start..], &mut take);
    }

    fn text(&self, mut text: &str, take: &mut impl FnMut(Segment<'_>)) {
        if self.is_keeping()
            && let Some(at) = final_answer(text)
        {
            if text[..at].contains(char::is_alphanumeric) {
                take(Segment::Text(&text[..at], true));
                text = &text[at..];
            }
            take(Segment::Final);
        }
        take(Segment::Text(text, self.is_keeping()));
    }
}

/// Where a text announces its final answer, if it does.
fn final_answer(text: &str) -> Option<usize> {
    const WORDS: &str = "final answer";
    let text = text.to_ascii_lowercase();
    let at = text.find(WORDS)?;
    let rest = text[at + WORDS.len()..].trim_start_matches([' ', '*', '_']);
    (rest.is_empty() || rest.starts_with(':') || rest.starts_with("is")).then_some(at)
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
