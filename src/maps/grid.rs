//! A grid of cells. A diagonal move costs √2 times a straight one, and may not cut the corner of a wall.

use std::f64::consts::SQRT_2;

use itertools::Itertools;

use super::{Map, Node, Terrain};
use crate::search::space::Cost;
use crate::text::ReadError;
use crate::text::field::{Document, Field, whole_number};

pub const WALL: u8 = b'#';
pub const OPEN: u8 = b'.';
/// A move may neither enter water nor leave it.
pub const WATER: u8 = b'W';
/// A straight move's cost, which gives √2 twelve decimals.
pub const STRAIGHT: Cost = 1_000_000_000_000;
pub const DIAGONAL: Cost = (SQRT_2 * STRAIGHT as f64) as Cost;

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
    /// The directions in which moves are tried, in order.
    directions: Vec<(&'static str, [isize; 2])>,
}

/// The map of these cells, in which `S` marks the start and `G` each goal.
pub fn into_map(
    file: &Document,
    cells: Vec<u8>,
    width: usize,
    has_diagonals: bool,
) -> Result<Map, ReadError> {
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
            directions: DIRECTIONS[..if has_diagonals { 8 } else { 4 }].into(),
        }),
        has_food: false,
    })
}

impl Grid {
    /// Tries south before east, as Berkeley's Pacman does.
    pub fn order_as_pacman(&mut self) {
        self.directions.swap(1, 2);
    }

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
        self.directions.iter().filter_map(move |&(name, [dx, dy])| {
            let next = open(dx, dy)?;
            if dx == 0 || dy == 0 {
                return Some((name, next, STRAIGHT));
            }
            open(dx, 0).and(open(0, dy)).map(|_| (name, next, DIAGONAL))
        })
    }

    /// The cost multiplier for entering a cell.
    pub fn toll(&self, cell: Node) -> Cost {
        char::from(self.cells[cell as usize])
            .to_digit(10)
            .map_or(1, Cost::from)
    }
}

/// The error for an unknown cell character. `letter` is a slice of the file.
pub fn no_cell(file: &Document, letter: &str, fix: &str) -> ReadError {
    file.error(
        file.span_of(letter),
        format!("{letter:?} is no kind of cell"),
        fix,
    )
}

pub fn ragged(file: &Document, row: &str, length: usize, width: usize) -> ReadError {
    let cause = format!("the grid is ragged: this row has {length} cells, not {width}");
    file.error(file.span_of(row), cause, "make all rows as long")
}

/// Each letter of a row, as a slice of it.
pub fn letters(row: &str) -> impl Iterator<Item = &str> + Clone {
    row.split_inclusive(|_| true)
}
