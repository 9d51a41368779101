//! The second step of reading: what each line says.
//!
//! A [`Parser`] tries the dialects in turn: a `template`, which `infer` may have found in a sample
//! of the text; a `drawing`; a `record`; and last the `grammar` of prose, over `token`s. A [`Cache`]
//! spares a long text most of this. `objection` finds the words that take moves back.

mod cache;
pub mod drawing;
mod grammar;
mod infer;
mod objection;
mod record;
mod template;

use strsim::normalized_levenshtein;

pub use cache::Cache;
pub use objection::objection;
pub use template::fill_in;

use super::context::Context;
use super::statement::{Label, Notation, Role, StatePart, StatedMove, Statement};
use super::token::Token;
use crate::hanoi::format::Format;
use crate::hanoi::format::listing::{Spacing, Template};
use crate::text::lines::is_blank;
use crate::text::{ReadError, printable};
use infer::{Row, counts_up, infer};
use record::MoveTable;

/// A longer line is neither a program's move nor a record.
const MAX_RECORD: usize = 1 << 14;

pub struct Parser<'a> {
    context: &'a Context<'a>,
    /// The given or inferred templates, each with a note to add on first use.
    templates: Vec<(Template, Option<String>)>,
    /// The skeleton of a move by each template in use.
    skeletons: Vec<String>,
    /// The first line that holds a move, unless that is a sentence.
    example: Option<String>,
    table: Option<MoveTable>,
    /// Whether the number in `2: A -> C` is a step.
    counts_steps: bool,
    /// Whether `1: 3 2` is a stack, and not a move.
    has_numbered_stacks: bool,
    pub cache: Cache,
}

impl<'a> Parser<'a> {
    pub fn new(context: &'a Context<'a>) -> Self {
        let header = Some(Format::CSV_HEADER).filter(|_| context.format == Some(Format::Csv));
        Self {
            context,
            templates: Vec::from_iter(context.template.map(|own| (own.clone(), None))),
            skeletons: vec![skeleton(&context.example().unwrap_or_default())],
            example: None,
            table: header.and_then(|header| MoveTable::under(header, &context.lexicon)),
            counts_steps: false,
            has_numbered_stacks: false,
            cache: Cache::default(),
        }
    }

    /// Infers the text's conventions from a sample, and returns whether it had enough moves.
    pub fn learn(&mut self, sample: &[(usize, String)]) -> Result<bool, ReadError> {
        const ENOUGH: usize = 32;
        const MAX_BYTES: usize = 200;
        let (context, mut trial) = (self.context, Self::new(self.context));
        self.has_numbered_stacks |= drawing::has_numbered_stacks(sample, context.start.puzzle);
        trial.has_numbered_stacks = self.has_numbered_stacks;
        let (mut moves, mut parts, mut unread) = (Vec::new(), 0, Vec::new());
        for (line, text) in sample.iter().filter(|(_, text)| text.len() < MAX_BYTES) {
            if moves.len() + parts > unread.len() + ENOUGH {
                break;
            }
            let statement = trial.read(text, *line);
            parts += statement.parts.len();
            let is_sentence = text.contains(char::is_lowercase) && !text.starts_with('{');
            if statement.only_move().is_some() && !is_sentence {
                self.example.get_or_insert_with(|| text.clone());
            }
            if statement.is_prose {
                unread.push(Row::new(*line, text, &context.lexicon));
            } else {
                moves.extend(statement.moves.into_iter().map(|stated| (stated, *line)));
            }
        }
        let lexicon = &context.lexicon;
        let with_roles = unread
            .iter()
            .filter(|row| lexicon.names_roles(row.text))
            .count();
        if with_roles > moves.len()
            && with_roles >= context.start.puzzle.disks().min(3)
            && !lexicon.has_roles.replace(true)
        {
            return self.learn(sample);
        }
        let numbered = || moves.iter().filter(|(stated, _)| stated.may_be_step);
        let numbers: Vec<_> = numbered().filter_map(|(stated, _)| stated.disk).collect();
        if let Some((first, line)) = numbered().next()
            && (counts_up(&numbers)
                || numbers == [1, 2]
                    && (first.notation == Notation::Arrow || context.start.puzzle.disks() == 1))
        {
            self.counts_steps = true;
            let cause = "the numbers that count up were read as steps, not as disks";
            context.notes.add(cause, *line);
        }
        if context.template.is_none() {
            for text in infer(&unread, moves.len(), context)? {
                let note = format!("the moves were read by the template `{}`", printable(&text));
                let template = Template::parse(&text)?;
                let fits = |row: &&Row| {
                    fill_in((&template, Spacing::Loose), (row.text, 0), 0, context).is_ok()
                };
                self.example = unread.iter().find(fits).map(|row| row.text.into());
                self.templates.push((template, Some(note)));
            }
        }
        self.cache = Cache::default();
        Ok(moves.len() + parts > 2 || context.template.is_none() && !self.templates.is_empty())
    }

    pub fn read(&mut self, text: &str, line: usize) -> Statement {
        if let Some((stated, role)) = self.cache.get(text) {
            return Statement::new([stated], role);
        }
        let statement = self.by_template(text, line);
        let statement = statement.unwrap_or_else(|| self.by_dialect(text));
        if let Some(stated) = statement.only_move().filter(|_| statement.parts.is_empty()) {
            self.cache.insert(text, stated, statement.role);
        }
        statement
    }

    fn by_template(&mut self, text: &str, line: usize) -> Option<Statement> {
        self.templates.iter_mut().find_map(|(template, note)| {
            let found = fill_in((template, Spacing::Loose), (text, 0), 0, self.context);
            let (stated, _) = found.ok().filter(|&(_, end)| is_blank(&text[end..]))?;
            if let Some(note) = note.take() {
                self.context.notes.add(&note, line);
                self.skeletons.push(skeleton(text));
            }
            Some(Statement::new([stated], Role::Nothing))
        })
    }

    fn by_dialect(&mut self, text: &str) -> Statement {
        let lexicon = &self.context.lexicon;
        let stack = self
            .has_numbered_stacks
            .then(|| drawing::numbered_stack(text));
        let stack = stack
            .flatten()
            .map(|(peg, disks)| StatePart::Stack(Some(Label::Number(peg)), disks));
        if let Some(part) = stack.or_else(|| drawing::part(text, self.context.start.puzzle)) {
            return Statement {
                parts: vec![part],
                ..Statement::default()
            };
        }
        let is_record = text.len() < MAX_RECORD && !text.trim_start().starts_with(['[', '(']);
        let row = || self.table.as_mut()?.row(text, lexicon);
        let record = is_record.then(|| record::object(text, lexicon).or_else(row));
        let record = record.flatten();
        let mut statement = record.unwrap_or_else(|| grammar::read(text, lexicon));
        if statement.is_prose
            && is_record
            && let Some(table) = MoveTable::under(text, lexicon)
        {
            (self.table, self.cache) = (Some(table), Cache::default());
            return Statement::new([], Role::Header);
        }
        let is_misfit = if statement.is_prose || statement.moves.is_empty() {
            !text.starts_with("# ") && self.skeletons.iter().any(|known| is_like(text, known))
        } else {
            self.context.template.is_some()
        };
        if is_misfit {
            let cause = "this line does not fit the template of the moves";
            return Statement::new([], Role::Garbled(cause));
        }
        if matches!(statement.role, Role::Remark | Role::Mention)
            && statement.moves.is_empty()
            && self
                .example
                .as_ref()
                .is_some_and(|example| resembles(text, example))
        {
            statement.role = Role::Summary;
        }
        let is_value = |byte: &u8| matches!(byte, b' ' | b'0'..=b'9' | b'A'..=b'Z' | b'a'..=b'p');
        let marks = text.bytes().filter(|byte| !is_value(byte));
        let wording = marks.fold(0u32, |hash, byte| hash.rotate_left(5) ^ u32::from(byte));
        for stated in &mut statement.moves {
            stated.wording = wording;
            if stated.may_be_step && self.counts_steps {
                stated.step = stated.disk.take();
            }
        }
        statement
    }

    /// The move after a prompt in the line `lead`, if it has the same shape as the line `next`.
    pub fn after_prompt(&mut self, lead: (usize, &str), next: (usize, &str)) -> Option<StatedMove> {
        let ((line, lead), lexicon) = (lead, &self.context.lexicon);
        let second = self.read(next.1, next.0).only_move()?;
        let row = Row::new(line, lead, lexicon);
        let next = Row::new(next.0, next.1, lexicon);
        let tail = row.tail(&next, lexicon)?;
        let first = self.read(tail.text, line).only_move()?;
        let prompt = &lead[..lead.len() - tail.text.len()];
        // `Move 3 disks from A to C` and `# A -> C` end like a move too.
        let mut near = row.cells.iter().rev().skip(tail.cells.len()).take(2);
        let is_order = first.disk.is_some() || tail.cells[0].0 == Token::Verb;
        let is_title = !is_order && prompt.ends_with(char::is_alphabetic)
            || near.any(|cell| matches!(cell.0, Token::Comment | Token::From));
        let has_pegs = first.pegs.iter().all(|peg| peg.is_among(lexicon.pegs));
        (has_pegs && !is_title && second.follows(&first)).then_some(first)
    }
}

/// A line with `0` for whatever could be a value, so that the lines of one template are alike.
fn skeleton(text: &str) -> String {
    let is_value = |c: char| c.is_ascii_digit() || c.is_ascii_uppercase();
    text.trim().replace(is_value, "0")
}

fn is_like(text: &str, known: &str) -> bool {
    text.len() < 2 * known.len() && normalized_levenshtein(&skeleton(text), known) > 0.65
}

/// Whether a line may be a damaged move, such as `A -> two` among moves like `A -> B`.
fn resembles(text: &str, example: &str) -> bool {
    if example.contains(char::is_lowercase) {
        return is_like(text, &skeleton(example));
    }
    let words = |text: &str| text.split_whitespace().count();
    let (mut own, mut marks) = (
        text.chars(),
        example.chars().filter(char::is_ascii_punctuation),
    );
    marks.all(|mark| own.any(|own| own == mark))
        && words(text) <= words(example) + 2
        && skeleton(text).contains('0')
        && !text.contains(['=', '#'])
        && text.contains(": ") == example.contains(": ")
}
