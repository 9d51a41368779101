//! An adjacency matrix: the cost from each row's node to each column's.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::body::MAX_TITLES;
use super::columns::titled_ends;
use super::rows::Row;
use crate::maps::draft::{Draft, Edge};
use crate::maps::number::{self, NumberReader};
use crate::maps::{MapSettings, is_none};
use crate::text::field::Document;
use crate::text::{ReadError, quoted};

/// What stands for "no edge", besides an empty cell and 0.
const GAPS: [&str; 12] = [
    "-", "-1", "-1.0", "x", "inf", "infinity", "∞", "na", "n/a", "nan", "none", "null",
];

pub struct Matrix<'a> {
    /// The columns' names, if there are any.
    names: Option<Vec<&'a str>>,
    rows: Vec<Row<'a>>,
    /// 1 if each row begins with its name, and else 0.
    indent: usize,
}

fn is_gap(cell: &str) -> bool {
    GAPS.iter().any(|gap| gap.eq_ignore_ascii_case(cell))
}

fn is_zero(cell: &str) -> bool {
    number::plain(cell) == Some(0.0)
}

impl<'a> Matrix<'a> {
    /// The matrix below any title rows, if the table is one.
    pub fn find(rows: &[Row<'a>]) -> Option<Self> {
        let is_entry =
            |cell: &str| cell.is_empty() || is_gap(cell) || number::plain(cell).is_some();
        let is_long = |row: &Row| row.len() > 1;
        let end = rows.iter().rposition(|row| {
            is_long(row)
                || rows
                    .iter()
                    .take(MAX_TITLES)
                    .any(|own| is_long(own) && own.cells().contains(&row.cell(0)))
        })? + 1;
        let below = |top: usize| {
            let (header, rest) = (rows[top], &rows[top + 1..end]);
            let all_entries = |rows: &[Row], indent| {
                rows.iter().all(|row| {
                    row.len() <= rows.len() + indent && row.cells().skip(indent).all(is_entry)
                })
            };
            let has_no_loops = |rows: &[Row]| {
                rows.iter()
                    .enumerate()
                    .all(|(index, row)| is_zero(row.cell(index)) || is_gap(row.cell(index)))
            };
            if header.len() == rest.len() + 1
                && header.len() > 2
                && all_entries(&rows[top..end], 0)
                && has_no_loops(&rows[top..end])
            {
                return Some(Self {
                    names: None,
                    rows: rows[top..end].to_vec(),
                    indent: 0,
                });
            }
            let corner = header
                .len()
                .checked_sub(rest.len())
                .filter(|&corner| corner < 2 && rest.len() > 1)?;
            let names = header.cells().skip(corner).collect_vec();
            let labelled = rest
                .iter()
                .filter(|row| names.contains(&row.cell(0)))
                .count();
            let is_labelled = if names.iter().all(|name| number::plain(name).is_some()) {
                labelled == rest.len()
                    && (corner == 0 && rest[0].len() > names.len()
                        || number::plain(header.cell(0)).is_none())
            } else {
                2 * labelled > rest.len()
            };
            let is_bare = corner == 0
                && titled_ends(header).is_none()
                && !header.cells().all(is_entry)
                && has_no_loops(rest);
            let indent = usize::from(is_labelled);
            ((is_labelled || is_bare) && all_entries(rest, indent)).then(|| Self {
                names: Some(names),
                rows: rest.to_vec(),
                indent,
            })
        };
        let titles = rows
            .iter()
            .take(MAX_TITLES.min(end - 1))
            .take_while_inclusive(|row| {
                !is_long(row)
                    || !row
                        .cells()
                        .skip(1)
                        .any(|cell| number::plain(cell).is_some())
            });
        (0..titles.count()).find_map(below)
    }

    pub fn read(
        &self,
        file: &Document,
        mut numbers: NumberReader,
        settings: &MapSettings,
    ) -> Result<Draft, ReadError> {
        let mut draft = Draft::default();
        let options = [&settings.cost, &settings.estimate];
        if let Some(name) = options
            .into_iter()
            .flatten()
            .find(|name| !is_none(name.text()))
        {
            return Err(name.error("a matrix has no such column", "leave the option out"));
        }
        for name in self.column_names(file, settings)? {
            draft.node(&name);
        }
        let mut tails = Vec::new();
        for (index, row) in self.rows.iter().enumerate() {
            let tail = if self.indent == 0 {
                Some(index)
            } else {
                draft.ids.get_index_of(row.cell(0))
            };
            let cause = || format!("no column has the name {}", quoted(row.cell(0)));
            tails.push(tail.ok_or_else(|| {
                file.error(row.span(), cause(), "give rows and columns the same names")
            })?);
        }
        if draft.ids.len() < self.rows.len() || !tails.iter().all_unique() {
            return Err(file.refusal(
                "the matrix names a node twice",
                "give each one row and one column",
            ));
        }
        let entries = || {
            let rows = tails.iter().zip(&self.rows);
            rows.flat_map(|(&tail, &row)| {
                (0..)
                    .zip(row.cells().skip(self.indent))
                    .map(move |(head, cell)| (tail, head, cell, row))
            })
            .filter(|&(tail, head, cell, _)| tail != head && !cell.is_empty())
        };
        let infinity = infinity(entries().map(|entry| entry.2));
        let has_gaps = infinity.is_some() || entries().any(|entry| is_gap(entry.2));
        // A triangular matrix is read as symmetric.
        let is_two_way =
            !settings.directed && entries().map(|(tail, head, ..)| tail < head).all_equal();
        let name = draft.move_name("");
        for (tail, head, cell, row) in
            entries().filter(|entry| !is_gap(entry.2) && Some(entry.2) != infinity)
        {
            if is_zero(cell) && has_gaps {
                let fix = "mark all missing edges alike, and list the edges one on each row if some cost 0";
                return Err(file.error(
                    row.span(),
                    "a 0 in this row may be a free edge or none",
                    fix,
                ));
            } else if !is_zero(cell) {
                let cost = numbers.read(cell, "", row.span())?;
                let (ends, cost) = (
                    [tail as u32, head as u32],
                    if settings.cost.is_some() { 1.0 } else { cost },
                );
                draft.edges.push(Edge {
                    ends,
                    cost,
                    name,
                    is_two_way,
                });
            }
        }
        numbers.finish().map(|()| draft)
    }

    /// The nodes' names, or else numbers. The start or a goal must show if these begin at 0 or 1.
    fn column_names(
        &self,
        file: &Document,
        settings: &MapSettings,
    ) -> Result<Vec<String>, ReadError> {
        if let Some(names) = &self.names {
            return Ok(names.iter().map(|&name| name.into()).collect());
        }
        let (size, rows) = (self.rows.len(), &self.rows);
        let is_symmetric = (0..size)
            .array_combinations()
            .all(|[a, b]| rows[a].cell(b) == rows[b].cell(a));
        let ends = settings.from.iter().chain(&settings.to);
        let names = |number: usize| ends.clone().any(|end| end.text() == number.to_string());
        let (cause, fix) = match (names(0), names(size)) {
            _ if size == 3 && !is_symmetric => (
                "this may be a matrix or three edges",
                "put a row with the nodes' names above it, or the header `from,to,cost`",
            ),
            (from_zero, from_one) if from_zero != from_one || ends.clone().next().is_none() => {
                return Ok((0..size)
                    .map(|node| (node + usize::from(from_one)).to_string())
                    .collect());
            }
            _ => (
                "the nodes of this matrix may count from 0 or from 1",
                "put a row with their names above it, and use those in --from and --to",
            ),
        };
        Err(file.error(rows[0].span(), cause, fix))
    }
}

/// A number such as 99999 that stands for "no edge": the largest, and in more than one pair of cells.
fn infinity<'a>(cells: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let mut counts = FxHashMap::default();
    for cell in cells {
        *counts.entry(cell).or_insert(0) += 1;
    }
    let numbers = counts
        .into_iter()
        .filter_map(|(cell, count)| Some((number::plain(cell)?, count, cell)));
    let (largest, count, cell) = numbers.max_by(|a, b| a.0.total_cmp(&b.0))?;
    let is_nines = largest >= 999.0
        && cell
            .trim_end_matches(".0")
            .bytes()
            .all(|digit| digit == b'9');
    (count > 2 && (is_nines || largest >= 1e9)).then_some(cell)
}
