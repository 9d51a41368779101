use clap::builder::PossibleValuesParser;
use clap::{Arg, Args, ValueHint};
use clap_complete::Shell;

use crate::cli::exit::{Done, Status};
use crate::cli::{help, output};
use crate::hanoi::puzzle::NamedRule;
use crate::hanoi::solve::Engine;
use crate::maps::Map;
use crate::problem::Domain;

/// Print a completion script for a shell
#[derive(Args)]
#[command(after_help = "Example:\n  source <(hanoi completions bash)")]
pub(in crate::cli) struct CompletionsArgs {
    /// The shell to complete for
    shell: Shell,
}

impl CompletionsArgs {
    pub fn run(self) -> Done {
        let mut cli = help::command().mut_subcommands(|command| command.mut_args(offer_values));
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut cli, "hanoi", &mut script);
        let script = with_rule_files(&String::from_utf8_lossy(&script), self.shell);
        output::put(None, script)?;
        Ok(Status::Done)
    }
}

fn rule_names() -> Vec<&'static str> {
    NamedRule::ALL.iter().map(|rule| rule.names()[0]).collect()
}

/// Most options have a notation of their own, so clap knows no values and would offer files.
fn offer_values(option: Arg) -> Arg {
    let is_known = !option.get_possible_values().is_empty()
        || option.get_value_hint() != ValueHint::Unknown
        || !option.get_action().takes_values()
        || option
            .get_num_args()
            .is_some_and(|count| !count.takes_values());
    let names = match option.get_long() {
        _ if is_known => return option,
        Some("algorithm") => {
            algorithms_in(&option.get_help().cloned().unwrap_or_default().to_string())
        }
        Some("heuristic") => {
            let on_maps = Map::HEURISTICS.iter().copied();
            on_maps
                .chain(["misplaced", "pegs", "pdb", "exact"])
                .collect()
        }
        Some("stacking") => vec!["smaller", "within:2", "any", "magnetic"],
        Some("first-peg") => vec!["0", "1"],
        Some("rules") => rule_names(),
        _ => return option.value_hint(ValueHint::Other),
    };
    option.value_parser(PossibleValuesParser::new(names))
}

/// A command that takes only some algorithms lists them in its help.
fn algorithms_in(help: &str) -> Vec<&'static str> {
    let all = Engine::all().map(Engine::name);
    let is_listed = |name: &&str| help.split([' ', ',']).any(|word| word == *name);
    let listed: Vec<_> = all.clone().filter(is_listed).collect();
    if listed.is_empty() {
        all.collect()
    } else {
        listed
    }
}

/// Clap's scripts offer either names or files, and `--rules` takes both.
fn with_rule_files(script: &str, shell: Shell) -> String {
    let (names, first) = (rule_names().join(" "), rule_names()[0]);
    let (only_names, with_files) = match shell {
        Shell::Bash => (format!("-W \"{names}\""), format!("-f -W \"{names}\"")),
        Shell::Zsh => (
            format!(":({names})"),
            format!(":{{compadd {names}; _files}}"),
        ),
        Shell::Fish => (format!("-f -a \"{first}"), format!("-F -a \"{first}")),
        _ => return script.into(),
    };
    script.replace(&only_names, &with_files)
}
