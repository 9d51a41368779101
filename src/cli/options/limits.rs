//! The limits on time, memory, states and threads.

use std::time::Duration;

use clap::{ArgMatches, Args};

use crate::cli::monitor;
use crate::search::budget::Budget;
use crate::text::values;

#[derive(Args, Clone, Default)]
#[command(next_help_heading = "Limits")]
pub(in crate::cli) struct LimitOptions {
    /// The most threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Stop a search after this many states
    #[arg(long, value_name = "N")]
    pub max_states: Option<u64>,
    /// Stop before using more memory than this, such as 4G [default: 80% of what is free]
    #[arg(long, value_name = "SIZE", value_parser = values::size)]
    max_memory: Option<u64>,
    /// Stop after this long, such as 30s
    #[arg(long, value_name = "TIME", value_parser = values::duration)]
    pub timeout: Option<Duration>,
}

impl LimitOptions {
    /// Holds the process to the limits among these arguments, whatever its command.
    pub fn enforce(arguments: &ArgMatches) {
        let timeout = arguments.try_get_one("timeout").ok().flatten().copied();
        let max_memory = arguments.try_get_one("max_memory").ok().flatten().copied();
        monitor::start(timeout, max_memory);
    }

    /// The budget for work that begins now. It shows progress, and Ctrl-C stops it.
    pub fn budget(&self) -> Budget {
        self.limits().watch(monitor::watcher(self.timeout, true))
    }

    /// The same without a progress bar.
    pub fn quiet_budget(&self) -> Budget {
        self.limits().watch(monitor::watcher(self.timeout, false))
    }

    pub fn threads(&self) -> usize {
        self.limits().threads()
    }

    /// Whether the user has limited the work, not only its memory.
    pub fn is_bounded(&self) -> bool {
        self.max_states.is_some() || self.timeout.is_some()
    }

    fn limits(&self) -> Budget {
        Budget::default()
            .max_threads(self.threads.unwrap_or(0).into())
            .max_states(self.max_states.unwrap_or(u64::MAX))
            .max_memory(monitor::memory_limit())
    }
}
