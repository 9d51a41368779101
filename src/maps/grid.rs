//! Grids: the maps of the Moving AI benchmarks, and mazes in plain text.
//!
//! The map format is that of Sturtevant, "Benchmarks for grid-based pathfinding" (2012). A diagonal
//! move costs √2 times a straight one, and may not cut the corner of a wall.

use std::f64::consts::SQRT_2;

use itertools::Itertools;

use super::network::FINEST_UNIT;
use super::{Map, Node, Terrain};
use crate::format::ReadError;
use crate::format::field::{Document, Field, whole_number};
use crate::format::text::{is_blank, is_space};
use crate::space::Cost;

const WALL: u8 = b'#';
/// A move may neither enter water nor leave it.
const WATER: u8 = b'W';
pub const DIAGONAL: Cost = (SQRT_2 * FINEST_UNIT as f64).round() as Cost;

/// The straight ones come first.
const DIRECTIONS: [(&str, [isize; 2]); 8] = [
    ("north", [0, -1]),
    ("east", [1, 0]),
    ("south", [0, 1]),
    ("west", [-1, 0]),
    ("north-east", [1, -1]),
    ("south-east", [1, 1]),
    ("south-west", [-1, 1]),
    ("north-west", [-1, -1]),
];

#[derive(Debug)]
pub struct Grid {
    /// Row by row: a wall, water, a digit for the cost of entering, or else a cell that costs 1.
    cells: Vec<u8>,
    pub width: usize,
    pub has_diagonals: bool,
    pub has_unit_costs: bool,
}

pub fn moving_ai(file: &Document, has_diagonals: bool) -> Result<Map, ReadError> {
    let lines = file.text().lines().map(|line| line.trim_matches(is_space));
    let mut lines = lines.filter(|line| !line.is_empty());
    let header = lines
        .by_ref()
        .take(4)
        .take_while(|&line| line != "map")
        .collect_vec();
    let size = |name: &str| {
        let number = header
            .iter()
            .find_map(|line| whole_number(line.strip_prefix(name)?.trim()));
        let fix = "begin with the lines `type octile`, `height 2`, `width 3` and `map`";
        number.ok_or_else(|| file.error(0..0, format!("the header gives no {name}"), fix))
    };
    let (height, width, rows) = (size("height")?, size("width")?, lines.collect_vec());
    if rows.len() != height {
        let cause = format!(
            "the header gives a height of {height}, but there are {} rows",
            rows.len()
        );
        return Err(file.refusal(cause, "correct one of them"));
    }
    let cell = |letter| match letter {
        '.' | 'G' | 'S' => Ok(b'.'),
        '@' | 'O' | 'T' => Ok(WALL),
        'W' => Ok(WATER),
        _ => Err("use `.` for ground, and `@` or `T` for a wall"),
    };
    read(file, &rows, width, has_diagonals, cell)
}

pub fn maze(file: &Document, has_diagonals: bool) -> Result<Map, ReadError> {
    let length = |row: &str| row.chars().count();
    let lines = || file.text().lines();
    let width = lines().find(|row| !is_blank(row)).map_or(0, length);
    // Spaces are cells, but only in a row of the full width.
    let is_row = |row: &&str| !is_blank(row) || length(row) == width;
    let mut rows = lines().skip_while(|row| !is_row(row)).collect_vec();
    rows.truncate(rows.iter().rposition(is_row).map_or(0, |last| last + 1));
    let cell = |letter| match letter {
        '#' | '.' | 'S' | 'G' | '1'..='9' => Ok(letter as u8),
        '0' => Err("a cost is from 1 to 9; use `.` for a plain cell"),
        _ if letter != '\t' && is_space(letter) => Ok(b'.'),
        _ => Err("use `#` for a wall, `.` or a space for a cell, 1 to 9 for its cost, `S` and `G`"),
    };
    let map = read(file, &rows, width, has_diagonals, cell)?;
    match file.text().match_indices('S').nth(1) {
        Some((at, _)) => Err(file.error(at..at + 1, "this is a second start", "keep one `S`")),
        None => Ok(map),
    }
}

fn read(
    file: &Document,
    rows: &[&str],
    width: usize,
    has_diagonals: bool,
    cell: impl Fn(char) -> Result<u8, &'static str>,
) -> Result<Map, ReadError> {
    let mut cells = Vec::with_capacity(file.text().len());
    for row in rows {
        let (span, before) = (file.span_of(row), cells.len());
        for (at, letter) in row.char_indices() {
            let place = span.start + at..span.start + at + letter.len_utf8();
            let refuse = |fix| file.error(place, format!("{letter:?} is no kind of cell"), fix);
            cells.push(cell(letter).map_err(refuse)?);
        }
        let length = cells.len() - before;
        if length != width {
            let cause = format!("the grid is ragged: this row has {length} cells, not {width}");
            let fix = "make all rows as long; an editor may drop spaces at the end";
            return Err(file.error(span, cause, fix));
        }
    }
    if cells.iter().all(|&cell| cell == WALL) {
        return Err(file.refusal("the grid has no open cell", "add some"));
    }
    let marked = |mark| {
        cells
            .iter()
            .positions(move |&cell| cell == mark)
            .map(|index| index as Node)
    };
    let has_unit_costs = !has_diagonals && !cells.iter().any(|cell| (b'2'..=b'9').contains(cell));
    Ok(Map {
        start: { marked(b'S') }.next(),
        goals: marked(b'G').collect(),
        terrain: Terrain::Grid(Grid {
            cells,
            width,
            has_diagonals,
            has_unit_costs,
        }),
        notes: Vec::new(),
    })
}

impl Grid {
    pub fn len(&self) -> usize {
        self.cells.len()
    }

    pub fn height(&self) -> usize {
        self.len() / self.width
    }

    pub fn is_open(&self, cell: Node) -> bool {
        self.cells[cell as usize] != WALL
    }

    /// A cell's x and y, from the top left.
    pub fn place(&self, cell: Node) -> [usize; 2] {
        [cell as usize % self.width, cell as usize / self.width]
    }

    pub fn rows(&self) -> Vec<String> {
        let rows = self.cells.chunks(self.width);
        rows.map(|row| row.iter().copied().map(char::from).collect())
            .collect()
    }

    /// The cell that is written `x,y`.
    pub fn find(&self, field: &Field) -> Result<Node, ReadError> {
        let words = field.text().trim_matches(['(', ')']).split(',');
        let numbers = words.map(|word| whole_number(word.trim())).collect_array();
        let (right, bottom) = (self.width - 1, self.height() - 1);
        let cause = match numbers {
            Some([Some(x), Some(y)]) if x > right || y > bottom => "this cell is outside the grid",
            Some([Some(x), Some(y)]) => match (y * self.width + x) as Node {
                cell if self.is_open(cell) => return Ok(cell),
                _ => "this cell is a wall",
            },
            _ => "this is no cell",
        };
        let fix = format!("give an open cell as x,y, from 0,0 at the top left to {right},{bottom}");
        Err(field.error(cause, fix))
    }

    /// The cells next to one, each with the direction and with the cost of a plain step there.
    pub fn neighbours(&self, cell: Node) -> impl Iterator<Item = (&'static str, Node, Cost)> {
        let ([x, y], is_water) = (self.place(cell), self.cells[cell as usize] == WATER);
        let open = move |dx, dy| {
            let x = x.checked_add_signed(dx).filter(|&x| x < self.width)?;
            let index = y.checked_add_signed(dy)? * self.width + x;
            let kind = *self.cells.get(index)?;
            (kind != WALL && (kind == WATER) == is_water).then_some(index as Node)
        };
        let directions = &DIRECTIONS[..if self.has_diagonals { 8 } else { 4 }];
        directions.iter().filter_map(move |&(name, [dx, dy])| {
            let next = open(dx, dy)?;
            if dx == 0 || dy == 0 {
                return Some((name, next, FINEST_UNIT));
            }
            open(dx, 0).and(open(0, dy)).map(|_| (name, next, DIAGONAL))
        })
    }

    /// How many times a plain step it costs to enter a cell.
    pub fn toll(&self, cell: Node) -> Cost {
        char::from(self.cells[cell as usize])
            .to_digit(10)
            .unwrap_or(1)
    }
}
