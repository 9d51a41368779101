//! Rules as data, for any number of disks.

use std::fmt;
use std::sync::Arc;

use itertools::Itertools;

use super::expression::{Node, Operator, Term, Variable};
use super::{Expression, MAX_DISK_RULES, NamedRule, Peg, PegGraph, PuzzleError, Stacking, State};
use crate::text::quoted;

/// The disks that a disk rule is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Which {
    /// Disks 1, 3, 5 and so on.
    Odd,
    /// Disks 2, 4, 6 and so on.
    Even,
    /// The largest disk of the puzzle.
    Largest,
    /// The first disk, the second, and those between.
    Range(usize, usize),
}

impl Which {
    fn includes(self, disk: usize, disks: usize) -> bool {
        match self {
            Self::Odd => !disk.is_multiple_of(2),
            Self::Even => disk.is_multiple_of(2),
            Self::Largest => disk == disks,
            Self::Range(first, last) => (first..=last).contains(&disk),
        }
    }
}

impl fmt::Display for Which {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Odd => f.write_str("odd"),
            Self::Even => f.write_str("even"),
            Self::Largest => f.write_str("largest"),
            Self::Range(first, last) if first == last => write!(f, "{first}"),
            Self::Range(first, last) => write!(f, "{first}..{last}"),
        }
    }
}

/// Everything that decides whether a move is legal and what it costs.
///
/// ```
/// use hanoi_search::{NamedRule, Rules, Stacking};
///
/// let london = Rules::named(NamedRule::Classic, 3)?
///     .with_stacking(Stacking::Any)
///     .with_capacity(vec![3, 2, 1])?;
/// assert_eq!(london.to_string(), "classic, stacking any, capacity 3,2,1");
/// # Ok::<(), hanoi_search::PuzzleError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rules {
    graph: PegGraph,
    exceptions: Vec<(Which, PegGraph)>,
    stacking: Stacking,
    capacity: Option<Vec<usize>>,
    flips_disks: bool,
    /// One for each [`RulePart`].
    expressions: [Option<Arc<Expression>>; 4],
}

/// The parts of a rule that are an [`Expression`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum RulePart {
    /// Each disk's size, which never falls as its number rises. Stackings compare sizes.
    DiskSize,
    /// Each disk's colour. Disks of one size and colour are interchangeable in the goal.
    DiskColour,
    /// A condition that every move must meet too.
    AllowIf,
    /// A move's cost, in place of its arc's.
    MoveCost,
}

/// What an expression names, but its rules do not have.
#[derive(Clone, Copy)]
pub(crate) enum Missing {
    Peg(Peg),
    PegNumber,
    Colours,
    Faces,
}

impl RulePart {
    pub(crate) const ALL: [Self; 4] = [
        Self::DiskSize,
        Self::DiskColour,
        Self::AllowIf,
        Self::MoveCost,
    ];

    /// An error about one node of this part's expression.
    pub(super) fn error(self, node: &Node, cause: String, fix: &'static str) -> PuzzleError {
        let (part, span) = (self, node.span.clone());
        PuzzleError::Expression {
            part,
            span,
            cause,
            fix,
        }
    }
}

impl Rules {
    /// Ordinary stacking, with every disk following `graph`.
    pub fn new(graph: PegGraph) -> Self {
        Self {
            graph,
            exceptions: Vec::new(),
            stacking: Stacking::Smaller,
            capacity: None,
            flips_disks: false,
            expressions: Default::default(),
        }
    }

    /// A named rule on this many pegs.
    ///
    /// # Errors
    /// Unless there are 2 to 16 pegs.
    pub fn named(rule: NamedRule, pegs: usize) -> Result<Self, PuzzleError> {
        PegGraph::named(rule, pegs).map(Self::new)
    }

    /// Lets some disks follow another graph. The last rule that matches a disk wins.
    ///
    /// # Errors
    /// If the graph has another number of pegs, or there are too many disk rules.
    pub fn with_disk_rule(mut self, which: Which, graph: PegGraph) -> Result<Self, PuzzleError> {
        self.expect_pegs(graph.pegs())?;
        if self.exceptions.len() == MAX_DISK_RULES {
            return Err(PuzzleError::TooManyDiskRules);
        }
        self.exceptions.push((which, graph));
        Ok(self)
    }

    /// Changes what a disk may be put on.
    #[must_use]
    pub fn with_stacking(mut self, stacking: Stacking) -> Self {
        self.stacking = stacking;
        self
    }

    /// Limits the disks on each peg.
    ///
    /// # Errors
    /// Unless there is one capacity for each peg.
    pub fn with_capacity(mut self, capacity: Vec<usize>) -> Result<Self, PuzzleError> {
        self.expect_pegs(capacity.len())?;
        self.capacity = Some(capacity);
        Ok(self)
    }

    /// Makes every move turn the disk over, and faces count in the goal.
    #[must_use]
    pub fn with_flipping(mut self) -> Self {
        self.flips_disks = true;
        self
    }

    /// Sets the disks' sizes or colours, a condition on moves, or their cost.
    ///
    /// ```
    /// use hanoi_search::{NamedRule, Puzzle, RulePart, Rules, solve};
    ///
    /// let rainbow = Rules::named(NamedRule::Classic, 3)?
    ///     .with_expression(RulePart::DiskColour, "disk % 3".parse()?)?
    ///     .with_expression(RulePart::AllowIf, "top == 0 || colour != top_colour".parse()?)?;
    /// let solution = solve(&Puzzle::towers(rainbow, 4)?).into_result()?;
    /// assert_eq!(solution.cost().to_string(), "19");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the expression has the wrong type, or reads what this part cannot. Its values are checked
    /// when a puzzle is made.
    pub fn with_expression(
        mut self,
        part: RulePart,
        expression: Expression,
    ) -> Result<Self, PuzzleError> {
        let root = &expression.root;
        let refuse = |node, cause, fix| {
            let text = quoted(&expression.text_of(node));
            Err(part.error(node, format!("{text} {cause}"), fix))
        };
        let is_of_disk = matches!(part, RulePart::DiskSize | RulePart::DiskColour);
        let mut variables = root.variables().into_iter();
        let of_move =
            variables.find(|(variable, _)| !matches!(variable, Variable::Disk | Variable::N));
        if let Some((_, node)) = of_move.filter(|_| is_of_disk) {
            let fix = "sizes and colours may use `disk` and `n`";
            return refuse(node, "is not known here", fix);
        }
        if part == RulePart::AllowIf && expression.list().is_some() {
            let fix = "only sizes, colours and costs take one; write a formula";
            return refuse(root, "is a list", fix);
        }
        if let Some((cause, fix)) = root.type_mistake(part == RulePart::AllowIf) {
            return refuse(root, cause, fix);
        }
        self.expressions[part as usize] = Some(Arc::new(expression));
        Ok(self)
    }

    /// The expression for this part, if there is one.
    #[inline]
    pub fn expression(&self, part: RulePart) -> Option<&Expression> {
        self.expressions[part as usize].as_deref()
    }

    /// The names that the condition and the cost read.
    pub(crate) fn move_variables(&self) -> Vec<Variable> {
        let parts = [RulePart::AllowIf, RulePart::MoveCost]
            .into_iter()
            .filter_map(|part| self.expression(part));
        parts
            .flat_map(|part| part.root.variables())
            .map(|(variable, _)| variable)
            .collect()
    }

    /// Whether moves turn the disks over and faces count in the goal.
    pub fn flips_disks(&self) -> bool {
        self.flips_disks
    }

    /// Whether there are only peg graphs, a stacking and capacities.
    pub(crate) fn is_plain(&self) -> bool {
        !self.flips_disks && self.expressions.iter().all(Option::is_none)
    }

    /// Refuses a name that means nothing under these rules, since the rule cannot be the one meant.
    pub(super) fn expect_meaningful_names(&self) -> Result<(), PuzzleError> {
        let Some((part, node, missing)) = self.meaningless_name() else {
            return Ok(());
        };
        let last = Peg::at(self.pegs() - 1);
        let (cause, fix) = match missing {
            Missing::Peg(_) => (
                format!("is no peg of this puzzle, which has A to {last}"),
                "name one of those, or give more pegs",
            ),
            Missing::PegNumber => (
                format!(
                    "names no peg, as they count from 0 to {} here",
                    last.index()
                ),
                "name the peg by its letter, A being the first",
            ),
            Missing::Colours => (
                "means nothing here, as the disks have no colours".into(),
                "give the disks colours",
            ),
            Missing::Faces => (
                "means nothing here, as the disks never turn over".into(),
                "let the disks flip",
            ),
        };
        let text = self.expression(part).map(|own| own.text_of(node));
        let text = quoted(&text.unwrap_or_default());
        Err(part.error(node, format!("{text} {cause}"), fix))
    }

    /// The first name in an expression for something that these rules do not have.
    pub(crate) fn meaningless_name(&self) -> Option<(RulePart, &Node, Missing)> {
        let has_colours = self.expression(RulePart::DiskColour).is_some();
        let has_faces = self.flips_disks || self.stacking.flips();
        let missing = |node: &Node| match node.term {
            Term::Peg(peg) if peg.index() >= self.pegs() => Some(Missing::Peg(peg)),
            Term::Binary(Operator::Equal | Operator::Unequal, _) => {
                (node.peg_number()?.0 >= self.pegs()).then_some(Missing::PegNumber)
            }
            Term::Variable(Variable::Colour | Variable::TopColour) if !has_colours => {
                Some(Missing::Colours)
            }
            Term::Variable(Variable::FaceUp | Variable::TopFaceUp) if !has_faces => {
                Some(Missing::Faces)
            }
            _ => None,
        };
        RulePart::ALL.into_iter().find_map(|part| {
            let mut nodes = self.expression(part)?.root.parts().into_iter();
            nodes.find_map(|node| Some((part, node, missing(node)?)))
        })
    }

    /// The number of disks, if a list shows it.
    pub(crate) fn listed_disks(&self) -> Option<usize> {
        self.expressions
            .iter()
            .flatten()
            .find_map(|own| Some(own.list()?.len()))
    }

    /// The same rules with their lists cut to the smallest `disks`.
    pub(crate) fn for_smallest(mut self, disks: usize) -> Self {
        for expression in self.expressions.iter_mut().flatten() {
            if let Term::List(list) = &mut Arc::make_mut(expression).root.term {
                list.truncate(disks);
            }
        }
        self
    }

    fn expect_pegs(&self, given: usize) -> Result<(), PuzzleError> {
        match self.pegs() {
            pegs if pegs == given => Ok(()),
            pegs => Err(PuzzleError::PegsDiffer { given, pegs }),
        }
    }

    /// The number of pegs.
    pub fn pegs(&self) -> usize {
        self.graph.pegs()
    }

    /// The graph for disks that no disk rule matches.
    pub fn graph(&self) -> &PegGraph {
        &self.graph
    }

    /// The disk rules, in order.
    pub fn disk_rules(&self) -> impl ExactSizeIterator<Item = (Which, &PegGraph)> {
        self.exceptions.iter().map(|(which, graph)| (*which, graph))
    }

    /// What a disk may be put on.
    pub fn stacking(&self) -> Stacking {
        self.stacking
    }

    /// The most disks that each peg holds, if that is limited.
    pub fn capacity(&self) -> Option<&[usize]> {
        self.capacity.as_deref()
    }

    #[inline]
    pub(crate) fn capacity_of(&self, peg: Peg) -> usize {
        self.capacity().map_or(usize::MAX, |most| most[peg.index()])
    }

    /// The graph that `disk` of `disks` follows, before any condition or cost.
    pub(crate) fn graph_for(&self, disk: usize, disks: usize) -> &PegGraph {
        let mut matching = self
            .exceptions
            .iter()
            .filter(|(which, _)| which.includes(disk, disks));
        matching.next_back().map_or(&self.graph, |(_, graph)| graph)
    }

    /// The pegs filled in order, with as many of `disks` as they hold.
    pub(crate) fn filled(&self, disks: usize) -> State {
        let room = |peg| std::iter::repeat_n(peg, self.capacity_of(peg).min(disks));
        State::from_word(Peg::all(self.pegs()).flat_map(room).take(disks).collect())
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.graph)?;
        for (which, graph) in &self.exceptions {
            write!(f, ", disks {which}: {graph}")?;
        }
        if self.stacking != Stacking::Smaller {
            write!(f, ", stacking {}", self.stacking)?;
        }
        if let Some(capacity) = &self.capacity {
            write!(f, ", capacity {}", capacity.iter().join(","))?;
        }
        if self.flips_disks {
            f.write_str(", flipping")?;
        }
        let names = ["sizes", "colours", "if", "cost"];
        for (name, expression) in names.iter().zip(&self.expressions) {
            if let Some(expression) = expression {
                write!(f, ", {name} {}", quoted(&expression.to_string()))?;
            }
        }
        Ok(())
    }
}
