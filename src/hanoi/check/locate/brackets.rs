//! Lists in brackets, as in `moves = [[1, 0, 2], ...]`, anywhere in a text and over any lines.

use crate::text::lines::is_space;

/// The most bytes in an item.
const MAX_ITEM: usize = 1 << 16;

pub enum Piece<'t> {
    Text(&'t str),
    Comment(&'t str),
    Item(&'t str),
    End(Extent),
}

/// Where a list stands, and how it ends.
pub struct Extent {
    pub lines: (usize, usize),
    pub is_labelled: bool,
    /// Whether it stands inside a sentence.
    pub is_quoted: bool,
    pub ending: Ending,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    Closed,
    /// It ends at something that cannot be in a list.
    Broken,
    /// The text ends first.
    CutOff,
}

#[derive(Default)]
pub struct Brackets {
    open: Option<Extent>,
    /// The item so far, and how many of its brackets are open. Outside a list, an object so far.
    item: String,
    depth: usize,
    /// `Some` if the word before the list is `moves`; `Some(true)` if it is the only word.
    label: Option<bool>,
    /// Whether the last words before the list announce a part, as `The first two:` does.
    is_part: bool,
    pub last_line: usize,
}

impl Brackets {
    /// Whether a line without a list would change nothing.
    pub fn is_idle(&self) -> bool {
        self.open.is_none() && self.item.is_empty() && self.label.is_none() && !self.is_part
    }

    pub fn is_open(&self) -> bool {
        self.open.is_some()
    }

    pub fn scan(&mut self, mut text: &str, line: usize, take: &mut impl FnMut(Piece<'_>)) {
        self.last_line = line;
        if self.open.is_none() && self.join_object(text.trim(), take) {
            return;
        }
        while !text.is_empty() {
            text = match self.open.take() {
                Some(extent) => self.follow(extent, text, line, take),
                None => self.find(text, line, take),
            };
        }
    }

    /// Ends the text.
    pub fn finish(&mut self, take: &mut impl FnMut(Piece<'_>)) {
        match self.open.take() {
            Some(extent) => take(Piece::End(extent)),
            None => _ = self.join_object("", take),
        }
    }

    /// Joins a flat object written one key per line. Returns whether this line is part of one.
    fn join_object(&mut self, text: &str, take: &mut impl FnMut(Piece<'_>)) -> bool {
        let goes_on = !self.item.is_empty() && text.starts_with(['"', '}']);
        let goes_on = goes_on && !text.contains(['[', '{']) && self.item.len() < MAX_ITEM;
        if goes_on {
            self.item.push_str(text);
        }
        if !goes_on || text.starts_with('}') {
            take(Piece::Text(&std::mem::take(&mut self.item)));
        }
        if text == "{" {
            self.item.push('{');
        }
        goes_on || text == "{"
    }

    /// Passes on the text before the next list, and returns the text after its opening bracket.
    fn find<'t>(&mut self, text: &'t str, line: usize, take: &mut impl FnMut(Piece)) -> &'t str {
        let is_comment = matches!(text.trim_start().get(..2), Some("# " | "//"));
        let opens = |&at: &usize| {
            let rest = text[at + 1..].trim_start();
            let is_labelled = self.label(&text[..at]).is_some();
            let has_items = rest.is_empty() || rest.starts_with(['[', '(', '{', '#', '/']);
            let is_empty = rest.starts_with(']') && (is_labelled || text.trim() == "[]");
            !is_comment && (has_items || is_empty) && (is_labelled || text[at..].starts_with('['))
        };
        let Some(at) = memchr::memchr2_iter(b'[', b'(', text.as_bytes()).find(opens) else {
            self.read_lead(text);
            self.is_part &= is_silent(text) || text.trim_end_matches(is_decoration).ends_with(':');
            take(Piece::Text(text));
            return "";
        };
        let lead = text[..at].trim_end_matches(is_decoration);
        let is_end = |end: &&str| lead.ends_with(end);
        let is_introduced =
            words(lead).next().is_none() || [":", "=", "r is", "n is"].iter().any(is_end);
        self.read_lead(lead);
        self.open = Some(Extent {
            lines: (line, line),
            is_labelled: self.label.is_some(),
            is_quoted: std::mem::take(&mut self.is_part) || !is_introduced,
            ending: Ending::CutOff,
        });
        take(Piece::Text(lead));
        &text[at + 1..]
    }

    /// Updates `label` and `is_part` from the text before a list.
    fn read_lead(&mut self, text: &str) {
        let is_part = |word| ["first", "last", "First", "Last"].contains(&word);
        self.is_part = self.is_part && is_silent(text) || words(text).take(8).any(is_part);
        self.label = self.label(text);
    }

    /// The state of the label after this text.
    fn label(&self, text: &str) -> Option<bool> {
        let text = text.trim_end_matches(|c| c == ':' || c == '=' || is_decoration(c));
        let word = text.rsplit(|c: char| !c.is_alphabetic()).next()?;
        if is_silent(text) {
            return self.label;
        }
        let is_label = word.eq_ignore_ascii_case("moves") || word.eq_ignore_ascii_case("mosse");
        is_label.then(|| words(text).nth(1).is_none())
    }

    /// Hands over the items of the open list, and returns the text after its end.
    fn follow<'t>(
        &mut self,
        mut extent: Extent,
        mut text: &'t str,
        line: usize,
        take: &mut impl FnMut(Piece),
    ) -> &'t str {
        let (whole, mut quote) = (text, None);
        let is_word = |text: &str| {
            text.chars()
                .take_while(|c| c.is_alphabetic())
                .nth(1)
                .is_some()
        };
        extent.is_quoted &= extent.lines.0 == line;
        extent.lines.1 = line;
        extent.ending = loop {
            let Some(next) = text.chars().next() else {
                if self.depth > 0 {
                    self.item.push(' ');
                }
                self.open = Some(extent);
                return "";
            };
            let (mut rest, is_tuple) = (&text[next.len_utf8()..], !self.item.starts_with('{'));
            match next {
                _ if self.item.len() > MAX_ITEM => break Ending::Broken,
                _ if quote.is_some() => quote = quote.filter(|&quote| quote != next),
                '#' | '/' if next == '#' || rest.starts_with(['/', '*']) => {
                    let end = text.starts_with("/*").then(|| text.find("*/")).flatten();
                    rest = end.map_or("", |end| &text[end + 2..]);
                    take(Piece::Comment(&text[..text.len() - rest.len()]));
                    text = rest;
                    continue;
                }
                // Only an object nests, so here another list begins, perhaps one bracket earlier.
                '[' | '(' if self.depth > 0 && is_tuple => {
                    let before = &whole[..whole.len() - text.len()];
                    text = &whole[before.strip_suffix('[').unwrap_or(before).len()..];
                    break Ending::Broken;
                }
                '[' | '(' | '{' => self.depth += 1,
                ']' | ')' if self.depth == 0 => {
                    text = rest;
                    break Ending::Closed;
                }
                ']' | ')' | '}' if self.depth > 0 => self.depth -= 1,
                '"' | '\'' if self.depth > 0 => quote = Some(next),
                _ if self.depth == 0 && next != ',' && !is_decoration(next) => {
                    break Ending::Broken;
                }
                'A'.. if is_tuple && is_word(text) => break Ending::Broken,
                _ => {}
            }
            if self.depth > 0 || !self.item.is_empty() {
                self.item.push(next);
            }
            if self.depth == 0 && !self.item.is_empty() {
                take(Piece::Item(&self.item));
                self.item.clear();
            }
            text = rest;
        };
        // A list with a label at the start of its line is not quoted, even if words follow.
        let is_telling = |&c: &char| c.is_alphabetic() || ".#/([\"".contains(c);
        let next = text.chars().find(is_telling);
        let goes_on = next.is_some_and(char::is_alphabetic) && self.label != Some(true);
        extent.is_quoted |= goes_on && extent.ending == Ending::Closed && extent.lines.0 == line;
        if extent.ending == Ending::Broken && self.item.trim() == "[" && text.starts_with('[') {
            extent.is_labelled = false;
        } else {
            self.label = None;
        }
        (self.depth, self.item) = (0, String::new());
        take(Piece::End(extent));
        text
    }
}

/// Whether a text is empty or a code fence.
fn is_silent(text: &str) -> bool {
    text.is_empty() || text.trim_start().starts_with("```") && words(text).nth(1).is_none()
}

/// The words of a text, from the last.
fn words(text: &str) -> impl Iterator<Item = &str> {
    let near = &text[text.floor_char_boundary(text.len().saturating_sub(100))..];
    near.rsplit(|c: char| !c.is_alphabetic())
        .filter(|word| !word.is_empty())
}

fn is_decoration(c: char) -> bool {
    matches!(c, '*' | '_' | '`' | '"' | '\'' | '$' | '\\') || is_space(c)
}
