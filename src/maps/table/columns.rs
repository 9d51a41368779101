//! What each column of an edge list holds.

use heck::ToSnakeCase;
use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::body::Body;
use super::rows::Row;
use crate::maps::number::{self, MEASURES};
use crate::maps::{ADD_ESTIMATES, MapSettings, is_none};
use crate::text::field::{Document, Field, whole_number};
use crate::text::names::unknown;
use crate::text::{ReadError, quoted};

/// Words in the titles of an edge's two ends, the surest first.
const ENDS: [[&str; 2]; 7] = [
    ["from", "to"],
    ["source src origin orig", "target destination dest dst tgt"],
    ["start", "end"],
    ["tail", "head"],
    ["parent", "child"],
    ["node1 city1 vertex1 v1", "node2 city2 vertex2 v2"],
    ["u", "v"],
];
const ESTIMATES: &str = "h heuristic estimate";

pub struct Columns {
    titles: Vec<String>,
    pub ends: [usize; 2],
    pub cost: Option<usize>,
    pub name: Option<usize>,
    pub estimate: Option<usize>,
    /// A column that says which edges are directed, and whether `true` there means that one is.
    pub direction: Option<(usize, bool)>,
}

/// The first column with one of these words as its title.
fn exactly_titled(titles: &[String], words: &str) -> Option<usize> {
    let column = |word| {
        titles
            .iter()
            .position(|title| title.to_snake_case().replace('_', "") == word)
    };
    words.split(' ').find_map(column)
}

/// The same, or else the first with one of them in its title.
fn titled(titles: &[String], words: &str) -> Option<usize> {
    let has_word = |title: &String| {
        title
            .to_snake_case()
            .split('_')
            .any(|own| words.split(' ').contains(&own))
    };
    exactly_titled(titles, words).or_else(|| titles.iter().position(has_word))
}

/// Whether a title such as `h(n)` is that of estimates.
pub fn is_estimate(title: &str) -> bool {
    titled(&[title.into()], ESTIMATES).is_some()
}

fn titles_of(row: Row) -> Vec<String> {
    row.cells().map(Into::into).collect()
}

/// The columns of the two ends, if this row names them as a header would.
pub fn titled_ends(row: Row) -> Option<[usize; 2]> {
    let titles = titles_of(row);
    let found = |[from, to]: [&str; 2]| Some([titled(&titles, from)?, titled(&titles, to)?]);
    ENDS.into_iter()
        .filter_map(found)
        .find(|[from, to]| from != to)
}

/// Whether a cell says that its edge goes one way, in a column where `true` means `if_true`.
pub fn is_one_way(cell: &str, if_true: bool) -> Option<bool> {
    match cell.to_lowercase().as_str() {
        "directed" | "oneway" | "one-way" | "one way" | "forward" | "->" => Some(true),
        "undirected" | "mutual" | "twoway" | "two-way" | "two way" | "both" | "bidirectional"
        | "<->" => Some(false),
        "true" | "yes" | "y" | "1" | "si" | "sì" => Some(if_true),
        "false" | "no" | "n" | "0" => Some(!if_true),
        _ => None,
    }
}

impl Columns {
    pub fn of(file: &Document, body: &Body, settings: &MapSettings) -> Result<Self, ReadError> {
        let rows = &body.edges;
        let width = body.header.unwrap_or(rows[0]).len();
        if let Some(row) = rows
            .iter()
            .find(|row| row.len() > width || body.header.is_none() && row.len() < width)
        {
            let cause = format!(
                "this row has {} cells, where the first has {width}",
                row.len()
            );
            let fix = "write one edge on each row, under a header such as `from,to,cost`; quote a name \
                       that has the separator in it, and write 2.5 for 2,5";
            return Err(file.error(row.span(), cause, fix));
        }
        let titles = body
            .header
            .map_or_else(|| vec![String::new(); width], titles_of);
        let whole = |words| exactly_titled(&titles, words);
        if let Some(column) = whole("reversecost") {
            let fix = "write each direction on a row of its own, under a column `directed`";
            return Err(file.error(
                body.header.unwrap_or(rows[0]).span(),
                format!("the column {} is not read", quoted(&titles[column])),
                fix,
            ));
        }
        let says_direction = |&column: &usize| {
            let cell = rows[0].cell(column);
            column > 1
                && is_one_way(cell, true).is_some_and(|own| Some(own) == is_one_way(cell, false))
        };
        let mut columns = Self {
            ends: match body.header.and_then(titled_ends) {
                Some(ends) => ends,
                None => untitled_ends(file, body, &titles)?,
            },
            cost: whole("cost weight"),
            name: whole("label move name"),
            estimate: None,
            direction: (whole("directed isdirected oneway unidirectional sensounico")
                .map(|column| (column, true)))
            .or(
                whole("undirected bidirectional twoway bothways reversible symmetric")
                    .map(|column| (column, false)),
            )
            .or((0..width).find(says_direction).map(|column| (column, true))),
            titles: titles.clone(),
        };
        columns.estimate = match &settings.estimate {
            Some(name) if is_file(name.text()) => {
                return Err(name.error("this must be a column, not a file", ADD_ESTIMATES));
            }
            // The name may be that of the section's column.
            Some(name) if !body.estimates.is_empty() && is_estimate(name.text()) => {
                columns.named(name).unwrap_or(None)
            }
            Some(name) => columns.named(name)?,
            None => titled(&titles, ESTIMATES).filter(|column| !columns.ends.contains(column)),
        };
        columns.cost = match &settings.cost {
            Some(name) => columns.named(name)?,
            None if columns.cost.is_some() => columns.cost,
            None => columns.only_cost(file, body)?,
        };
        columns.name.take_if(|name| Some(*name) == columns.cost);
        Ok(columns)
    }

    /// A column's title, or its number if it has none.
    pub fn title(&self, column: usize) -> String {
        match self.titles[column].as_str() {
            "" => (column + 1).to_string(),
            title => title.into(),
        }
    }

    /// The column with this title or number, unless that is `none`.
    fn named(&self, name: &Field) -> Result<Option<usize>, ReadError> {
        let others = (0..self.titles.len()).filter(|column| !self.ends.contains(column));
        let by_title = others
            .clone()
            .find(|&own| self.titles[own].to_lowercase() == name.text().to_lowercase());
        match by_title.or(others
            .clone()
            .find(|own| Some(own + 1) == whole_number(name.text())))
        {
            None if !is_none(name.text()) => {
                let titles = others
                    .map(|column| self.title(column))
                    .chain(["none".into()])
                    .collect_vec();
                Err(unknown(
                    name,
                    "column",
                    &titles.iter().map(String::as_str).collect_vec(),
                ))
            }
            found => Ok(found),
        }
    }

    /// The column that can only be the cost, or `None` if no other column has a number.
    fn only_cost(&self, file: &Document, body: &Body) -> Result<Option<usize>, ReadError> {
        let taken = [self.name, self.estimate, self.direction.map(|own| own.0)];
        let is_index = |column: usize| {
            let title = &self.titles[column];
            (column == 0 || !title.is_empty()) && is_id(title)
        };
        let is_third_of_three = |column| {
            (column..self.titles.len()).len() == 1
                && column == 2 + usize::from(is_index(0) && !self.ends.contains(&0))
        };
        let others = (0..self.titles.len())
            .filter(|&column| {
                !self.ends.contains(&column) && !taken.contains(&Some(column)) && !is_index(column)
            })
            .collect_vec();
        let has_number = |&column: &usize| {
            body.edges
                .iter()
                .any(|row| number::spans(row.cell(column)).next().is_some())
        };
        let numeric = others.iter().copied().filter(has_number).collect_vec();
        let measure = titled(&self.titles, MEASURES).filter(|column| numeric.contains(column));
        match numeric[..] {
            [] => Ok(None),
            [only] if is_third_of_three(only) || measure.is_some() || body.header.is_none() => {
                Ok(Some(only))
            }
            [first, ..] => {
                let titles = numeric
                    .iter()
                    .map(|&column| quoted(&self.title(column)))
                    .join(" or ");
                let cause = format!("the costs may be in column {titles}");
                let fix = number::choice("--cost", &self.title(measure.unwrap_or(first)));
                Err(file.error(body.header.unwrap_or(body.edges[0]).span(), cause, fix))
            }
        }
    }
}

fn is_file(name: &str) -> bool {
    [".csv", ".tsv", ".txt"]
        .iter()
        .any(|ending| name.ends_with(ending))
}

/// Whether a column with this title only numbers the rows.
fn is_id(title: &str) -> bool {
    let title = title.to_snake_case();
    ["", "id", "index", "edge"].contains(&&*title) || title.ends_with("_id")
}

/// The only two titles such as `station1` and `station2`.
fn numbered_pair(titles: &[String]) -> Option<[usize; 2]> {
    let second = |first: usize| {
        let stem = titles[first].strip_suffix('1')?;
        Some([
            first,
            titles
                .iter()
                .position(|own| own.strip_suffix('2') == Some(stem))?,
        ])
    };
    (0..titles.len()).filter_map(second).exactly_one().ok()
}

/// The first two columns, unless the first only names the edges or holds their costs.
fn untitled_ends(file: &Document, body: &Body, titles: &[String]) -> Result<[usize; 2], ReadError> {
    let (rows, first_row) = (&body.edges, body.header.unwrap_or(body.edges[0]));
    let cells = |column| rows.iter().map(move |row| row.cell(column));
    let are_numbers = |column| cells(column).all(|cell| number::plain(cell).is_some());
    let share_names = |first: usize| {
        let names: FxHashSet<_> = cells(first).collect();
        cells(first + 1).any(|cell| names.contains(cell))
    };
    let refuse = |cause: &str| {
        let fix =
            "put a header such as `from,to,cost` above the edges, and keep only edges below it";
        Err(file.error(first_row.span(), cause, fix))
    };
    let is_measure = |column: usize| {
        MEASURES
            .split(' ')
            .contains(&&*titles[column].to_lowercase())
    };
    // Not `is_id`, since a first column such as `city_id` may be an end.
    let is_titled_index = body.header.is_some()
        && (["", "id", "index", "edge", "edge_id"].contains(&&*titles[0].to_snake_case())
            || is_measure(0));
    if let Some(ends) = numbered_pair(titles) {
        return Ok(ends);
    }
    let counts_up = cells(0)
        .map(whole_number)
        .tuple_windows()
        .all(|(a, b)| a.is_some() && a.map(|a| a + 1) == b);
    match titles.len() {
        3.. if is_titled_index || !are_numbers(2) && !share_names(0) && share_names(1) => {
            Ok([1, 2])
        }
        3.. if is_measure(1) => Ok([0, 2]),
        4.. if counts_up && share_names(1) && titled(&titles[2..3], MEASURES).is_none() => {
            refuse("the first column may number the edges, or hold their ends")
        }
        _ if (are_numbers(1)
            || rows[0].cell(0) == "p" && rows.len() > 2 && cells(0).skip(1).all_equal())
            && !cells(0).any(|cell| number::plain(cell).is_some()) =>
        {
            refuse("the second column holds numbers, and not the names of the first")
        }
        _ if cells(1).all(|cell| ["-", "--", "->", "<->", "=>", ":"].contains(&cell)) => {
            refuse("the second column holds arrows, not names")
        }
        _ => Ok([0, 1]),
    }
}
