//! The command line as `--help` shows it.

use clap::{Arg, Command, CommandFactory};
use itertools::Itertools;

use super::Cli;

const GROUPS: [(&str, &[&str]); 5] = [
    ("Solving", &["exam", "solve", "distance", "state"]),
    ("Grading and setting", &["check", "grade", "generate"]),
    (
        "Teaching",
        &["playground", "trace", "compare", "graph", "play"],
    ),
    (
        "Studying rules",
        &["rules", "sequence", "layers", "analyze", "survey"],
    ),
    ("Help", &["completions", "man"]),
];

const DEFAULT_RULE: &str = "\
The default rule is the V: three pegs in a row, and a disk moves only to a neighbouring peg.
For the usual puzzle, in which it may go to any peg, give --rules classic.";

/// The whole command line, with its commands in groups.
pub(super) fn command() -> Command {
    let defined = |mut command: Command| {
        command.build();
        command
    };
    let cli = Cli::command().mut_subcommands(defined);
    let (header, literal) = (
        cli.get_styles().get_header(),
        cli.get_styles().get_literal(),
    );
    let line = |name: &&str| {
        let about = cli.find_subcommand(name).and_then(Command::get_about);
        let about = about.expect("each command says what it does");
        format!("  {literal}{name:13}{literal:#}{about}\n")
    };
    // Clap has headings for options, but not for commands.
    let group = |(title, names): (&str, &[&str])| {
        format!(
            "{header}{title}:{header:#}\n{}",
            names.iter().map(line).join("")
        )
    };
    let groups = GROUPS.map(group).join("\n");
    let template = format!(
        "{{about}}\n\n{DEFAULT_RULE}\n\n{{usage-heading}} {{usage}}\n\n{groups}\n\
         {header}Options:{header:#}\n{{options}}{{after-help}}"
    );
    cli.help_template(template)
}

/// Leaves the tuning of a search to the long help.
pub(super) fn hide_if_rare(option: Arg) -> Arg {
    let is_rare = option.get_help_heading() == Some("Search")
        || matches!(option.get_long(), Some("threads" | "max-states"));
    // The manual page leaves out a short text that is hidden.
    match option.get_help().cloned() {
        Some(help) if is_rare => option.long_help(help).hide_short_help(true),
        _ => option,
    }
}
