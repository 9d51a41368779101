//! Edges in CSV, under a header that names the columns.

use csv::{ReaderBuilder, StringRecord, Trim};

use super::network::{COST_FIX, Draft, Edge, NodeData, cost};
use crate::display::quoted;
use crate::format::ReadError;
use crate::format::field::Document;
use crate::format::text::plain_spaces;

const HEADER_FIX: &str = "begin with a line such as `from,to,cost`";

pub fn read(file: &Document, is_directed: bool) -> Result<Draft, ReadError> {
    // A spreadsheet may name its separator on a line of its own.
    let mut text = file.text().trim_start();
    if text.starts_with("sep=") {
        text = text.split_once('\n').unwrap_or_default().1;
    }
    let first = text.lines().next().unwrap_or_default();
    let separator = [',', ';', '\t'].into_iter().find(|&c| first.contains(c));
    let mut reader = ReaderBuilder::new()
        .delimiter(separator.unwrap_or(',') as u8)
        .flexible(true)
        .trim(Trim::All)
        .from_reader(text.as_bytes());
    let header = reader.headers().cloned().unwrap_or_default();
    let titled = |title: &str| header.iter().position(|h| h.eq_ignore_ascii_case(title));
    let column = |titles: &[&str]| titles.iter().copied().find_map(titled);
    let (Some(from), Some(to)) = (column(&["from", "source"]), column(&["to", "target"])) else {
        let cause = "the header has no columns `from` and `to`, nor `source` and `target`";
        return Err(file.error(file.span_of(first), cause, HEADER_FIX));
    };
    let costs = column(&["cost", "weight"]);
    let names = column(&["label", "move", "name"]);
    let (mut draft, mut row) = (Draft::default(), StringRecord::new());
    draft.is_directed = is_directed;
    let is_read = |index| [Some(from), Some(to), costs, names].contains(&Some(index));
    let is_unread = |&index: &usize| !is_read(index) && !header[index].is_empty();
    if let (None, Some(index)) = (costs, (0..header.len()).find(is_unread)) {
        let title = quoted(&header[index]);
        let note = format!("every edge costs 1, since {title} is neither `cost` nor `weight`");
        draft.notes.push(note);
    }
    while reader
        .read_record(&mut row)
        .expect("text in memory, in rows of any length")
    {
        let refuse = |cause: &str, fix: &str| {
            let rest = text[row.position().map_or(0, |at| at.byte() as usize)..].trim_start();
            let line = rest.lines().next().unwrap_or(rest);
            file.error(file.span_of(line), cause, fix)
        };
        if row.iter().all(str::is_empty) {
            continue;
        }
        if row.iter().skip(header.len()).any(|cell| !cell.is_empty()) {
            let cause = format!("this row has more than the header's {} cells", header.len());
            let fix = "quote a name that has a comma, and write 2.5 for 2,5";
            return Err(refuse(&cause, fix));
        }
        let cell = |column: Option<usize>| row.get(column?).filter(|cell| !cell.is_empty());
        let (Some(from), Some(to)) = (cell(Some(from)), cell(Some(to))) else {
            return Err(refuse("this edge lacks an end", "name both of its nodes"));
        };
        let ends = [from, to].map(|id| draft.node(&plain_spaces(id, &[]), &NodeData::default()));
        let cost = match (cell(costs), costs) {
            // Where semicolons part the cells, a comma marks the decimals.
            (Some(text), _) if separator == Some(';') => cost(&text.replace(',', ".")),
            (Some(text), _) => cost(text),
            (None, Some(_)) => Err("this edge has no cost".into()),
            (None, None) => Ok(1.0),
        };
        let cost = cost.map_err(|cause| refuse(&cause, COST_FIX))?;
        let name = cell(names).map(Box::from);
        draft.edges.push(Edge { ends, cost, name });
    }
    Ok(draft)
}
