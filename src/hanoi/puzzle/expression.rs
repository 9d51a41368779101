//! The expressions in a rule: a syntax tree, its value, and bounds on its value.
//!
//! `format/expression.rs` reads them. A truth value is 0 or 1 here, since types are checked there.

use std::fmt;
use std::ops::Range;

use itertools::Itertools;

use super::Peg;

/// A size, a colour, a condition or a cost, as in `(disk + 1) / 2` or `1,2,2,5`.
///
/// It is made by [`str::parse`]. `docs/rules.md` has its operators and names.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Expression {
    pub(crate) text: String,
    pub(crate) root: Node,
}

/// What an expression can read about a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Variable {
    Disk,
    N,
    Size,
    Colour,
    FaceUp,
    From,
    To,
    Top,
    TopSize,
    TopColour,
    TopFaceUp,
    Height,
}

/// A value for each [`Variable`].
pub(crate) type Values<T = i64> = [T; 12];

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Node {
    pub term: Term,
    pub is_truth: bool,
    /// Where it stands in the text.
    pub span: Range<usize>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Term {
    Constant(i64),
    /// A peg by its letter. Its value counts from 0.
    Peg(Peg),
    Variable(Variable),
    /// A number for each disk.
    List(Vec<i64>),
    Binary(Operator, Box<[Node; 2]>),
    /// A condition, and the values for when it holds and when it does not.
    If(Box<[Node; 3]>),
}

/// `-x` is kept as `0 - x`, `!x` as `false == x`, and `abs(x)` as the distance from 0 to x.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Power,
    Min,
    Max,
    Distance,
    Less,
    AtMost,
    Greater,
    AtLeast,
    Equal,
    Unequal,
    And,
    Or,
}

/// A part of an expression that has no value, and why.
pub(crate) type Undefined<'a> = (&'a Node, &'static str);

/// The least and the greatest value.
pub(crate) type Interval = (i64, i64);

impl Operator {
    #[inline]
    fn apply(self, a: i64, b: i64) -> Option<i64> {
        Some(match self {
            Self::Add => a.checked_add(b)?,
            Self::Subtract => a.checked_sub(b)?,
            Self::Multiply => a.checked_mul(b)?,
            Self::Divide => a.checked_div(b)?,
            Self::Remainder => a.checked_rem(b)?,
            Self::Power => a.checked_pow(b.try_into().ok()?)?,
            Self::Min => a.min(b),
            Self::Max => a.max(b),
            Self::Distance => a.abs_diff(b).try_into().ok()?,
            Self::Less => (a < b).into(),
            Self::AtMost => (a <= b).into(),
            Self::Greater => (a > b).into(),
            Self::AtLeast => (a >= b).into(),
            Self::Equal => (a == b).into(),
            Self::Unequal => (a != b).into(),
            Self::And => a & b,
            Self::Or => a | b,
        })
    }

    /// Whether this left side settles the result, so that the right side is not looked at.
    #[inline]
    fn stops_at(self, left: i64) -> bool {
        matches!((self, left), (Self::And, 0) | (Self::Or, 1))
    }
}

impl Node {
    pub fn value(&self, values: &Values) -> Result<i64, Undefined<'_>> {
        match &self.term {
            Term::Constant(value) => Ok(*value),
            Term::Peg(peg) => Ok(peg.index() as i64),
            Term::Variable(variable) => Ok(values[*variable as usize]),
            Term::List(list) => Ok(list[values[Variable::Disk as usize] as usize - 1]),
            Term::If(parts) => {
                parts[if parts[0].value(values)? == 1 { 1 } else { 2 }].value(values)
            }
            Term::Binary(operator, sides) => {
                let left = sides[0].value(values)?;
                if operator.stops_at(left) {
                    return Ok(left);
                }
                let right = sides[1].value(values)?;
                let why = match operator {
                    Operator::Divide | Operator::Remainder if right == 0 => "divides by zero",
                    Operator::Power if right < 0 => "has a negative exponent",
                    _ => "overflows 64 bits",
                };
                operator.apply(left, right).ok_or((self, why))
            }
        }
    }

    /// Interval arithmetic: bounds on the value, or `None` if there might be no value.
    pub fn bounds(&self, ranges: &Values<Interval>) -> Option<Interval> {
        let (operator, sides) = match &self.term {
            Term::Constant(value) => return Some((*value, *value)),
            Term::Peg(peg) => return Some((peg.index() as i64, peg.index() as i64)),
            Term::Variable(variable) => return Some(ranges[*variable as usize]),
            Term::List(list) => {
                let (least, most) = ranges[Variable::Disk as usize];
                return list[least as usize - 1..most as usize]
                    .iter()
                    .copied()
                    .minmax()
                    .into_option();
            }
            Term::If(parts) => {
                return match parts[0].bounds(ranges)? {
                    (1, _) => parts[1].bounds(ranges),
                    (_, 0) => parts[2].bounds(ranges),
                    _ => parts[1]
                        .bounds(ranges)
                        .zip(parts[2].bounds(ranges))
                        .map(|(a, b)| (a.0.min(b.0), a.1.max(b.1))),
                };
            }
            Term::Binary(operator, sides) => (*operator, sides),
        };
        let a = sides[0].bounds(ranges)?;
        if a.0 == a.1 && operator.stops_at(a.0) {
            return Some(a);
        }
        let b = sides[1].bounds(ranges)?;
        let are_exact = a.0 == a.1 && b.0 == b.1;
        match operator {
            Operator::Divide | Operator::Remainder if b.0 <= 0 && b.1 >= 0 => None,
            Operator::Remainder if !are_exact => {
                let most = b.0.checked_abs()?.max(b.1.checked_abs()?) - 1;
                (a.0 > i64::MIN).then_some((a.0.clamp(-most, 0), a.1.clamp(0, most)))
            }
            Operator::Equal | Operator::Unequal if !are_exact && a.0 <= b.1 && b.0 <= a.1 => {
                Some((0, 1))
            }
            Operator::Power if a.0 < 0 && !are_exact => None,
            Operator::Distance if a.0 <= b.1 && b.0 <= a.1 => {
                Some((0, operator.apply(a.0, b.1)?.max(operator.apply(a.1, b.0)?)))
            }
            // What is left is monotonic in each side, so its extremes lie at the corners.
            _ => {
                let corners = [(a.0, b.0), (a.0, b.1), (a.1, b.0), (a.1, b.1)];
                let [a, b, c, d] = corners.map(|(a, b)| operator.apply(a, b));
                [a?, b?, c?, d?].into_iter().minmax().into_option()
            }
        }
    }

    /// What is wrong, and the fix, unless it is a truth value or a number as wanted.
    pub fn type_mistake(&self, wants_truth: bool) -> Option<(&'static str, &'static str)> {
        match (self.is_truth, wants_truth) {
            (false, true) => Some((
                "is a number, not a truth value",
                "compare it, as in `top != 0`",
            )),
            (true, false) => Some((
                "is a truth value, not a number",
                "use it only with `&&`, `||` and `!`",
            )),
            _ => None,
        }
    }

    /// This node and all below it, in the order of the text.
    pub fn parts(&self) -> Vec<&Self> {
        match &self.term {
            Term::Binary(_, sides) => [sides[0].parts(), vec![self], sides[1].parts()].concat(),
            Term::If(parts) => [self]
                .into_iter()
                .chain(parts.iter().flat_map(Self::parts))
                .collect(),
            _ => vec![self],
        }
    }

    /// The variables that it reads, in order, each with its node.
    pub fn variables(&self) -> Vec<(Variable, &Self)> {
        let mut variables = Vec::new();
        for node in self.parts() {
            if let Term::Variable(variable) = node.term {
                variables.push((variable, node));
            }
        }
        variables
    }

    /// Of the sides of `a && b && ...`, the first that is false.
    pub fn false_part(&self, values: &Values) -> &Self {
        match &self.term {
            Term::Binary(Operator::And, sides) => {
                sides[usize::from(sides[0].value(values) == Ok(1))].false_part(values)
            }
            _ => self,
        }
    }
}

impl Expression {
    pub(crate) fn list(&self) -> Option<&[i64]> {
        match &self.root.term {
            Term::List(list) => Some(list),
            _ => None,
        }
    }

    /// The text of one of its nodes, on one line.
    pub(crate) fn text_of(&self, node: &Node) -> String {
        self.text[node.span.clone()].split_whitespace().join(" ")
    }

    /// What a node reads, as in ` for disk = 2, to = C`.
    pub(crate) fn case(&self, node: &Node, values: &Values) -> String {
        let tell = |(variable, node): (Variable, &Node)| {
            let (name, value) = (self.text_of(node), values[variable as usize]);
            match variable {
                Variable::From | Variable::To => format!("{name} = {}", Peg::at(value as usize)),
                _ if node.is_truth => format!("{name} = {}", value == 1),
                _ => format!("{name} = {value}"),
            }
        };
        match node.variables().into_iter().map(tell).unique().join(", ") {
            empty if empty.is_empty() => empty,
            case => format!(" for {case}"),
        }
    }
}

impl fmt::Display for Expression {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.text.split_whitespace().join(" "))
    }
}
