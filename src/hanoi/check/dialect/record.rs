//! A move as named fields: a JSON object, or a row of a table in CSV, markdown or plain columns.

use std::io::{Cursor, SeekFrom};

use csv::{Position, ReaderBuilder, StringRecord};
use itertools::Itertools;
use jsonc_parser::common::Ranged;
use jsonc_parser::{CollectOptions, ParseOptions, parse_to_ast};

use crate::hanoi::check::statement::{Notation, Role, StatePart, StatedMove, Statement};
use crate::hanoi::check::token::{Lexicon, Token};
use crate::hanoi::format::json;

const NO_PEGS: &str = "this row and its header do not give a source and a target";

/// What a title or a key names. Those that a move needs come first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Heading {
    From,
    To,
    Disk,
    Step,
    Other,
    /// Such as a data frame's index.
    Untitled,
}

/// The heading with this title, unless that is a sentence or a piece of code.
fn heading(title: &str, lexicon: &Lexicon) -> Option<Heading> {
    let words = lexicon.tokens(title).take(6).collect_vec();
    let named = |(token, span): (Token, _)| match (token, &*str::to_ascii_lowercase(&title[span])) {
        (Token::Bracket, _) => None,
        (Token::From, _) | (_, "source") => Some(Heading::From),
        (Token::To | Token::SmallA, _) | (_, "target" | "destination" | "dest") => {
            Some(Heading::To)
        }
        (Token::Disk, _) => Some(Heading::Disk),
        (Token::Step | Token::Verb | Token::Comment, _) => Some(Heading::Step),
        _ => Some(Heading::Other),
    };
    // `Peg 1` and `from A to C` do not name a field of a move.
    let has_value = words
        .iter()
        .any(|word| matches!(word.0, Token::Number(_) | Token::Letter(_)));
    let all: Vec<_> = words.into_iter().map(named).collect::<Option<_>>()?;
    match all.iter().min() {
        _ if all.len() > 5 || title.contains('(') != title.contains(')') => None,
        Some(Heading::From) if all.contains(&Heading::To) => Some(Heading::Other),
        Some(_) if has_value => Some(Heading::Other),
        least => Some(*least.unwrap_or(&Heading::Untitled)),
    }
}

/// The headings of these titles. If two name the same field, such as `disk` and `disk_size`, the
/// one with fewer unknown words wins, then the shorter.
fn headings<'t>(titles: impl Iterator<Item = &'t str>, lexicon: &Lexicon) -> Vec<Option<Heading>> {
    let rank = |title| {
        let words = || lexicon.tokens(title);
        (
            words().filter(|word| word.0 == Token::Word).count(),
            words().count(),
        )
    };
    let weigh = |title| (heading(title, lexicon), rank(title));
    let all = titles.map(weigh).collect_vec();
    let least = all.iter().copied().into_grouping_map().min();
    let settle = |(own, words): (Option<Heading>, _)| match own? {
        _ if words > least[&own] => Some(Heading::Other),
        own => Some(own),
    };
    all.into_iter().map(settle).collect()
}

/// The move in some fields. Any others are a remark, unless they are the stacks of the pegs.
fn read<'t>(
    fields: impl Iterator<Item = (Heading, &'t str)>,
    lexicon: &Lexicon,
) -> Option<Statement> {
    let (mut values, mut others) = ([None; 4], Vec::new());
    for (heading, text) in fields {
        match (heading, values.get_mut(heading as usize)) {
            (Heading::From | Heading::To, Some(Some(_))) => return None,
            (Heading::Step, _) if lexicon.value(text).and_then(Token::number).is_none() => {
                others.push(text);
            }
            (_, Some(own @ None)) => *own = Some(lexicon.value(text)?),
            (Heading::Untitled, _) if !text.contains(char::is_alphabetic) => {}
            _ => others.push(text),
        }
    }
    let [from, to, disk, step] = values;
    let disk = disk.map_or(Some(None), |disk| disk.number().map(Some))?;
    let pegs = [lexicon.label(from?)?, lexicon.label(to?)?];
    let mut stated = StatedMove::new(disk, pegs, Notation::Sentence);
    stated.step = step.and_then(Token::number);
    let mut statement = Statement::new([stated], Role::Nothing);
    if others.len() == lexicon.pegs && !others.concat().contains(char::is_alphabetic) {
        let stack = |text| StatePart::Stack(None, lexicon.numbers(text));
        statement.parts = others.into_iter().map(stack).collect();
    } else if others.iter().any(|text| !text.trim().is_empty()) {
        statement.role = Role::Remark;
    }
    Some(statement)
}

/// The move in a JSON object, or in one with Python's quotes.
pub fn object(text: &str, lexicon: &Lexicon) -> Option<Statement> {
    let text = Some(text.trim().trim_end_matches(',')).filter(|text| text.starts_with('{'))?;
    let options = ParseOptions {
        allow_single_quoted_strings: true,
        ..json::STRICT
    };
    let parsed = parse_to_ast(text, &CollectOptions::default(), &options)
        .ok()?
        .value?;
    let fields = &parsed.as_object()?.properties;
    let values = fields.iter().map(|field| field.value.text(text));
    let headings = headings(fields.iter().map(|field| field.name.as_str()), lexicon).into_iter();
    let headings = headings.map(|own| own.unwrap_or(Heading::Other));
    read(headings.zip(values), lexicon)
}

pub struct MoveTable {
    headings: Vec<Heading>,
    /// A one-line CSV reader, and whether the cells are separated by spaces.
    reader: csv::Reader<Cursor<Vec<u8>>>,
    is_spaced: bool,
    /// Whether the header leaves room for an index, as a printed data frame's does.
    is_indented: bool,
    cells: StringRecord,
}

impl MoveTable {
    /// The table with this header, if enough of its titles name fields of a move.
    pub fn under(header: &str, lexicon: &Lexicon) -> Option<Self> {
        let delimiter = "|\t;,".chars().find(|&mark| header.contains(mark));
        // Building a reader is slow, and most lines are not headers.
        let titles = header.split([delimiter.unwrap_or(' ')]);
        let titles = titles.filter(|title| !title.is_empty()).take(32);
        let known = titles.map_while(|title| heading(title, lexicon));
        known.filter(|&own| own < Heading::Other).nth(1)?;
        let mut builder = ReaderBuilder::new();
        builder.has_headers(false).flexible(true);
        builder.delimiter(delimiter.unwrap_or(',') as u8);
        let mut table = Self {
            headings: Vec::new(),
            reader: builder.from_reader(Cursor::default()),
            is_spaced: delimiter.is_none(),
            is_indented: delimiter.is_none() && header.starts_with("  "),
            cells: StringRecord::new(),
        };
        table.split(header, lexicon)?;
        let headings = headings(table.cells.iter(), lexicon);
        table.headings = headings.into_iter().collect::<Option<_>>()?;
        let count = |wanted| table.headings.iter().filter(|&&own| own == wanted).count();
        let is_header = match [Heading::From, Heading::To, Heading::Other].map(count) {
            // `Move disk from peg to peg` is a move with its numbers missing.
            [1, 1, 0] if table.is_spaced => {
                header.contains("  ") || lexicon.tokens(header).next()?.0 != Token::Verb
            }
            [1, 1, _] => !table.is_spaced || table.is_indented && header.trim().contains("  "),
            // The rows of a table that lacks a peg must not pass for other moves.
            [from, to, 0] => from + to < 2 && !table.is_spaced && !header.trim().contains(' '),
            _ => false,
        };
        is_header.then_some(table)
    }

    pub fn row(&mut self, text: &str, lexicon: &Lexicon) -> Option<Statement> {
        self.split(text, lexicon)?;
        let (mut cells, headings) = (self.cells.iter().collect_vec(), &self.headings);
        if self.is_indented && cells.len() == headings.len() + 1 && !text.starts_with(' ') {
            cells.remove(0).parse::<usize>().ok()?;
        }
        let is_value = |cell: &&str| lexicon.peg(cell).is_some();
        // A value too few or too many may have shifted the others.
        let needed = headings.iter().rposition(|&own| own < Heading::Other)? + 1;
        let has_more = needed == headings.len() && cells.iter().skip(needed).any(is_value);
        let titles = headings.iter().chain(std::iter::repeat(&Heading::Other));
        let row = read(titles.copied().zip(cells.iter().copied()), lexicon);
        if row.is_some() && cells.len() >= needed && !has_more {
            return row;
        }
        // Without a column for a peg, a cell may hold the whole move.
        let has_pegs = headings.iter().any(|&own| own <= Heading::To);
        let is_row = cells.iter().all(is_value)
            || has_pegs && cells.len() == headings.len() && is_value(&cells[0]);
        (cells.len() > 1 && is_row).then(|| Statement::new([], Role::Fragment(NO_PEGS)))
    }

    fn split(&mut self, text: &str, lexicon: &Lexicon) -> Option<()> {
        let bytes = self.reader.get_mut().get_mut();
        if self.is_spaced {
            let is_cell =
                |word: &&str| !matches!(lexicon.value(word), Some(Token::Peg | Token::Filler));
            *bytes = text.split_whitespace().filter(is_cell).join(",").into();
        } else {
            text.trim_matches([' ', '|']).as_bytes().clone_into(bytes);
        }
        self.reader
            .seek_raw(SeekFrom::Start(0), Position::new())
            .ok()?;
        self.reader.read_record(&mut self.cells).ok().map(drop)
    }
}
