//! The notation for expressions: Rust's, for whole numbers and truth values.
//!
//! Peg's precedence parser builds the tree, and each operator checks its operands' types. The
//! grammar accepts any text: a part with a mistake has the error as its value, and the first error
//! is passed up.

use std::ops::Range;
use std::str::FromStr;

use itertools::Itertools;

use crate::hanoi::puzzle::expression::{Node, Operator, Term, Variable};
use crate::hanoi::puzzle::{Expression, MAX_DISKS, MAX_PEGS, Peg};
use crate::text::field::Field;
use crate::text::lines::is_space;
use crate::text::names::nearest;
use crate::text::{ReadError, printable, quoted};

/// These two keep every recursion over the tree shallow.
const MAX_BYTES: usize = 1000;
const MAX_NESTING: usize = 32;

const NAMES: [(&str, Term); 16] = [
    ("disk", Term::Variable(Variable::Disk)),
    ("size", Term::Variable(Variable::Size)),
    ("colour", Term::Variable(Variable::Colour)),
    ("face_up", Term::Variable(Variable::FaceUp)),
    ("from", Term::Variable(Variable::From)),
    ("to", Term::Variable(Variable::To)),
    ("top", Term::Variable(Variable::Top)),
    ("top_size", Term::Variable(Variable::TopSize)),
    ("top_colour", Term::Variable(Variable::TopColour)),
    ("top_face_up", Term::Variable(Variable::TopFaceUp)),
    ("height", Term::Variable(Variable::Height)),
    ("n", Term::Variable(Variable::N)),
    ("color", Term::Variable(Variable::Colour)),
    ("top_color", Term::Variable(Variable::TopColour)),
    ("true", Term::Constant(1)),
    ("false", Term::Constant(0)),
];

const FUNCTIONS: [(&str, Operator, &str); 4] = [
    ("pow", Operator::Power, "pow(2, disk)"),
    ("min", Operator::Min, "min(disk, 5)"),
    ("max", Operator::Max, "max(disk, 5)"),
    ("abs", Operator::Distance, "abs(to - from)"),
];

type Parsed = Result<Node, ReadError>;

pub(super) fn read(field: &Field) -> Result<Expression, ReadError> {
    let text = field.text();
    let is_list =
        text.starts_with('[') || text.contains(',') && !text.contains(['(', '<', '>', '=']);
    let root = if is_list {
        list(field)?
    } else if text.len() > MAX_BYTES {
        let cause = format!("an expression has at most {MAX_BYTES} characters");
        return Err(field.error(cause, "shorten it"));
    } else {
        notation::formula(text, field).expect("the grammar accepts any text")?
    };
    let text = text.into();
    Ok(Expression { text, root })
}

/// Refuses a comparison that depends on how the pegs are numbered. A command counts them from 1, but
/// an expression from 0.
#[cfg_attr(not(feature = "cli"), expect(dead_code))]
pub(crate) fn expect_no_peg_numbers(field: &Field) -> Result<(), ReadError> {
    let expression = read(field)?;
    let comparisons = expression.numbered_comparisons();
    let Some(first) = comparisons.first() else {
        return Ok(());
    };
    let numbers: Option<Vec<_>> = comparisons
        .iter()
        .map(|own| Some(own.peg_number()?.0))
        .collect();
    let letters = match numbers {
        Some(numbers) => {
            let first_peg = usize::from(!numbers.contains(&0));
            let lettered = printable(&expression.with_letters(first_peg, MAX_PEGS));
            format!("write `{lettered}` if the first peg is {first_peg}")
        }
        None => "name the pegs by their letters, as in `to != C`".into(),
    };
    let part = &field.text()[first.span.clone()];
    let cause = format!(
        "{} depends on whether the pegs count from 0 or 1",
        quoted(part)
    );
    let fix = format!("{letters}, or give --first-peg 0 to count them from 0");
    Err(field.error_at(part, cause, fix))
}

fn list(field: &Field) -> Parsed {
    let (text, mut numbers) = (field.text(), Vec::new());
    let items = text.trim_start_matches('[').trim_end_matches(']');
    for item in items.split(',').take(MAX_DISKS + 1) {
        let item = item.trim_matches(|c| is_space(c) || c == '"');
        let cause = "is not a whole number of at most 18 digits";
        let fix = "give a number for each disk, such as 1,2,2,5";
        numbers.push(item.parse().map_err(|_| wrong(field, item, cause, fix))?);
    }
    Ok(Node {
        term: Term::List(numbers),
        is_truth: false,
        span: 0..text.len(),
    })
}

peg::parser! {
    grammar notation(field: &Field) for str {
        pub rule formula() -> Parsed = root:logic(0) _ rest:$([_]*) {
            let root = root?;
            if rest.is_empty() { Ok(root) } else { Err(unexpected(field, rest)) }
        }

        rule logic(depth: usize) -> Parsed = precedence! {
            a:(@) _ "||" b:@ { binary(field, Operator::Or, a?, b?) }
            --
            a:(@) _ "&&" b:@ { binary(field, Operator::And, a?, b?) }
            --
            a:comparison(depth) { a }
        }

        // There is at most one, since comparisons cannot be chained.
        rule comparison(depth: usize) -> Parsed
            = a:arithmetic(depth) rest:(_ sign:relation() b:arithmetic(depth) { (sign, b) })? {
                match rest {
                    Some((sign, b)) => binary(field, sign, a?, b?),
                    None => a,
                }
            }
        rule relation() -> Operator
            = "==" { Operator::Equal } / "!=" { Operator::Unequal }
            / "<=" { Operator::AtMost } / "<" { Operator::Less }
            / ">=" { Operator::AtLeast } / ">" { Operator::Greater }

        rule arithmetic(depth: usize) -> Parsed = precedence! {
            a:(@) _ "+" b:@ { binary(field, Operator::Add, a?, b?) }
            a:(@) _ "-" b:@ { binary(field, Operator::Subtract, a?, b?) }
            --
            a:(@) _ "*" b:@ { binary(field, Operator::Multiply, a?, b?) }
            a:(@) _ "/" b:@ { binary(field, Operator::Divide, a?, b?) }
            a:(@) _ "%" b:@ { binary(field, Operator::Remainder, a?, b?) }
            --
            _ a:operand(depth) { a }
        }

        rule operand(depth: usize) -> Parsed
            = too_deep(depth) sign:$(['(' | '-' | '!'] / keyword_if() / word() _ "(") {
                let fix = "use at most 32 levels of parentheses and signs";
                Err(wrong(field, sign, "is nested too deeply", fix))
            }
            / start:at() "(" a:logic(depth + 1) _ end:at() ")"? { group(field, start..end, a?) }
            / start:at() "-" _ a:operand(depth + 1) { unary(field, Operator::Subtract, start, a?) }
            / start:at() "!" _ a:operand(depth + 1) { unary(field, Operator::Equal, start, a?) }
            / start:at() keyword_if() test:logic(depth + 1) yes:block(depth + 1) no:otherwise(depth + 1) {
                choice(field, start, test?, yes?, no?)
            }
            / start:at() name:$(word()) _ "(" arguments:(logic(depth + 1) ++ (_ ",")) _ end:at() ")"? {
                call(field, name, start..end, arguments.into_iter().try_collect()?)
            }
            / start:at() word() end:at() { atom(field, start..end) }
            / rest:$([_]*) { Err(unexpected(field, rest)) }

        rule block(depth: usize) -> Parsed
            = _ start:at() "{" a:logic(depth) _ end:at() "}"? { group(field, start..end, a?) }
            / _ rest:$([_]*) { Err(incomplete_if(field, rest)) }

        rule otherwise(depth: usize) -> Parsed
            = _ "else" _ &keyword_if() a:operand(depth) { a }
            / _ "else" a:block(depth) { a }
            / _ rest:$([_]*) { Err(incomplete_if(field, rest)) }

        rule keyword_if() = "if" !word()

        rule too_deep(depth: usize) = {? if depth == MAX_NESTING { Ok(()) } else { Err("") } }
        rule word() = [c if c.is_alphanumeric() || c == '_']+
        rule at() -> usize = position!()
        rule _() = [c if is_space(c)]*
    }
}

/// `span` runs from a `(` or a `{` to where it should be closed.
fn group(field: &Field, span: Range<usize>, inner: Node) -> Parsed {
    let (open, rest) = (&field.text()[span.start..][..1], &field.text()[span.end..]);
    let span = span.start..span.end + 1;
    let close = if open == "{" { '}' } else { ')' };
    match rest.chars().next() {
        Some(sign) if sign == close => Ok(Node { span, ..inner }),
        Some(_) => Err(unexpected(field, rest)),
        None => Err(wrong(
            field,
            open,
            "is never closed",
            &format!("add a `{close}`"),
        )),
    }
}

/// A function's value. `span` runs from its name to where its `)` should be.
fn call(field: &Field, name: &str, span: Range<usize>, arguments: Vec<Node>) -> Parsed {
    let Some(&(_, operator, example)) = FUNCTIONS.iter().find(|own| own.0 == name) else {
        let fix = match name {
            "not" => "write `!` for not, `&&` for and, and `||` for or",
            _ => "use pow, min, max or abs, and `*` to multiply",
        };
        return Err(wrong(field, name, "is no function", fix));
    };
    let zero = Node {
        term: Term::Constant(0),
        is_truth: false,
        span: span.clone(),
    };
    let arguments = (operator == Operator::Distance)
        .then_some(zero)
        .into_iter()
        .chain(arguments);
    let Some([left, right]) = arguments.collect_array() else {
        return Err(wrong(
            field,
            name,
            "has another number of arguments",
            &format!("write `{example}`"),
        ));
    };
    let open = span.start + field.text()[span.clone()].find('(').unwrap_or(0);
    let whole = group(field, open..span.end, binary(field, operator, left, right)?)?;
    Ok(Node {
        span: span.start..whole.span.end,
        ..whole
    })
}

/// `if test { yes } else { no }`, which begins at `start`.
fn choice(field: &Field, start: usize, test: Node, yes: Node, no: Node) -> Parsed {
    expect_type(field, &test, true)?;
    expect_type(field, &no, yes.is_truth)?;
    Ok(Node {
        is_truth: yes.is_truth,
        span: start..no.span.end,
        term: Term::If(Box::new([test, yes, no])),
    })
}

fn incomplete_if(field: &Field, rest: &str) -> ReadError {
    field.error_at(
        rest,
        "this `if` is not complete",
        "write it as `if disk < 3 { 1 } else { 2 }`",
    )
}

/// `0 - inner` or `false == inner`, for the sign at `start`.
fn unary(field: &Field, operator: Operator, start: usize, inner: Node) -> Parsed {
    let zero = Node {
        term: Term::Constant(0),
        is_truth: operator == Operator::Equal,
        span: start..start + 1,
    };
    expect_type(field, &inner, zero.is_truth)?;
    binary(field, operator, zero, inner)
}

fn atom(field: &Field, span: Range<usize>) -> Parsed {
    let word = &field.text()[span.clone()];
    let peg = Peg::all(MAX_PEGS).find(|peg| word.chars().eq([peg.letter()]));
    let named = NAMES.into_iter().find(|(name, _)| *name == word);
    let term = match (peg, named, word.parse()) {
        (Some(peg), ..) => Term::Peg(peg),
        (_, Some((_, term)), _) => term,
        (.., Ok(number)) => Term::Constant(number),
        _ if word.starts_with(|c: char| c.is_ascii_digit()) => {
            let fix = "write digits only, at most 18 of them, and `*` to multiply";
            return Err(wrong(field, word, "is no number", fix));
        }
        _ => {
            let cause = format!("there is no name {}", quoted(word));
            return Err(field.error_at(word, cause, name_fix(word)));
        }
    };
    let is_truth = matches!(word, "true" | "false" | "face_up" | "top_face_up");
    Ok(Node {
        term,
        is_truth,
        span,
    })
}

fn binary(field: &Field, operator: Operator, left: Node, right: Node) -> Parsed {
    use Operator::{
        Add, And, Distance, Divide, Max, Min, Multiply, Or, Power, Remainder, Subtract,
    };
    let (takes_truth, is_truth) = match operator {
        Add | Subtract | Multiply | Divide | Remainder | Power | Min | Max | Distance => {
            (false, false)
        }
        And | Or => (true, true),
        _ => (left.is_truth && right.is_truth, true),
    };
    expect_type(field, &left, takes_truth)?;
    expect_type(field, &right, takes_truth)?;
    let span = left.span.start..right.span.end;
    Ok(Node {
        term: Term::Binary(operator, Box::new([left, right])),
        is_truth,
        span,
    })
}

fn expect_type(field: &Field, node: &Node, is_truth: bool) -> Result<(), ReadError> {
    match node.type_mistake(is_truth) {
        Some((cause, fix)) => Err(wrong(field, &field.text()[node.span.clone()], cause, fix)),
        None => Ok(()),
    }
}

/// An error that quotes a `part` of the text, and goes on with the `cause`.
fn wrong(field: &Field, part: &str, cause: &str, fix: &str) -> ReadError {
    field.error_at(part, format!("{} {cause}", quoted(part)), fix)
}

/// The error for a text that cannot go on with this `rest`.
fn unexpected(field: &Field, rest: &str) -> ReadError {
    if rest.is_empty() {
        let fix = "add a number, a name or a part in parentheses";
        return field.error_at(rest, "the expression ends too early", fix);
    }
    let word_end = rest.find(|c: char| !c.is_alphanumeric());
    let end = word_end.unwrap_or(rest.len());
    let (text, part) = (field.text(), &rest[..end.max(rest.ceil_char_boundary(1))]);
    let fix = match part {
        _ if rest.starts_with("==") || matches!(part, "<" | ">" | "!") => {
            "comparisons cannot be chained; join two with `&&`"
        }
        _ if text.chars().all(|c| c.is_ascii_digit() || is_space(c)) => {
            "part the numbers of a list with commas, as in 1,2,2,5"
        }
        "=" => "write `==`, `<=` or `>=` to compare",
        "&" | "and" => "write `&&`",
        "|" | "or" => "write `||`",
        "^" | "*" => "write a power as `pow(2, disk)`",
        "." => "numbers are whole",
        "?" => "write a choice as `if disk < 3 { 1 } else { 2 }`",
        ")" => "remove it, or add what is missing before it",
        _ => "join numbers and names with + - * / % == != < <= > >= && ||",
    };
    wrong(field, part, "is not expected here", fix)
}

fn name_fix(word: &str) -> String {
    let names = NAMES.map(|(name, _)| name);
    match nearest(word, names, 3) {
        _ if word == "not" => "write `!`".into(),
        Some(name) => format!("did you mean `{name}`?"),
        None if matches!(word.as_bytes(), [b'a'..=b'p']) => {
            format!("did you mean peg `{}`?", word.to_uppercase())
        }
        // The names past these are other spellings and constants.
        None => format!(
            "use one of {}, or a peg from A to P",
            names[..12].join(", ")
        ),
    }
}

/// Reads a formula such as `top == 0 || colour != top_colour`, or a list such as `1,2,2,5`.
impl FromStr for Expression {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        read(&Field::option("", text))
    }
}
