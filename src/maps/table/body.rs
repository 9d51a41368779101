//! Which rows of a table are edges. A row is passed over only if it cannot be one.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::columns::{is_estimate, titled_ends};
use super::rows::Row;
use crate::maps::number;
use crate::text::ReadError;
use crate::text::field::{Document, whole_number};

/// The most rows above the first edge, and below the last, that are looked at as titles.
pub const MAX_TITLES: usize = 20;

pub struct Body<'a> {
    pub header: Option<Row<'a>>,
    pub edges: Vec<Row<'a>>,
    /// The rows `node, h` of a section whose heading says so.
    pub estimates: Vec<Row<'a>>,
}

fn is_number(cell: &str) -> bool {
    number::plain(cell).is_some()
}

impl<'a> Body<'a> {
    pub fn of(
        file: &Document,
        mut rows: Vec<Row<'a>>,
        is_directed: bool,
    ) -> Result<Self, ReadError> {
        let estimates = take_node_sections(file, &mut rows)?;
        let mut passed: Vec<_> = rows.extract_if(.., |row| row.len() == 1).collect();
        let titled = rows.iter().take(MAX_TITLES).position(|&row| {
            titled_ends(row).is_some() && !row.cells().any(is_number) && !has_known_name(row, &rows)
        });
        let mut header = titled.map(|index| rows[index]);
        passed.extend(rows.drain(..titled.map_or(0, |index| index + 1)));
        let width = rows
            .iter()
            .map(|row| row.len())
            .counts()
            .into_iter()
            .max_by_key(|&(own, count)| (count, own));
        let width = width.map_or(0, |(width, _)| width);
        let is_foreign = |row: Row, rows: &[Row]| {
            let typical = rows[rows.len() / 2];
            let lacks_numbers = typical.cells().any(is_number) && !row.cells().any(is_number);
            rows.len() > 1
                && (row.len() != width || lacks_numbers)
                && !row.cells().all(is_number)
                && !has_known_name(row, rows)
        };
        for _ in (0..MAX_TITLES).filter(|_| titled.is_none()) {
            match rows.first() {
                Some(&row) if is_foreign(row, &rows) => {
                    header = Some(row).filter(|row| row.len() >= width);
                }
                Some(&row) if counts_the_rest(row, &rows[1..]) && row.len() < width => {}
                Some(&row) if counts_the_rest(row, &rows[1..]) => {
                    let fix = "remove it if it counts the nodes and edges, or else put the line `from to` above it";
                    return Err(file.error(row.span(), "this row may be an edge or a count", fix));
                }
                _ => break,
            }
            passed.push(rows.remove(0));
        }
        if let Some(&last) = rows
            .last()
            .filter(|&&row| is_foreign(row, &rows) && !row.cells().any(is_number))
        {
            passed.push(last);
            rows.pop();
        }
        let header = header.filter(|row| titled.is_some() || row.len() == width);
        expect_no_edges(file, &passed, &rows, is_directed)?;
        Ok(Self {
            header,
            edges: rows,
            estimates,
        })
    }
}

/// Whether a word among this row's first cells is also among those of another row.
fn has_known_name(row: Row, rows: &[Row]) -> bool {
    let is_known = |name| {
        rows.iter()
            .any(|other| other.span() != row.span() && other.cells().take(3).contains(&name))
    };
    row.cells()
        .take(4)
        .filter(|cell| !cell.is_empty() && !is_number(cell))
        .any(is_known)
}

/// Whether this is a line such as `5 7`, for five nodes and seven edges.
fn counts_the_rest(row: Row, rest: &[Row]) -> bool {
    let [Some(nodes), Some(edges)] = [0, 1].map(|column| whole_number(row.cell(column))) else {
        return false;
    };
    let ends = rest.iter().flat_map(|edge| edge.cells().take(2));
    let highest = ends.clone().filter_map(whole_number).max();
    let fits = highest.is_some_and(|highest| [highest, highest + 1].contains(&nodes));
    edges == rest.len() && edges > 0 && (fits || ends.unique().count() == nodes)
}

/// Fails if a skipped row may be an edge, or says "directed" without `--directed`.
fn expect_no_edges(
    file: &Document,
    passed: &[Row],
    edges: &[Row],
    is_directed: bool,
) -> Result<(), ReadError> {
    let (Some(first), Some(last)) = (edges.first(), edges.last()) else {
        let fix = "write an edge on each line, such as `Arad,Sibiu,140`";
        return Err(file.refusal("the table has no edges", fix));
    };
    let mut names = None;
    for &row in passed {
        let text = &file.text()[row.span()];
        let words = text
            .split(|c: char| !c.is_alphanumeric())
            .filter(|word| !word.is_empty());
        if !is_directed
            && titled_ends(row).is_none()
            && words
                .clone()
                .any(|word| word.eq_ignore_ascii_case("directed"))
        {
            let fix = "give --directed, or remove this line";
            return Err(file.error(row.span(), "this line says that the edges go one way", fix));
        }
        if row.len() > 1 || text.starts_with(['#', '%', '/']) {
            continue;
        }
        let names: &FxHashSet<_> = names
            .get_or_insert_with(|| edges.iter().flat_map(|edge| edge.cells().take(2)).collect());
        let known = words
            .clone()
            .take(2)
            .filter(|word| names.contains(word))
            .count();
        let is_among_edges = (first.span().start..last.span().end).contains(&row.span().start);
        if known == 2
            || is_among_edges && (names.contains(row.cell(0)) || words.clone().any(is_number))
        {
            let fix = "part its cells as the other rows do, or begin it with `# `";
            return Err(file.error(row.span(), "this row is no edge", fix));
        }
    }
    let is_marked = |cell: &str| cell.starts_with('#');
    match edges.iter().find(|edge| is_marked(edge.cell(0))) {
        Some(edge) if !edges.iter().any(|own| is_marked(own.cell(1))) => {
            let fix = "put a space after the `#` of a comment, or rename the node";
            Err(file.error(edge.span(), "this row may be an edge or a comment", fix))
        }
        _ => Ok(()),
    }
}

/// Whether a row is a header such as `node,h`.
fn is_estimates_header(row: &Row) -> bool {
    const NODES: [&str; 8] = [
        "node", "state", "city", "name", "vertex", "id", "nodo", "stato",
    ];
    row.len() == 2
        && NODES
            .iter()
            .any(|own| row.cell(0).eq_ignore_ascii_case(own))
        && is_estimate(row.cell(1))
}

/// Whether a section's first row announces estimates.
fn announces_estimates(row: &Row) -> bool {
    let has = |word: &&str| row.cell(0).to_lowercase().contains(word);
    row.len() == 1 && ["heur", "estim"].iter().any(has) || is_estimates_header(row)
}

/// Takes out each section that gives numbers for the nodes of the other sections, and returns the
/// rows of those that hold estimates. A section begins at a row with one cell, or at a header of estimates.
fn take_node_sections<'a>(
    file: &Document,
    rows: &mut Vec<Row<'a>>,
) -> Result<Vec<Row<'a>>, ReadError> {
    let has_data = |row: &Row| row.len() > 1 && !is_estimates_header(row);
    let data = |section: &[Row<'a>]| section.iter().copied().filter(has_data).collect_vec();
    let is_of_nodes = |section: &&[Row<'a>]| {
        let is_announced = announces_estimates(&section[0]);
        let is_of_node = |row: &Row| {
            (is_announced && row.len() == 2 || !is_number(row.cell(0)))
                && row.cells().skip(1).all(is_number)
        };
        section.iter().filter(|row| has_data(row)).all(is_of_node) && section.iter().any(has_data)
    };
    let (mut of_nodes, of_edges): (Vec<_>, Vec<_>) = rows
        .chunk_by(|_, next| has_data(next))
        .partition(is_of_nodes);
    if of_nodes.is_empty() {
        return Ok(Vec::new());
    }
    let ends = of_edges
        .iter()
        .copied()
        .flat_map(data)
        .flat_map(|row| row.cells().take(2));
    let names: FxHashSet<_> = ends.collect();
    if names.is_empty() {
        return Ok(Vec::new());
    }
    // Where nodes are numbers, only a section's first row tells it from edges.
    if names.iter().copied().any(is_number) {
        of_nodes.retain(|section| announces_estimates(&section[0]));
        let mut rows = of_nodes.iter().copied().flat_map(data);
        if let Some(row) = rows.find(|row| !names.contains(row.cell(0))) {
            let fix = "give estimates only for nodes with edges, and reword a title that stands above edges";
            return Err(file.error(row.span(), "this row may be an edge or an estimate", fix));
        }
    }
    let (mut estimates, mut taken) = (Vec::new(), FxHashSet::default());
    for section in of_nodes {
        let own = data(section);
        if !own.iter().map(|row| row.cell(0)).all_unique() {
            continue;
        }
        // A heading of one cell is passed over later, like any title.
        taken.extend(
            section
                .iter()
                .filter(|row| row.len() > 1)
                .map(|row| row.span()),
        );
        if own.iter().all(|row| row.len() == 3) {
            continue;
        }
        if own.iter().any(|row| row.len() > 2) || !announces_estimates(&section[0]) {
            let fix = "remove them, or put `# estimates` above rows of a node and its h";
            return Err(file.error(
                own[0].span(),
                "these rows give numbers for nodes, not edges",
                fix,
            ));
        }
        estimates.extend(own);
    }
    rows.retain(|row| !taken.contains(&row.span()));
    Ok(estimates)
}
