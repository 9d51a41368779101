//! Mazes in plain text, in the signs that courses use, and Pacman's layouts.

use itertools::Itertools;

use super::Map;
use super::grid::{self, OPEN, WALL};
use crate::text::ReadError;
use crate::text::field::{Document, whole_number};
use crate::text::lines::{is_blank, is_space};

/// A maze uses one character from each of these sets.
const WALLS: &str = "#%+*X@█";
const STARTS: &str = "SAP";
const GOALS: &str = "GBEF";
/// These, or spaces, are plain cells.
const FLOORS: [char; 3] = ['.', '-', '_'];

/// What one maze's signs mean.
struct Signs {
    wall: Option<char>,
    start: Option<char>,
    goal: Option<char>,
    /// In Pacman's layouts a dot is food, and so the goal.
    is_pacman: bool,
}

impl Signs {
    fn of(text: &str, is_layout: bool) -> Self {
        let first = |signs: &str| {
            signs
                .chars()
                .find(|sign| text.contains([*sign, sign.to_ascii_lowercase()]))
        };
        let (wall, start, goal) = (first(WALLS), first(STARTS), first(GOALS));
        let has_food = text.contains('P') && text.contains('.');
        Self {
            is_pacman: is_layout
                || has_food && (goal.is_none() || wall == Some('%') && text.contains(' ')),
            wall,
            start,
            goal,
        }
    }

    /// The grid cell for a character, or else the fix.
    fn cell(&self, sign: char) -> Result<u8, &'static str> {
        let upper = Some(sign.to_ascii_uppercase());
        Ok(match sign {
            _ if sign != '\t' && is_space(sign) => OPEN,
            _ if upper == self.wall => WALL,
            'P' if self.is_pacman => b'S',
            '.' if self.is_pacman => b'G',
            // Ghosts and capsules do not block the way.
            'G' | 'o' | '1'..='4' if self.is_pacman => OPEN,
            _ if self.is_pacman => {
                return Err("use `%` for a wall, a space for a cell, `P` and `.`");
            }
            _ if upper == self.start => b'S',
            _ if upper == self.goal => b'G',
            '.' => OPEN,
            // Beside `+`, a dash is more likely a wall.
            '-' | '_' if self.wall != Some('+') => OPEN,
            '1'..='9' => sign as u8,
            '0' => {
                return Err(
                    "write `#` for a wall and `.` for a plain cell; a digit from 1 to 9 is a cost",
                );
            }
            _ => {
                return Err(
                    "use `#` for a wall, `.` or a space for a cell, 1 to 9 for its cost, `S` and `G`",
                );
            }
        })
    }
}

/// Whether the text reads as a maze with a start, or is mostly walls and has no words.
pub fn resembles(file: &Document) -> bool {
    let (text, signs) = (file.text(), Signs::of(file.text(), false));
    let walls = signs.wall.map_or(0, |wall| text.matches(wall).count());
    walls > text.matches(char::is_alphanumeric).count()
        || read(file, false, false).is_ok_and(|map| map.start.is_some())
}

pub fn read(file: &Document, is_layout: bool, has_diagonals: bool) -> Result<Map, ReadError> {
    let signs = Signs::of(file.text(), is_layout);
    let rows = Rows::of(file.text(), &signs);
    let (mut cells, mut has_start) = (Vec::with_capacity(file.text().len()), false);
    for row in &rows.lines {
        let before = cells.len();
        for letter in grid::letters(row)
            .skip(rows.indent)
            .step_by(rows.step)
            .take(rows.width)
        {
            let sign = letter.chars().next().expect("it is one letter");
            let cell = signs
                .cell(sign)
                .map_err(|fix| grid::no_cell(file, letter, fix))?;
            if cell == b'S' && std::mem::replace(&mut has_start, true) {
                return Err(file.error(file.span_of(letter), "this is a second start", "keep one"));
            }
            cells.push(cell);
        }
        // An editor may drop the spaces at the end of a row, but not most of a maze.
        let is_short = cells.len() < before + rows.width;
        if is_short
            && (!rows.has_spaces_for_cells || rows.width * rows.lines.len() > 4 * file.text().len())
        {
            return Err(grid::ragged(file, row, cells.len() - before, rows.width));
        }
        cells.resize(before + rows.width, OPEN);
    }
    let mut map = grid::into_map(file, cells, rows.width, has_diagonals)?;
    map.has_food = signs.is_pacman && map.goals.len() > 1;
    if let (super::Terrain::Grid(grid), true) = (&mut map.terrain, signs.is_pacman) {
        grid.order_as_pacman();
    }
    Ok(map)
}

/// Where a maze's cells stand in its text.
struct Rows<'a> {
    lines: Vec<&'a str>,
    /// The letters before each row's first cell, and from one cell to the next.
    indent: usize,
    step: usize,
    /// In cells.
    width: usize,
    has_spaces_for_cells: bool,
}

impl<'a> Rows<'a> {
    fn of(text: &'a str, signs: &Signs) -> Self {
        let length = |line: &str| line.chars().count();
        let trimmed = |line: &'a str| line.trim_end_matches(is_space);
        let mut lines = text.lines().collect_vec();
        drop_size_line(&mut lines);
        let drawn = lines
            .iter()
            .copied()
            .filter(|line| !is_blank(line))
            .collect_vec();
        let indent = drawn
            .iter()
            .map(|line| line.chars().take_while(|&c| is_space(c)).count())
            .min()
            .unwrap_or(0);
        let longest = drawn
            .iter()
            .map(|line| length(trimmed(line)))
            .max()
            .unwrap_or(0);
        let has_floor = !signs.is_pacman && text.contains(FLOORS);
        let inner = || drawn.iter().map(|line| trimmed(line).chars().skip(indent));
        let is_gap = |c: char| is_space(c) || c == ',';
        // Alternate gaps are separators if there is a floor character, or the top wall would have holes.
        let is_spaced = longest > indent + 2
            && inner().all(|row| row.skip(1).step_by(2).all(is_gap))
            && (has_floor
                || inner()
                    .take(1)
                    .flatten()
                    .step_by(2)
                    .all(|sign| Some(sign) == signs.wall || sign.is_ascii_alphanumeric())
                    && drawn.len() > 1);
        let step = 1 + usize::from(is_spaced);
        let has_spaces_for_cells = !has_floor || inner().any(|row| row.step_by(step).any(is_space));
        // If spaces are cells and all rows are equally long, the margins are cells too.
        let (indent, end) = match drawn.iter().map(|line| length(line)).all_equal_value() {
            Ok(full) if has_spaces_for_cells && !is_spaced && !signs.is_pacman => (0, full),
            _ => (indent, longest),
        };
        let is_row = |line: &&str| !is_blank(line) || has_spaces_for_cells && length(line) == end;
        lines.truncate(lines.iter().rposition(is_row).map_or(0, |last| last + 1));
        lines.drain(..lines.iter().position(is_row).unwrap_or(0));
        let is_cut_off = lines.iter().any(|line| line.is_empty());
        Self {
            lines,
            indent,
            step,
            width: (end - indent).div_ceil(step),
            has_spaces_for_cells: has_spaces_for_cells && !is_cut_off,
        }
    }
}

/// Drops a first line that gives the number of rows, alone or beside that of the columns.
fn drop_size_line(lines: &mut Vec<&str>) {
    let drawn = lines.iter().positions(|line| !is_blank(line)).collect_vec();
    let [first, second, ..] = drawn[..] else {
        return;
    };
    let words = lines[first]
        .split([' ', ',', 'x'])
        .filter(|word| !word.is_empty());
    let sizes: Option<Vec<_>> = words.map(whole_number).collect();
    if sizes.is_some_and(|sizes| sizes.len() <= 2 && sizes.contains(&(drawn.len() - 1)))
        && lines[first].trim().len() != lines[second].trim().len()
    {
        lines.remove(first);
    }
}
