//! The maps of the Moving AI benchmarks: Sturtevant, "Benchmarks for grid-based pathfinding" (2012).

use itertools::Itertools;

use super::Map;
use super::grid::{self, OPEN, WALL, WATER};
use crate::text::field::{Document, whole_number};
use crate::text::lines::is_space;
use crate::text::{ReadError, quoted};

/// `diagonals` overrides the file's `type`.
pub fn read(file: &Document, diagonals: Option<bool>) -> Result<Map, ReadError> {
    let lines = file.text().lines().map(|line| line.trim_matches(is_space));
    let mut lines = lines.filter(|line| !line.is_empty());
    let header = lines
        .by_ref()
        .take(4)
        .take_while(|line| !line.eq_ignore_ascii_case("map"))
        .collect_vec();
    let value = |name: &str| {
        let mut pairs = header.iter().filter_map(|line| line.split_once(is_space));
        pairs
            .find(|(key, _)| key.eq_ignore_ascii_case(name))
            .map(|(_, value)| value.trim())
    };
    let size = |name: &str| {
        let fix = "begin with the lines `type octile`, `height 2`, `width 3` and `map`";
        let number = value(name).and_then(whole_number);
        number.ok_or_else(|| file.error(0..0, format!("the header gives no {name}"), fix))
    };
    let (height, width, rows) = (size("height")?, size("width")?, lines.collect_vec());
    let has_diagonals = match (diagonals, value("type")) {
        (Some(given), _) => given,
        (_, Some(kind)) if kind.eq_ignore_ascii_case("tile") => false,
        (_, Some(kind)) if !kind.eq_ignore_ascii_case("octile") => {
            let cause = format!(
                "a map of type {} has moves that are not known",
                quoted(kind)
            );
            return Err(file.error(
                file.span_of(kind),
                cause,
                "write `octile` for eight directions, or `tile` for four",
            ));
        }
        _ => true,
    };
    if rows.len() != height {
        let cause = format!(
            "the header gives a height of {height}, but there are {} rows",
            rows.len()
        );
        return Err(file.refusal(cause, "correct one of them"));
    }
    let mut cells = Vec::with_capacity(file.text().len());
    for row in rows {
        for letter in grid::letters(row) {
            cells.push(match letter.as_bytes()[0].to_ascii_uppercase() {
                b'.' | b'G' | b'S' => OPEN,
                b'@' | b'O' | b'T' => WALL,
                b'W' => WATER,
                _ => {
                    return Err(grid::no_cell(
                        file,
                        letter,
                        "use `.` for ground, and `@` or `T` for a wall",
                    ));
                }
            });
        }
        if row.len() != width {
            return Err(grid::ragged(file, row, row.len(), width));
        }
    }
    grid::into_map(file, cells, width, has_diagonals)
}
