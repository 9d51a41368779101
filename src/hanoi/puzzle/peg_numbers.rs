//! The comparisons in an expression whose meaning depends on the first peg's number.
//!
//! `from` and `to` count from 0. `to != C` and `to - from == 1` would mean the same if they counted
//! from 1, but `to != 3` would not.

use super::expression::{Expression, Node, Operator, Term, Variable};

/// What happens to a value if every peg's number rises by one.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Shift {
    By(i64),
    /// It is a peg's remainder, as in `(from + 1) % 3`, which stands for a peg again.
    Wraps,
    Irregular,
}

impl Node {
    fn shift(&self) -> Shift {
        use Shift::{By, Irregular, Wraps};
        match &self.term {
            Term::Peg(_) | Term::Variable(Variable::From | Variable::To) => By(1),
            Term::Binary(operator, sides) if !self.is_truth => {
                match (operator, sides[0].shift(), sides[1].shift()) {
                    (Operator::Add, By(a), By(b)) => By(a + b),
                    (Operator::Subtract, By(a), By(b)) => By(a - b),
                    (Operator::Min | Operator::Max, By(a), By(b)) if a == b => By(a),
                    (_, By(0), By(0)) => By(0),
                    (Operator::Remainder, By(1), By(0)) => Wraps,
                    _ => Irregular,
                }
            }
            Term::If(parts) if !self.is_truth => match (parts[1].shift(), parts[2].shift()) {
                (a, b) if a == b => a,
                _ => Irregular,
            },
            _ => By(0),
        }
    }

    fn depends_on_numbering(&self) -> bool {
        use Shift::{By, Wraps};
        let Term::Binary(_, sides) = &self.term else {
            return false;
        };
        let shifts_alike = match (sides[0].shift(), sides[1].shift()) {
            (By(a), By(b)) => a == b,
            (Wraps, Wraps | By(1)) | (By(1), Wraps) => true,
            _ => false,
        };
        self.is_truth && !shifts_alike
    }

    /// In a comparison such as `to != 3`, the number and its node.
    pub fn peg_number(&self) -> Option<(usize, &Self)> {
        let Term::Binary(_, sides) = &self.term else {
            return None;
        };
        let is_peg =
            |node: &Self| matches!(node.term, Term::Variable(Variable::From | Variable::To));
        let other = &sides[1 - sides.iter().position(is_peg).filter(|_| self.is_truth)?];
        match other.term {
            Term::Constant(number) => Some((usize::try_from(number).ok()?, other)),
            _ => None,
        }
    }
}

impl Expression {
    /// The comparisons that would mean something else if the pegs counted from 1.
    pub(crate) fn numbered_comparisons(&self) -> Vec<&Node> {
        let mut parts = self.root.parts();
        parts.retain(|node| node.depends_on_numbering());
        parts
    }

    /// The text with a letter for each number that names one of these `pegs`, counting from `first`.
    pub(crate) fn with_letters(&self, first: usize, pegs: usize) -> String {
        let mut text = self.text.clone();
        for comparison in self.numbered_comparisons().into_iter().rev() {
            if let Some((number, node)) = comparison.peg_number()
                && (first..first + pegs).contains(&number)
            {
                let peg = super::Peg::at(number - first);
                text.replace_range(node.span.clone(), &peg.to_string());
            }
        }
        text
    }
}
