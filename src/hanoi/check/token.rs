//! A line as words, numbers and marks, without the quotes and markdown around them.
//!
//! The words of the [`Lexicon`] are those of the grammar for English and Italian. Any other wording
//! is a matter for a template.

use std::cell::Cell;
use std::ops::Range;

use itertools::Itertools;

use crate::hanoi::check::statement::Label;
use crate::hanoi::puzzle::{self, Puzzle};
use crate::text::lines::is_space;

#[allow(clippy::enum_glob_use, reason = "this file is about little else")]
use Token::*;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Token {
    Number(usize),
    Letter(usize),   // on its own, counting from A
    Letters(u8, u8), // two pegs' letters, joined
    Name(usize),     // a peg's name, with its index
    Size(usize),     // `smallest` or `largest`, with that disk's number
    SmallA,          // an article, the Italian for `to`, or a peg
    Verb,
    Gerund,
    Muovi, // the verb of the `homework` format
    Copula,
    Disk,
    Peg,
    From,
    To,
    On,
    Step,
    Moves,     // a word for the whole answer
    Filler,    // a word that adds nothing to a move
    Qualifier, // a word that may change a move, such as `back`
    Plural,
    Task,      // a word for the whole task
    Objection, // a word or mark that takes a move back or changes it
    Word,
    Arrow,
    Bracket,
    Parenthesis,
    Close,
    Comma,
    Semicolon,
    Colon, // also `=`
    Joint, // the colon in `1:AB`
    Dot,
    Ellipsis,
    Dash,
    Bar,
    Comment,
    Mark,
    Decoration, // white space, quotes and markdown
}

impl Token {
    pub fn number(self) -> Option<usize> {
        match self {
            Number(number) => Some(number),
            _ => None,
        }
    }
}

/// Names for the peg that a tower leaves, for the spare one, and for the one that it goes to.
const ROLES: [&str; 3] = [
    "source src start origin",
    "spare auxiliary aux helper temp temporary tmp buffer intermediate",
    "target destination dest dst goal end",
];

pub struct Lexicon {
    pub pegs: usize,
    disks: usize,
    /// Each name with its peg's index.
    names: Vec<(String, usize)>,
    /// The token of each name that the user gave, as that may be a letter or a number.
    pub given: Vec<Token>,
    /// More such names, which are ordinary words until a text is seen to use them.
    roles: Vec<(&'static str, usize)>,
    pub has_roles: Cell<bool>,
    /// Whether three pegs may be called by their places.
    has_sides: bool,
}

impl Lexicon {
    /// Without `given` names, a lenient reader knows three pegs by their places and their roles.
    pub fn new(puzzle: &Puzzle, given: &[String], is_lenient: bool) -> Self {
        let has_sides = is_lenient && given.is_empty() && puzzle.pegs() == 3;
        let mut names: Vec<_> = given.iter().cloned().zip(0..).collect();
        let mut roles = Vec::new();
        if has_sides {
            let places = ["left", "middle", "right", "centre", "center"].map(String::from);
            names.extend(places.into_iter().zip([0, 1, 2, 1, 1]));
            if let Some([from, to]) = puzzle.tower_pegs().map(|ends| ends.map(puzzle::Peg::index)) {
                let pegs = ROLES.into_iter().zip([from, 3 - from - to, to]);
                roles.extend(
                    pegs.flat_map(|(words, peg)| words.split(' ').map(move |word| (word, peg))),
                );
            }
        }
        let mut lexicon = Self {
            pegs: puzzle.pegs(),
            disks: puzzle.disks(),
            names,
            given: Vec::new(),
            roles,
            has_roles: Cell::new(false),
            has_sides,
        };
        let token = |name: &String| lexicon.value(name).unwrap_or(Word);
        lexicon.given = given.iter().map(token).collect();
        lexicon
    }

    /// The index and the length of the longest name that `text` begins with.
    pub fn name_at(&self, text: &str) -> Option<(usize, usize)> {
        let roles = if self.has_roles.get() {
            &self.roles[..]
        } else {
            &[]
        };
        let names = self
            .names
            .iter()
            .map(|(name, peg)| (name.as_str(), *peg))
            .chain(roles.iter().copied());
        let begins = |(name, _): &(&str, _)| {
            text.get(..name.len())
                .is_some_and(|own| own.eq_ignore_ascii_case(name))
        };
        let (name, index) = names.filter(begins).max_by_key(|(name, _)| name.len())?;
        Some((index, name.len()))
    }

    /// Whether a line names two pegs by their roles.
    pub fn names_roles(&self, text: &str) -> bool {
        let peg = |word: &str| {
            Some(
                self.roles
                    .iter()
                    .find(|own| own.0.eq_ignore_ascii_case(word))?
                    .1,
            )
        };
        !text
            .split(|c: char| !c.is_alphabetic())
            .filter_map(peg)
            .all_equal()
    }

    pub fn label(&self, token: Token) -> Option<Label> {
        let plain = |token| if token == SmallA { Letter(0) } else { token };
        let is_named = |&name: &Token| plain(name) == plain(token);
        match (self.given.iter().position(is_named), plain(token)) {
            (Some(index), _) | (_, Name(index)) => Some(Label::Name(index)),
            (_, Letter(index @ (11 | 12 | 17))) if self.has_sides => {
                Some(Label::Side((index - 11).min(2)))
            }
            (_, Letter(index)) => Some(Label::Letter(index)),
            _ => token.number().map(Label::Number),
        }
    }

    /// The one value in a cell, after any word for its kind: `2`, `Disk 2`, `T2`.
    pub fn value(&self, text: &str) -> Option<Token> {
        let mut tokens = self.tokens(text).map(|(token, _)| token);
        match [tokens.next()?, tokens.next().unwrap_or(Peg)] {
            _ if tokens.next().is_some() => None,
            [value, Peg] | [Disk | Peg | Step, value] => Some(value),
            _ => None,
        }
    }

    pub fn peg(&self, text: &str) -> Option<Label> {
        self.label(self.value(text)?)
    }

    pub fn numbers(&self, text: &str) -> Vec<usize> {
        self.tokens(text)
            .filter_map(|(token, _)| token.number())
            .collect()
    }

    pub fn tokens(&self, text: &str) -> impl Iterator<Item = (Token, Range<usize>)> {
        let mut at = 0;
        let next = move || {
            let (before, rest) = text.split_at(at);
            let (token, length) = match rest.chars().next()? {
                ' ' => (Decoration, 1),
                _ if let Some(name) = self.whole_name(rest) => name,
                '0'..='9' => number(rest),
                first if first.is_alphabetic() => self.word(before, rest),
                first => mark(before, first, rest),
            };
            at += length;
            Some((token, at - length..at))
        };
        std::iter::from_fn(next).filter(|(token, _)| *token != Decoration)
    }

    fn whole_name(&self, text: &str) -> Option<(Token, usize)> {
        let (index, length) = self.name_at(text)?;
        let (name, after) = text.split_at(length);
        let is_plain = length == 1 || name.bytes().all(|byte| byte.is_ascii_digit());
        let goes_on = name.is_ascii() && after.starts_with(|c: char| c.is_ascii_alphanumeric());
        (!is_plain && !goes_on).then_some((Name(index), length))
    }

    fn word(&self, before: &str, text: &str) -> (Token, usize) {
        // `pegA` is two words, and so is a Latin letter beside another script.
        let mut length = span(text, |c| c.is_ascii_uppercase());
        length += span(&text[length..], |c| c.is_ascii_lowercase());
        if length == 0 {
            // A script without spaces joins the pegs' names to its words.
            let is_name = |at| self.whole_name(&text[at..]).is_some();
            let ends = |&(at, c): &(_, char)| c.is_ascii() || !c.is_alphabetic() || is_name(at);
            let end = text.char_indices().find(ends);
            return (Word, end.map_or(text.len(), |end| end.0));
        }
        let index = |letter: u8| letter.to_ascii_lowercase() - b'a';
        let label = |letter| self.label(Letter(index(letter).into()));
        let is_peg =
            |letter: u8| letter < b'a' && label(letter).is_some_and(|peg| peg.is_among(self.pegs));
        let is_side = |letter| matches!(label(letter), Some(Label::Side(_)));
        // `AL` and `MA` are words.
        let are_pegs = |a, b| {
            let is_alike = is_side(a) == is_side(b) || a == b'C' || b == b'C';
            is_peg(a) && is_peg(b) && is_alike
        };
        let is_prefix = text[length..].starts_with(|c: char| c.is_ascii_digit());
        let is_joined = matches!(before.as_bytes(), [.., b'0'..=b'9', b':']);
        let token = match text.as_bytes()[..length] {
            [b'a'] => SmallA,
            [b'D' | b'd'] if is_prefix => Disk,
            [letter] if is_prefix && (!is_peg(letter) || is_side(letter)) => Peg,
            [letter] => Letter(index(letter).into()),
            [a, b] if are_pegs(a, b) || is_joined => Letters(index(a), index(b)),
            _ => meaning(&text[..length].to_ascii_lowercase(), self.disks),
        };
        (token, length)
    }
}

fn span(text: &str, belongs: impl Fn(char) -> bool) -> usize {
    text.find(|c| !belongs(c)).unwrap_or(text.len())
}

fn number(text: &str) -> (Token, usize) {
    let digits = span(text, |c| c.is_ascii_digit());
    // A spreadsheet writes 3 as 3.0.
    let fraction = match text.as_bytes()[digits..] {
        [b'.', b'0'] | [b'.', b'0', b',' | b';' | b'\t' | b'"' | b']' | b'}', ..] => 2,
        _ => 0,
    };
    let value = text[..digits].parse().unwrap_or(usize::MAX);
    (Number(value), digits + fraction)
}

fn mark(before: &str, first: char, text: &str) -> (Token, usize) {
    let (rest, run) = (&text[first.len_utf8()..], || span(text, |c| c == first));
    let is_after_digit = before.ends_with(|c: char| c.is_ascii_digit());
    let token = match first {
        '-' | '=' | '–' | '—' | '−' => {
            return match text[run()..].chars().next() {
                Some('>') => (Arrow, run() + 1),
                _ if first == '=' => (Colon, run()),
                // A minus sign must not pass for a bullet.
                Some('0'..='9') if !before.ends_with(char::is_alphanumeric) => (Objection, run()),
                _ => (Dash, run()),
            };
        }
        '.' if rest.starts_with('.') => return (Ellipsis, run()),
        // A markdown heading, the sign in `disk #1`, and LaTeX's brackets around a formula.
        '#' if rest.starts_with(|c: char| c == '#' || c.is_ascii_digit()) => {
            return (Decoration, run());
        }
        '\\' if rest.starts_with(['[', ']', '(', ')']) => return (Decoration, 2),
        '/' if rest.starts_with(['/', '*']) => Comment,
        ':' if is_after_digit && span(rest, |c| c.is_ascii_alphabetic()) == 2 => Joint,
        ':' => Colon,
        '[' => Bracket,
        '(' => Parenthesis,
        ']' | ')' => Close,
        ',' => Comma,
        ';' => Semicolon,
        '.' | '!' => Dot,
        '|' => Bar,
        '#' => Comment,
        '…' | '⋮' => Ellipsis,
        _ if "?~❌✗←<".contains(first) => Objection,
        _ if ">→⇒⟶⟹↦⇨➔➜➝➞➡".contains(first) => Arrow,
        _ if "*_`\"'‘’“”${}\\\u{FE0F}".contains(first) || is_space(first) => Decoration,
        _ => Mark,
    };
    (token, first.len_utf8())
}

fn meaning(word: &str, disks: usize) -> Token {
    match word {
        "move" | "moved" | "take" | "put" | "place" | "transfer" | "shift" | "goes" | "sposta"
        | "sposto" | "spostare" | "spostiamo" | "muovo" | "muovere" | "muoviamo" | "metti"
        | "porta" | "va" => Verb,
        "moving" => Gerund,
        "muovi" => Muovi,
        "is" | "was" => Copula,
        "disk" | "disc" | "ring" | "disco" => Disk,
        "peg" | "rod" | "tower" | "pole" | "post" | "pillar" | "column" | "stack" | "needle"
        | "pin" | "piolo" | "paletto" | "palo" | "perno" | "torre" | "asta" | "colonna" => Peg,
        "from" | "src" | "da" | "dal" | "dalla" | "dall" => From,
        "to" | "dst" | "onto" | "into" | "al" | "alla" | "ad" | "sul" | "sulla" | "verso" => To,
        "rightarrow" | "longrightarrow" => Arrow,
        "on" | "su" => On,
        "step" | "turn" | "passo" | "mossa" => Step,
        "moves" | "mosse" | "answer" | "solution" | "soluzione" | "risposta" => Moves,
        "smallest" => Size(1),
        "largest" | "biggest" => Size(disks),
        "the" | "top" | "topmost" | "number" | "id" | "over" | "directly" | "it" | "we"
        | "first" | "then" | "next" | "now" | "and" | "finally" | "lastly" | "final" | "text"
        | "boxed" | "il" | "lo" | "numero" | "prima" | "poi" | "ora" | "quindi" | "infine" => {
            Filler
        }
        "small" | "medium" | "large" | "back" | "second" | "third" => Qualifier,
        "disks" | "discs" | "rings" | "pegs" | "rods" | "towers" | "dischi" | "pioli" => Plural,
        "all" | "everything" | "whole" | "entire" | "hanoi" | "goal" | "task" | "puzzle"
        | "problem" | "tutti" | "obiettivo" => Task,
        "no" | "not" | "cannot" | "illegal" | "invalid" | "wrong" | "wait" | "oops" | "undo"
        | "twice" | "times" | "non" | "volte" => Objection,
        _ => Word,
    }
}
