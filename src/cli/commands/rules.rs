use clap::Args;

use crate::cli::exit::{Done, Status};
use crate::cli::output;
use crate::commands::rules::RulesReport;

/// List the named rules, with a diagram of each
#[derive(Args)]
#[command(after_help = "Example:\n  hanoi rules")]
pub(in crate::cli) struct RulesArgs {
    /// Write one JSON object
    #[arg(long)]
    json: bool,
}

const OWN_RULES: &str = "\
The diagrams show four pegs; every rule works on 2 to 16. For a rule of your own, give an arc list:
AB goes one way, A-B both ways, and A-B=4 costs 4, as in --rules A-B=4,B-C=4,AC=7.
--stacking, --capacity, --disk-size, --disk-colour, --flip-disks, --allow-if and --move-cost add to
any rule; see `hanoi solve --help`.
";

impl RulesArgs {
    pub fn run(self) -> Done {
        let report = RulesReport::default();
        if self.json {
            output::put_json(&report)?;
            return Ok(Status::Done);
        }
        let entries = report.rules.iter().map(|rule| {
            let aliases = match rule.aliases {
                [] => String::new(),
                aliases => format!(" (also {})", aliases.join(", ")),
            };
            let diagram = rule.diagram.join("\n    ");
            format!("{}{aliases}: {}\n    {diagram}\n\n", rule.name, rule.moves)
        });
        output::put(None, entries.collect::<String>() + OWN_RULES)?;
        Ok(Status::Done)
    }
}
