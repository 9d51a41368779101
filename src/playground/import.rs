//! A file that is dropped on the page, as a link.

use super::link::{Link, PUZZLE_KEYS};
use crate::commands::Failure;
use crate::hanoi::format::InputFormat;
use crate::maps::{Map, MapFormat, MapSettings};
use crate::text::field::Document;
use crate::text::{ReadError, lines as text, names, printable};

/// The page sends no more of a file than one byte past this.
const MAX_BYTES: usize = 1_000_000;

/// The name tells the kind of file, as on the command line.
pub fn read(name: &str, bytes: &[u8]) -> Result<Link, Failure> {
    if bytes.len() > MAX_BYTES {
        return Err(Failure::too_large(
            "the playground opens files of at most 1 MB",
            "",
        ));
    }
    let text = text::read_all(bytes).map_err(|error| Failure::reading(name, error))?;
    let file = Document::file(name, text);
    let extension = name.rsplit_once('.').unwrap_or_default().1;
    let spec = match names::find(InputFormat::NAMES, extension) {
        Some(format) => format.read(&file)?,
        None => match InputFormat::Exam.read(&file) {
            Ok(spec) => spec,
            Err(error) => {
                // A faulty exam file is a table of numbers too.
                let is_numbers = !file.text().contains(char::is_alphabetic);
                let guess = || MapFormat::guess(&file).filter(|&kind| kind != "csv" || !is_numbers);
                let kind = |name| names::find(MapFormat::NAMES, name);
                return read_map(
                    kind(extension).or_else(|| kind(guess()?)).ok_or(error)?,
                    &file,
                );
            }
        },
    };
    let mut link = Link::new();
    if spec.disk_rules.is_some() {
        let cause = "the playground has no rules that differ by disk";
        let error = ReadError::new(cause, "state them as a condition, or use the command line");
        return Err(error.named(name).into());
    }
    for key in PUZZLE_KEYS {
        match spec.get(key) {
            Some(state) if matches!(key, "from" | "to") => link.set(key, state.text()),
            Some(field) => link.set(key, &printable(field.text())),
            None => {}
        }
    }
    let outline = spec.outline(1)?;
    // A rule file has no disks.
    if let Ok(disks) = outline.disks() {
        let puzzle = outline.puzzle()?;
        link.set("disks", &disks);
        link.set("pegs", &puzzle.pegs());
        link.set("from", &puzzle.start().notation(puzzle.pegs()));
        link.set("to", &puzzle.goal_notation());
    }
    Ok(link)
}

/// A graph keeps its text. A grid is written in the signs that the painter knows.
fn read_map(format: MapFormat, file: &Document) -> Result<Link, Failure> {
    let mut link = Link::new();
    match format {
        MapFormat::Dot => link.set("dot", file.text()),
        MapFormat::Table => link.set("csv", file.text()),
        MapFormat::Maze | MapFormat::Pacman => {
            let maze = Map::read(format, file, &MapSettings::default())?.as_maze();
            link.set("maze", &maze.expect("it is a grid"));
        }
        MapFormat::MovingAi => {
            let cause = "the playground opens no Moving AI maps";
            return Err(file.refusal(cause, "use the command line").into());
        }
    }
    Ok(link)
}
