//! The page's files, built into the program. `scripts/build-playground` copies the same ones.

macro_rules! files {
    ($($folder:literal: $($name:literal)+;)+) => {
        &[$($(($name, include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/", $folder, "/", $name)))),+),+]
    };
}

const FILES: &[(&str, &str)] = files! {
    "src/playground/page":
        "index.html" "playground.css" "address.js" "arcs.js" "clicker.js" "drawing.js" "engine.js" "examples.js"
        "fields.js" "files.js" "growth.js" "hand.js" "lane.js" "main.js" "maze.js" "message.js"
        "painter.js" "play.js" "puzzle.js" "search.js" "solution.js";
    "src/teach/page": "bitmap.js" "dom.js" "theme.css" "theme.js" "towers.js";
    "docs/examples": "exercise.dot" "reopen.dot" "romania.dot" "marsh.maze" "trap.maze";
};

/// The media type and the text of the file at this path.
pub fn find(path: &str) -> Option<(&'static str, &'static str)> {
    let name = match path.strip_prefix('/')? {
        "" => "index.html",
        name => name,
    };
    let (_, text) = FILES.iter().find(|(own, _)| *own == name)?;
    let kind = match name.rsplit('.').next() {
        Some("html") => "text/html",
        Some("css") => "text/css",
        Some("js") => "text/javascript",
        _ => "text/plain",
    };
    Some((kind, text))
}
