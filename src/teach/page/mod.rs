//! A trace as one HTML file. The files beside this one are its source.

mod data;

use std::io::{self, Write};

use itertools::Itertools;
use serde::Serialize;
use serde_json::ser::{Formatter, Serializer};

use super::Trace;

const PAGE: &str = include_str!("page.html");
const STYLE: &str = concat!(include_str!("theme.css"), include_str!("page.css"));

/// The script's modules, each after those that it imports.
const MODULES: &[&str] = &[
    include_str!("dom.js"),
    include_str!("theme.js"),
    include_str!("scene.js"),
    include_str!("data.js"),
    include_str!("format.js"),
    include_str!("meeting.js"),
    include_str!("moment.js"),
    include_str!("words.js"),
    include_str!("quiz.js"),
    include_str!("values.js"),
    include_str!("view.js"),
    include_str!("labels.js"),
    include_str!("bitmap.js"),
    include_str!("grid.js"),
    include_str!("camera.js"),
    include_str!("pen.js"),
    include_str!("graph.js"),
    include_str!("panel.js"),
    include_str!("stage.js"),
    include_str!("story.js"),
    include_str!("towers.js"),
    include_str!("frontier.js"),
    include_str!("pseudocode.js"),
    include_str!("decomposition.js"),
    include_str!("timeline.js"),
    include_str!("keys.js"),
    include_str!("main.js"),
];

pub(super) fn write(trace: &Trace, out: &mut impl Write) -> io::Result<()> {
    let (head, tail) = (PAGE.split_once("<!-- contents -->")).expect("the page has the mark");
    writeln!(out, "{head}<style>\n{STYLE}</style>")?;
    write!(out, r#"<script id="data" type="application/json">"#)?;
    data::of(trace).serialize(&mut Serializer::with_formatter(&mut *out, InScript))?;
    writeln!(out, "</script>")?;
    write!(
        out,
        "<script type=\"module\">\n{}\n</script>{tail}",
        script()
    )
}

/// Escapes `<` in JSON, so that a user's text cannot close the script element.
struct InScript;

impl Formatter for InScript {
    fn write_string_fragment<W: Write + ?Sized>(
        &mut self,
        out: &mut W,
        text: &str,
    ) -> io::Result<()> {
        out.write_all(text.replace('<', "\\u003c").as_bytes())
    }
}

/// Concatenates the modules. Each import must be one line, and each top-level name unique.
fn script() -> String {
    let lines = MODULES.iter().flat_map(|module| module.lines());
    let own = lines.filter(|line| !line.starts_with("import "));
    own.map(|line| line.trim_start_matches("export "))
        .join("\n")
}
