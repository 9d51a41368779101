//! A file that is dropped on the page, as a link.

use super::link::{Link, MAP_KEYS, PUZZLE_KEYS};
use crate::display::printable;
use crate::format::field::Document;
use crate::format::{InputFormat, ReadError, names, text};
use crate::report::Failure;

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
    let extension = name.rsplit_once('.').unwrap_or_default().1.to_lowercase();
    let extension = if extension == "gv" { "dot" } else { &extension };
    let mut link = Link::new();
    if let Some((key, _)) = MAP_KEYS.into_iter().find(|(key, _)| *key == extension) {
        link.set(key, &text);
        return Ok(link);
    }
    let format = names::find(InputFormat::NAMES, extension).unwrap_or(InputFormat::Exam);
    let spec = format.read(&Document::file(name, text))?;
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
