//! A graph as a table: a list of edges, or a `matrix`.
//!
//! `rows` splits the text into cells, `body` finds the rows that are edges, and `columns` finds what
//! each of their cells holds. Whatever could be read in two ways is refused.

mod body;
mod columns;
mod matrix;
mod rows;

use itertools::Itertools;

use super::draft::{Draft, Edge};
use super::number::{self, NumberReader};
use super::{ADD_ESTIMATES, MapSettings, is_none};
use crate::text::field::Document;
use crate::text::{ReadError, quoted};
use body::Body;
use columns::{Columns, is_one_way};
use matrix::Matrix;
use rows::Table;

/// Whether over a third of the rows have the same number of cells, at least two.
pub fn resembles(file: &Document) -> bool {
    Table::read(file).is_ok_and(|table| {
        let widths = table.rows().into_iter().map(rows::Row::len).counts();
        let all: usize = widths.values().sum();
        widths
            .into_iter()
            .any(|(width, rows)| width > 1 && rows > 1 && 3 * rows > all)
    })
}

pub fn read(file: &Document, settings: &MapSettings) -> Result<Draft, ReadError> {
    let table = Table::read(file)?;
    let reader = |option, is_named| {
        let mut numbers = NumberReader::new(file, option, is_named);
        numbers.expects_commas = table.separator == b';';
        numbers
    };
    let (rows, costs) = (table.rows(), reader("--cost", settings.cost.is_some()));
    if let Some(matrix) = Matrix::find(&rows) {
        return matrix.read(file, costs, settings);
    }
    let body = Body::of(file, rows, settings.directed)?;
    let columns = Columns::of(file, &body, settings)?;
    let mut draft = edges(file, &body, &columns, costs, settings.directed)?;
    expect_equal_both_ways(file, &body, &draft)?;
    let mut estimates = reader("--estimate", settings.estimate.is_some());
    if !settings
        .estimate
        .as_ref()
        .is_some_and(|name| is_none(name.text()))
    {
        for row in &body.estimates {
            let node = draft.node(row.cell(0)) as usize;
            draft.nodes[node].h = Some(estimates.read(row.cell(1), "2", row.span())?);
        }
    }
    if let Some(column) = columns.estimate {
        let title = columns.title(column);
        if settings.estimate.is_some() {
            let read = |row: &rows::Row| estimates.read(row.cell(column), &title, row.span());
            set_estimates(
                file,
                &body.edges.iter().map(read).try_collect::<_, Vec<_>, _>()?,
                &mut draft,
            )?;
        } else {
            let cause = format!("the column {} may hold the estimate", quoted(&title));
            draft.unread_estimate = Some(file.refusal(cause, number::choice("--estimate", &title)));
        }
    }
    estimates.finish().map(|()| draft)
}

/// One edge for each row.
fn edges(
    file: &Document,
    body: &Body,
    columns: &Columns,
    mut costs: NumberReader,
    is_directed: bool,
) -> Result<Draft, ReadError> {
    let mut draft = Draft::default();
    let title = columns
        .cost
        .map(|column| columns.title(column))
        .unwrap_or_default();
    draft.edges.reserve_exact(body.edges.len());
    for row in &body.edges {
        let refuse = |cause: &str, fix: &str| Err(file.error(row.span(), cause, fix));
        let ends = columns.ends.map(|column| row.cell(column));
        if ends.contains(&"") {
            return refuse("this edge lacks an end", "name both of its nodes");
        }
        let cost = match columns.cost.map(|column| row.cell(column)) {
            Some("") => return refuse("this edge has no cost", "give it one, or remove the row"),
            Some(text) => costs.read(text, &title, row.span())?,
            None => 1.0,
        };
        let stated = columns
            .direction
            .filter(|&(column, _)| !row.cell(column).is_empty());
        let is_one_way = match stated.map(|(column, if_true)| is_one_way(row.cell(column), if_true))
        {
            Some(None) => {
                return refuse(
                    "this edge's direction is not clear",
                    "write `directed` or `undirected`",
                );
            }
            Some(Some(is_one_way)) => is_one_way,
            None => is_directed,
        };
        let edge = Edge {
            ends: ends.map(|id| draft.node(id)),
            cost,
            name: draft.move_name(columns.name.map_or("", |column| row.cell(column))),
            is_two_way: !is_one_way,
        };
        draft.edges.push(edge);
    }
    costs.finish().map(|()| draft)
}

/// Refuses a to b and b to a at different costs, unless the edges go one way.
fn expect_equal_both_ways(file: &Document, body: &Body, draft: &Draft) -> Result<(), ReadError> {
    let edge = |index: &u32| &draft.edges[*index as usize];
    let pair = |index: &u32| {
        let [from, to] = edge(index).ends;
        (from.min(to), from.max(to))
    };
    let two_way = (0..draft.edges.len() as u32).filter(|index| edge(index).is_two_way);
    let sorted = two_way
        .map(|index| (pair(&index), index))
        .sorted_unstable()
        .collect_vec();
    for parallel in sorted
        .chunk_by(|a, b| a.0 == b.0)
        .filter(|all| all.len() > 1)
    {
        let cheapest_from = |node| {
            let leaving = parallel
                .iter()
                .map(|own| own.1)
                .filter(|index| edge(index).ends[0] == node);
            leaving.min_by(|a, b| edge(a).cost.total_cmp(&edge(b).cost))
        };
        let (low, high) = parallel[0].0;
        if let Some((there, back)) = cheapest_from(low).zip(cheapest_from(high))
            && edge(&there).cost.total_cmp(&edge(&back).cost).is_ne()
        {
            let (first, second) = (there.min(back), there.max(back));
            let [from, to] = edge(&second).ends.map(|node| quoted(draft.id(node)));
            let cause = format!(
                "{from} to {to} costs {}, but the way back costs {}",
                edge(&second).cost,
                edge(&first).cost
            );
            let fix = "give --directed if the edges go one way, or else name their ends in the same order";
            return Err(file.error(body.edges[second as usize].span(), cause, fix));
        }
    }
    Ok(())
}

/// Assigns the edges' estimates to their sources or their targets, whichever is consistent.
fn set_estimates(file: &Document, estimates: &[f64], draft: &mut Draft) -> Result<(), ReadError> {
    let for_end = |end: usize| {
        let mut of_node = vec![None; draft.nodes.len()];
        let mut pairs = draft.edges.iter().zip(estimates);
        let agree = pairs.all(|(edge, &h)| {
            of_node[edge.ends[end] as usize]
                .get_or_insert(h)
                .total_cmp(&h)
                .is_eq()
        });
        agree.then_some(of_node)
    };
    let Ok(of_node) = [0, 1].into_iter().filter_map(for_end).exactly_one() else {
        return Err(file.refusal(
            "the estimates may be for either end of their edges",
            ADD_ESTIMATES,
        ));
    };
    for (node, h) in draft.nodes.iter_mut().zip(of_node) {
        node.h = h;
    }
    Ok(())
}
