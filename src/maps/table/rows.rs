//! A table's text as rows of cells.

use std::ops::Range;

use csv::{ReaderBuilder, StringRecord};
use itertools::Itertools;

use crate::text::ReadError;
use crate::text::field::Document;
use crate::text::lines::{is_blank, is_space};

/// All cells in one piece of memory, as a table may have millions.
pub struct Table {
    cells: StringRecord,
    /// For each row that is not empty, its cells and its place in the file.
    rows: Vec<(Range<u32>, Range<u32>)>,
    pub separator: u8,
}

/// The cells of a row, up to the last that is not empty.
#[derive(Clone, Copy)]
pub struct Row<'a> {
    table: &'a Table,
    index: usize,
}

impl Table {
    pub fn read(file: &Document) -> Result<Self, ReadError> {
        let text = file.text();
        let separator = separator(text);
        let mut reader = ReaderBuilder::new()
            .delimiter(separator)
            .has_headers(false)
            .flexible(true)
            .from_reader(text.as_bytes());
        let (mut cells, mut rows, mut record) =
            (StringRecord::new(), Vec::new(), StringRecord::new());
        while reader
            .read_record(&mut record)
            .expect("text in memory, in rows of any length")
        {
            let start = record.position().map_or(0, |at| at.byte() as usize);
            let line = text[start..reader.position().byte() as usize].trim_matches(is_space);
            let (place, first) = (file.span_of(line), cells.len());
            if is_comment(line) && !line.contains('\n') {
                cells.push_field(line);
            } else if has_open_quote(&record, separator) {
                let fix = "close it within its cell, and put no space before it";
                return Err(file.error(place, "a quote in this row is not closed", fix));
            } else {
                push_cells(&record, separator, &mut cells);
            }
            if cells.len() > first {
                rows.push((
                    first as u32..cells.len() as u32,
                    place.start as u32..place.end as u32,
                ));
            }
        }
        Ok(Self {
            cells,
            rows,
            separator,
        })
    }

    pub fn rows(&self) -> Vec<Row<'_>> {
        (0..self.rows.len())
            .map(|index| Row { table: self, index })
            .collect()
    }
}

impl<'a> Row<'a> {
    pub fn len(self) -> usize {
        self.table.rows[self.index].0.len()
    }

    /// Empty past the row's end.
    pub fn cell(self, column: usize) -> &'a str {
        let index = self.table.rows[self.index].0.clone().nth(column);
        index.map_or("", |index| &self.table.cells[index as usize])
    }

    pub fn cells(self) -> impl Iterator<Item = &'a str> + Clone {
        (0..self.len()).map(move |column| self.cell(column))
    }

    pub fn span(self) -> Range<usize> {
        let Range { start, end } = self.table.rows[self.index].1;
        start as usize..end as usize
    }
}

/// Detects the separator. A space means any run of white space.
fn separator(text: &str) -> u8 {
    let lines = text
        .lines()
        .filter(|line| !is_blank(line) && !is_comment(line));
    // A decimal comma in the last column would pass for the separator.
    let without_last_number = |line| {
        let is_digit = |c: char| c.is_ascii_digit();
        let rest = str::trim_end(line).trim_end_matches(is_digit);
        let whole = rest
            .strip_suffix(',')
            .filter(|whole| whole.ends_with(is_digit));
        let rest = whole.map_or(rest, |whole| whole.trim_end_matches(is_digit));
        let rest = if rest.is_empty() { line } else { rest };
        &rest[..rest.floor_char_boundary(500)]
    };
    let sample = lines.take(40).map(without_last_number).collect_vec();
    let found = csv_nose::Sniffer::new().sniff_bytes(sample.join("\n").as_bytes());
    let found = found.map_or(b' ', |found| found.dialect.delimiter);
    let lines_with_it = sample
        .iter()
        .filter(|line| line.contains(char::from(found)))
        .count();
    // The sniffer reports a comma for space-separated text.
    if b",;\t|".contains(&found) && 4 * lines_with_it >= sample.len() {
        found
    } else {
        b' '
    }
}

fn is_comment(line: &str) -> bool {
    let is_markdown_rule =
        || line.contains("---") && line.bytes().all(|byte| b"|-: ".contains(&byte));
    let marks = ["# ", "#\t", "##", "% ", "%%", "//"];
    marks.iter().any(|mark| line.starts_with(mark)) || line.starts_with('|') && is_markdown_rule()
}

/// Whether a quote is unclosed. A cell may span lines, unless they look like rows.
fn has_open_quote(record: &StringRecord, separator: u8) -> bool {
    let is_row = |line: &str| line.split(char::from(separator)).count() >= record.len();
    record.iter().any(|cell| {
        let is_open = cell.starts_with(' ')
            && cell.trim_start().starts_with('"')
            && cell.matches('"').count() == 1;
        is_open || cell.contains('\n') && (cell.ends_with('\n') || cell.lines().skip(1).any(is_row))
    })
}

fn push_cells(record: &StringRecord, separator: u8, cells: &mut StringRecord) {
    let mut empty = 0;
    let are_spaced = separator == b' ';
    for cell in record
        .iter()
        .flat_map(|cell| cell.split(move |c| are_spaced && c == '\t'))
    {
        let cell = cell.trim_matches(is_space);
        // The CSV reader keeps quotes that follow `, `.
        let cell = cell
            .strip_prefix('"')
            .and_then(|rest| rest.strip_suffix('"'))
            .unwrap_or(cell);
        if cell.is_empty() {
            empty += usize::from(!are_spaced);
            continue;
        }
        cells.extend(std::iter::repeat_n("", std::mem::take(&mut empty)));
        if cell.is_ascii() {
            cells.push_field(cell);
        } else {
            cells.push_field(&cell.replace(is_space, " "));
        }
    }
}
