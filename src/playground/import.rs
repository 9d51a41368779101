//! A file that is dropped on the page, as a link.

use super::link::Link;
use crate::hanoi::format::InputFormat;
use crate::hanoi::format::keys::KEYS;
use crate::maps::{Map, MapFormat, READER};
use crate::search::error::Error;
use crate::text::field::Document;
use crate::text::key::{Key, Values};
use crate::text::{ReadError, lines as text, names, printable};

/// The page sends no more of a file than one byte past this.
const MAX_BYTES: usize = 1_000_000;

/// The name tells the kind of file, as on the command line.
pub fn read(name: &str, bytes: &[u8]) -> Result<Link, Error> {
    if bytes.len() > MAX_BYTES {
        return Err(Error::too_large(
            "the playground opens files of at most 1 MB",
            "",
        ));
    }
    let unknown = || {
        let fix =
            "open an exam's input.txt, a puzzle in .toml or .json, or a .dot, .csv or .maze file";
        ReadError::new("this file is no puzzle, graph or grid", fix).named(name)
    };
    let text = text::decode(bytes)
        .ok()
        .filter(|text| !text.contains('\0'))
        .ok_or_else(unknown)?;
    let file = Document::file(name, text);
    let extension = &name.rsplit_once('.').unwrap_or_default().1.to_lowercase();
    let spec = match names::find(InputFormat::NAMES, extension) {
        Some(format) => format.read(&file)?,
        None if READER.kinds.contains(&extension.as_str()) => return read_map(extension, &file),
        None => match InputFormat::Exam.read(&file) {
            Ok(spec) => spec,
            Err(error) => {
                // A faulty exam file is a table of numbers too.
                let is_numbers = !file.text().contains(char::is_alphabetic);
                let guess = MapFormat::guess(&file).filter(|&kind| kind != "csv" || !is_numbers);
                return read_map(
                    guess.ok_or(if is_numbers || extension == "txt" {
                        error
                    } else {
                        unknown()
                    })?,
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
    for &Key { name: key, .. } in KEYS {
        match spec.get(key) {
            Some(state) if matches!(key, "from" | "to") => link.set(key, state.text()),
            Some(field) => link.set(key, &printable(field.text())),
            None => {}
        }
    }
    let partial = spec.partial(1)?;
    // A rule file has no disks.
    if let Ok(disks) = partial.disks() {
        let puzzle = partial.puzzle()?;
        link.set("disks", &disks);
        link.set("pegs", &puzzle.pegs());
        link.set("from", &puzzle.start().notation(puzzle.pegs()));
        link.set("to", &puzzle.goal_notation());
    }
    Ok(link)
}

/// A graph keeps its text. A grid is written in the signs that the painter knows.
fn read_map(kind: &str, file: &Document) -> Result<Link, Error> {
    let mut link = Link::new();
    match kind {
        "dot" | "gv" => link.set("dot", file.text()),
        "csv" | "tsv" => link.set("csv", file.text()),
        "maze" | "lay" => {
            let maze = Map::read(kind, file, &Values::default())?.as_maze();
            link.set("maze", &maze.expect("it is a grid"));
        }
        _ => {
            let cause = "the playground opens no Moving AI maps";
            return Err(file.refusal(cause, "use the command line").into());
        }
    }
    Ok(link)
}
