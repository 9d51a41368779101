//! The commands that do what each view of the page does, quoted for a POSIX shell.

use itertools::Itertools;
use serde::Serialize;

use serde_json::json;

use super::ends::ENDS;
use super::growth;
use super::link::{Link, SEARCH_KEYS};
use crate::hanoi::format::keys::KEYS;
use crate::hanoi::puzzle::{Expression, Puzzle};
use crate::maps::READER;
use crate::text::ReadError;
use crate::text::key::{Key, option_for};

#[derive(Debug, Serialize)]
pub struct Commands {
    solution: String,
    search: String,
    play: Option<String>,
    growth: Option<String>,
}

impl Commands {
    /// A puzzle's link should state its number of disks, since the commands have other defaults.
    pub fn of(link: &Link, lists_moves: bool) -> Result<Self, ReadError> {
        let mut commands = Self {
            solution: command(if lists_moves { "solve" } else { "distance" }, link)?,
            search: command("trace", link)?,
            play: None,
            growth: None,
        };
        for key in SEARCH_KEYS {
            commands.search += &option(key, &link.items(key).join(","));
        }
        commands.search += " -o trace.html";
        if link.map_text().is_none() {
            commands.play = Some(command("play", link)?);
            commands.growth = Some(growth_command(link)?);
        }
        Ok(commands)
    }
}

/// `sequence` takes only ends that fit any number of disks. Others make a batch.
fn growth_command(link: &Link) -> Result<String, ReadError> {
    let mut rule = link.clone();
    rule.remove("disks");
    if !link.has_fixed_end() {
        return command("sequence", &rule);
    }
    for key in ENDS {
        rule.remove(key);
    }
    rule.set("pegs", &link.partial()?.rules.pegs());
    let argument = |puzzle: Puzzle| {
        let keys = json!({"disks": puzzle.disks(), "from": puzzle.start().notation(puzzle.pegs()), "to": puzzle.goal_notation()});
        format!("'{keys}'")
    };
    let lines = growth::puzzles(link).flatten().map(argument).join(" ");
    Ok(format!(
        "printf '%s\\n' {lines} | {}",
        command("distance --batch -", &rule)?
    ))
}

fn command(name: &str, link: &Link) -> Result<String, ReadError> {
    let mut words = match link.map_text() {
        Some((kind, text)) => {
            let text = quoted_for_shell(text);
            format!("printf %s {text} | hanoi {name} - --input-format {kind}")
        }
        None => format!("hanoi {name}"),
    };
    let mut link = link.clone();
    let condition = link
        .get("allow_if")
        .map(str::parse::<Expression>)
        .transpose()?;
    // Where no letter can say it, as in `to % 2 == 0`, the command must count from 0.
    if condition.is_some_and(|own| !own.numbered_comparisons().is_empty()) {
        words += " --first-peg 0";
        for (key, end) in ["from", "to"].into_iter().zip(link.partial()?.given()) {
            if let Some(state) = end {
                link.set(key, &state.with_letters());
            }
        }
    }
    for &Key {
        name: key, value, ..
    } in KEYS.iter().chain(READER.keys)
    {
        if value.is_some() {
            words += &option(key, link.get(key).unwrap_or_default().trim());
        } else if link.values().is_on(key)? {
            words = format!("{words} {}", option_for(key));
        }
    }
    Ok(words)
}

/// An option with a space before it, or nothing if it has no value.
fn option(key: &str, value: &str) -> String {
    if value.is_empty() {
        return String::new();
    }
    // After a space, `-1` would be taken for another option.
    let joint = if value.starts_with('-') { '=' } else { ' ' };
    format!(" {}{joint}{}", option_for(key), quoted_for_shell(value))
}

fn quoted_for_shell(text: &str) -> String {
    let quoted = shlex::try_quote(text);
    quoted.expect("a link has no NUL").into_owned()
}
