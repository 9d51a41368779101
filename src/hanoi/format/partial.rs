//! Reading the parts in a [`Spec`], and putting them together into a puzzle.

use std::borrow::Cow;

use super::blame::{fix_for, fix_for_missing};
use super::expression;
use super::rule::{self, WrittenGraph};
use super::spec::Spec;
use super::state::WrittenState;
use crate::hanoi::format::keys::EXPRESSION_KEYS;
use crate::hanoi::puzzle::{
    Arrangement, CompiledRules, Goal, MAX_DISKS, NamedRule, Peg, PegGraph, Puzzle, PuzzleError,
    RulePart, Rules, State,
};
use crate::text::field::Field;
use crate::text::{ReadError, quoted};

impl Spec {
    /// The puzzle, with defaults for whatever is missing. Digits in words count from `first_peg`.
    pub fn build(&self, first_peg: usize) -> Result<Puzzle, ReadError> {
        self.partial(first_peg)?.puzzle()
    }

    /// The rules and whatever else is given, for commands that choose the states themselves.
    pub fn partial(&self, first_peg: usize) -> Result<PartialPuzzle, ReadError> {
        let read = |key, end: usize| match self.get(key) {
            Some(field) => WrittenState::parse(field, first_peg).map(Some),
            None => Ok(self.exam_ends.as_ref().map(|ends| ends[end].clone())),
        };
        let ends = [read("from", 0)?, read("to", 1)?];
        Ok(PartialPuzzle {
            rules: self.rules(ends.iter().flatten().find_map(WrittenState::pegs))?,
            disks: self.get("disks").map(disk_count).transpose()?,
            expressions: EXPRESSION_KEYS.map(|key| self.get(key).cloned()),
            ends,
        })
    }

    /// The rules, for states that are written with this many `stacks`.
    fn rules(&self, stacks: Option<usize>) -> Result<Rules, ReadError> {
        let graph = self.get("rules").map(WrittenGraph::parse).transpose()?;
        let graph = graph.unwrap_or(WrittenGraph::Named(NamedRule::Linear));
        let mut pegs = graph.pegs().max(stacks).unwrap_or(3).max(2);
        let mut exceptions = Vec::new();
        for (field, graph) in self.disk_rules.iter().flatten() {
            let (which, graph) = (rule::which(field)?, WrittenGraph::parse(graph)?);
            pegs = pegs.max(graph.pegs().unwrap_or(0));
            exceptions.push((field, which, graph));
        }
        if let Some(field) = self.get("pegs") {
            pegs = field.number_at(field.text(), "give the number of pegs, such as 4")?;
            PegGraph::new(pegs).map_err(|error| field.blame(&error))?;
        }
        let mut rules = Rules::new(graph.on(pegs)?);
        for (field, which, graph) in exceptions {
            let extended = rules.with_disk_rule(which, graph.on(pegs)?);
            rules = extended.map_err(|error| field.blame(&error))?;
        }
        if let Some(field) = self.get("stacking") {
            rules = rules.with_stacking(rule::stacking(field)?);
        }
        if let Some(field) = self.get("capacity") {
            let limited = rules.with_capacity(rule::capacity(field)?);
            rules = limited.map_err(|error| field.blame(&error))?;
        }
        if self.values.is_on("flip_disks")? {
            rules = rules.with_flipping();
        }
        for (part, key) in RulePart::ALL.into_iter().zip(EXPRESSION_KEYS) {
            if let Some(field) = self.get(key) {
                let extended = rules.with_expression(part, expression::read(field)?);
                rules = extended.map_err(|error| blame_expression(field, &error))?;
            }
        }
        Ok(rules)
    }
}

fn disk_count(field: &Field) -> Result<usize, ReadError> {
    match field.number_at(field.text(), "give the number of disks, such as 5")? {
        disks @ ..=MAX_DISKS => Ok(disks),
        _ => Err(field.blame(&PuzzleError::TooManyDisks)),
    }
}

/// Rules, and as much of the states as was given.
#[derive(Clone)]
pub struct PartialPuzzle {
    pub rules: Rules,
    disks: Option<usize>,
    ends: [Option<WrittenState>; 2],
    expressions: [Option<Field>; 4],
}

impl PartialPuzzle {
    /// The number of disks. Single pegs with nothing else to go by are one disk.
    pub fn disks(&self) -> Result<usize, ReadError> {
        let given = || self.ends.iter().flatten();
        let fix = match self.stated_disks() {
            Some(disks) => return Ok(disks),
            None if given().any(WrittenState::has_dots) => {
                "a word that repeats fits any number; give -n 5, say"
            }
            None if given().count() > 0 => return Ok(1),
            None => {
                "give -n 3, a state with --from (`disks` or `from` in a file), or a puzzle file"
            }
        };
        Err(ReadError::new("the number of disks is not known", fix))
    }

    /// The same, with this many disks unless a number or a state says otherwise.
    pub fn with_default_disks(mut self, disks: usize) -> Self {
        self.disks = self.stated_disks().or(Some(disks));
        self
    }

    pub fn stated_disks(&self) -> Option<usize> {
        let of_states = self.ends.iter().flatten().find_map(WrittenState::disks);
        self.disks.or(of_states).or(self.rules.listed_disks())
    }

    /// The same for only the smallest `disks`, where the states repeat to any length.
    pub fn for_smallest(&self, disks: usize) -> Self {
        let (rules, disks) = (self.rules.clone().for_smallest(disks), Some(disks));
        Self {
            rules,
            disks,
            ..self.clone()
        }
    }

    /// Which of the start and the goal were given.
    pub fn given(&self) -> [Option<&WrittenState>; 2] {
        self.ends.each_ref().map(Option::as_ref)
    }

    /// Refuses states that count their pegs from 1, for a command whose moves count them from 0.
    pub fn expect_no_peg_numbers(&self) -> Result<(), ReadError> {
        let Some(state) = self.ends.iter().flatten().find(|end| end.is_numbered()) else {
            return Ok(());
        };
        let cause = "this state counts the pegs from 1, but the moves count them from 0";
        let letters = quoted(&state.with_letters());
        let fix = format!(
            "give --first-peg 0 or 1 to count both alike, or write letters; from 1, this is {letters}"
        );
        Err(state.field().error(cause, fix))
    }

    /// The same for stored puzzles, which pass if the last peg's number shows that they count from 1.
    pub fn expect_clear_peg_numbers(&self) -> Result<(), ReadError> {
        let last = Peg::at(self.rules.pegs() - 1);
        if self
            .ends
            .iter()
            .flatten()
            .any(|end| end.has_number_of(last))
        {
            return Ok(());
        }
        self.expect_no_peg_numbers()
    }

    /// The rules for the puzzle's number of disks.
    pub(crate) fn compiled(&self) -> Result<CompiledRules, ReadError> {
        CompiledRules::new(self.rules.clone(), self.disks()?).map_err(|error| self.explain(&error))
    }

    /// The start (0) or the goal (1) as it was written, or else its default tower.
    fn end(&self, end: usize) -> Result<Cow<'_, WrittenState>, ReadError> {
        if let Some(written) = &self.ends[end] {
            return Ok(Cow::Borrowed(written));
        }
        let peg = Peg::at(end * (self.rules.pegs() - 1));
        let name = ["the default start", "the default goal"][end];
        WrittenState::parse(&Field::option(name, &peg.to_string()), 1).map(Cow::Owned)
    }

    pub(crate) fn goals(&self, compiled: &CompiledRules) -> Result<Vec<Goal>, ReadError> {
        self.end(1)?.goals(compiled)
    }

    pub fn puzzle(&self) -> Result<Puzzle, ReadError> {
        let compiled = self.compiled()?;
        let (start, goals) = (self.end(0)?.state(&compiled)?, self.goals(&compiled)?);
        self.between(compiled, start, goals)
    }

    /// A puzzle for a command that needs no goal.
    pub fn puzzle_from_start(&self) -> Result<Puzzle, ReadError> {
        let compiled = self.compiled()?;
        let start = self.end(0)?.state(&compiled)?;
        self.between(compiled, start.clone(), vec![start.into()])
    }

    /// A puzzle for a command that needs only the rules, and what is wrong with the default start and goal.
    ///
    /// Where capacities forbid a default tower, the pegs are filled in order instead.
    pub fn any_puzzle(&self) -> Result<(Puzzle, [Option<ReadError>; 2]), ReadError> {
        let compiled = self.compiled()?;
        let filled = self.rules.filled(compiled.disks);
        let (start, goals) = (self.end(0)?.state(&compiled), self.goals(&compiled));
        let faults = [start.as_ref().err().cloned(), goals.as_ref().err().cloned()];
        let stand_in = |end: usize, error| match &self.ends[end] {
            None if filled.disks() == compiled.disks => Ok(filled.clone()),
            _ => Err(error),
        };
        let start = start.or_else(|error| stand_in(0, error))?;
        let goals = goals.or_else(|error| stand_in(1, error).map(|state| vec![state.into()]))?;
        Ok((self.between(compiled, start, goals)?, faults))
    }

    fn between(
        &self,
        compiled: CompiledRules,
        start: State,
        goals: Vec<Goal>,
    ) -> Result<Puzzle, ReadError> {
        Puzzle::under(compiled, start, goals).map_err(|error| self.explain(&error))
    }

    /// An error in an expression points into its text.
    fn explain(&self, error: &PuzzleError) -> ReadError {
        match error {
            PuzzleError::Expression { part, .. }
                if let Some(field) = &self.expressions[*part as usize] =>
            {
                let blamed = blame_expression(field, error);
                let missing = self.rules.meaningless_name();
                match missing.and_then(|(.., own)| fix_for_missing(own, self.rules.pegs())) {
                    Some(fix) => blamed.with_fix(fix),
                    None => blamed,
                }
            }
            _ => ReadError::new(error.to_string(), fix_for(error)),
        }
    }
}

fn blame_expression(field: &Field, error: &PuzzleError) -> ReadError {
    match error {
        PuzzleError::Expression { span, .. } => field.blame_at(&field.text()[span.clone()], error),
        _ => field.blame(error),
    }
}
