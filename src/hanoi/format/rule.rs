//! The notations for rules.

use std::str::FromStr;

use itertools::Itertools;

use super::blame::fix_for;
use crate::hanoi::puzzle::{NamedRule, Peg, PegGraph, PuzzleError, Stacking, Which};
use crate::search::space::Cost;
use crate::text::field::Field;
use crate::text::lines::is_space;
use crate::text::names::{look_up, unknown};
use crate::text::{ReadError, quoted};

/// A peg graph as it was written, before the number of pegs is known.
pub(super) enum WrittenGraph<'a> {
    Named(NamedRule),
    Arcs(&'a Field, Vec<WrittenArc<'a>>),
}

pub(super) struct WrittenArc<'a> {
    text: &'a str,
    from: Peg,
    to: Peg,
    cost: Cost,
}

impl<'a> WrittenGraph<'a> {
    pub fn parse(field: &'a Field) -> Result<Self, ReadError> {
        let text = field.text();
        let is_named =
            |rule: &&NamedRule| rule.names().iter().any(|n| n.eq_ignore_ascii_case(text));
        if let Some(&rule) = NamedRule::ALL.iter().find(is_named) {
            return Ok(Self::Named(rule));
        }
        if text.rsplit('.').next() == Some("toml") {
            let fix = "write the rule itself here; a rule file works only in --rules";
            return Err(field.error("a file cannot refer to another file", fix));
        }
        if text.len() != 2 && text.chars().all(char::is_alphabetic) {
            let names = NamedRule::ALL.iter().flat_map(|rule| rule.names()).copied();
            let known = names.chain(["or an arc list such as A-B,BC"]).collect_vec();
            return Err(unknown(field, "rule", &known));
        }
        let mut arcs: Vec<WrittenArc> = Vec::new();
        for text in text.split(',').map(|arc| arc.trim_matches(is_space)) {
            for arc in parse_arc(field, text)? {
                match arcs
                    .iter()
                    .find(|old| (old.from, old.to) == (arc.from, arc.to))
                {
                    None => arcs.push(arc),
                    Some(old) if old.cost == arc.cost => {}
                    Some(_) => {
                        let cause = format!("the move {}{} has two costs", arc.from, arc.to);
                        return Err(field.error_at(text, cause, "give each move once"));
                    }
                }
            }
        }
        Ok(Self::Arcs(field, arcs))
    }

    /// The pegs up to the last that an arc list names.
    pub fn pegs(&self) -> Option<usize> {
        let Self::Arcs(_, arcs) = self else {
            return None;
        };
        arcs.iter()
            .map(|arc| arc.from.max(arc.to).index() + 1)
            .max()
    }

    /// The graph on a number of pegs that is known to be from 2 to 16.
    pub fn on(&self, pegs: usize) -> Result<PegGraph, ReadError> {
        let plain = |error: PuzzleError| ReadError::new(error.to_string(), fix_for(&error));
        match self {
            Self::Named(rule) => PegGraph::named(*rule, pegs).map_err(plain),
            Self::Arcs(field, arcs) => {
                let mut graph = PegGraph::new(pegs).map_err(plain)?;
                for arc in arcs {
                    let larger = graph.with_arc(arc.from, arc.to, arc.cost);
                    graph = larger.map_err(|error| field.blame_at(arc.text, &error))?;
                }
                Ok(graph)
            }
        }
    }
}

/// One arc such as `AB`, or the two of `A-B=4`.
fn parse_arc<'a>(field: &Field, text: &'a str) -> Result<Vec<WrittenArc<'a>>, ReadError> {
    let (ends, cost) = text.split_once('=').unwrap_or((text, "1"));
    let cost = field.number_at(cost.trim_matches(is_space), "write a cost such as A-B=4")?;
    let cost = Cost::try_from(cost).unwrap_or(Cost::MAX);
    let peg = |c: char| Peg::new((c.to_ascii_uppercase() as usize).wrapping_sub('A' as usize));
    let signs: Vec<char> = ends.chars().filter(|&c| !is_space(c)).take(4).collect();
    let (pegs, two_way) = match signs[..] {
        [from, to] => (peg(from).zip(peg(to)), false),
        [from, '-' | '\u{2013}', to] => (peg(from).zip(peg(to)), true),
        _ => (None, false),
    };
    let Some((from, to)) = pegs.filter(|(from, to)| from != to) else {
        let fix =
            "name two different pegs from A to P: AB goes one way, A-B both, and A-B=4 costs 4";
        return Err(field.error_at(text, format!("{} is not an arc", quoted(text)), fix));
    };
    let arc = |from, to| WrittenArc {
        text,
        from,
        to,
        cost,
    };
    if two_way {
        return Ok(vec![arc(from, to), arc(to, from)]);
    }
    Ok(vec![arc(from, to)])
}

/// The text after `prefix`, which may be in either letter case.
pub(super) fn after<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    let (head, rest) = text.split_at_checked(prefix.len())?;
    head.eq_ignore_ascii_case(prefix)
        .then(|| rest.trim_matches(is_space))
}

pub(super) fn stacking(field: &Field) -> Result<Stacking, ReadError> {
    if let Some(gap) = after(field.text(), "within:") {
        let fix = "write within:K, with K at least 1";
        return match field.number_at(gap, fix)? {
            0 => Err(field.error_at(gap, "K cannot be 0", fix)),
            gap => Ok(Stacking::Within(gap)),
        };
    }
    let known = [
        ("smaller", Stacking::Smaller),
        ("within:2", Stacking::Within(2)),
        ("any", Stacking::Any),
        ("magnetic", Stacking::Magnetic),
    ];
    look_up(field, "stacking", &known)
}

pub(super) fn capacity(field: &Field) -> Result<Vec<usize>, ReadError> {
    let list = field.text().trim_start_matches('[').trim_end_matches(']');
    let numbers = list
        .split(',')
        .map(|number| number.trim_matches(|c| is_space(c) || c == '"'));
    let fix = "give the most disks for each peg, such as 3,2,1";
    numbers.map(|number| field.number_at(number, fix)).collect()
}

pub(super) fn which(field: &Field) -> Result<Which, ReadError> {
    let text = field.text();
    if !text.starts_with(|c: char| c.is_ascii_digit()) {
        let known = [
            ("odd", Which::Odd),
            ("even", Which::Even),
            ("largest", Which::Largest),
            ("smallest", Which::Range(1, 1)),
            ("1..4", Which::Range(1, 4)),
        ];
        return look_up(field, "group of disks", &known);
    }
    let fix = "write one disk such as 3, or a range such as 1..4; the smallest disk is 1";
    let (first, last) = text.split_once("..").unwrap_or((text, text));
    let number = |part: &str| field.number_at(part.trim_matches(is_space), fix);
    match (number(first)?, number(last)?) {
        (0, _) => Err(field.error("there is no disk 0", fix)),
        (first, last) if first > last => Err(field.error("this range holds no disk", fix)),
        (first, last) => Ok(Which::Range(first, last)),
    }
}

/// Reads a name such as `classic`, for three pegs, or an arc list such as `A-B=4,BC`.
impl FromStr for PegGraph {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        let field = Field::option("", text);
        let written = WrittenGraph::parse(&field)?;
        written.on(written.pegs().unwrap_or(3))
    }
}

impl FromStr for Stacking {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        stacking(&Field::option("", text))
    }
}
