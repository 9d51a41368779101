//! The command line as the library's requests see it. Only here does a setting become a flag.

use std::sync::LazyLock;
use std::time::{Duration, Instant};

use heck::ToKebabCase;

use crate::commands::{FrontEnd, Message, Setting};
use crate::search::budget::Budget;

/// Holds what makes the budget for each piece of work.
pub(super) struct CommandLine(pub Box<dyn Fn() -> Budget + Sync>);

impl CommandLine {
    /// All work shares this budget.
    pub fn sharing(budget: Budget) -> Self {
        Self(Box::new(move || budget.clone()))
    }
}

impl FrontEnd for CommandLine {
    fn budget(&self) -> Budget {
        self.0()
    }

    fn say(&self, message: &Message) -> String {
        say(message)
    }

    fn clock(&self) -> Option<Duration> {
        Some(clock())
    }
}

/// The time since this was first called.
pub(super) fn clock() -> Duration {
    static BEGAN: LazyLock<Instant> = LazyLock::new(Instant::now);
    BEGAN.elapsed()
}

/// A message with each setting called by its flag.
pub(super) fn say(message: &Message) -> String {
    message.render(|setting| match setting {
        Setting::Disks => "-n".into(),
        _ => format!("--{}", setting.key().to_kebab_case()),
    })
}
