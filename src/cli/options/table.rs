//! Where rows of results go, and in what form.

use std::path::PathBuf;

use clap::{Args, ValueEnum};

#[derive(Args)]
pub(in crate::cli) struct TableOptions {
    /// How to write the rows [default: table]
    #[arg(long)]
    format: Option<TableFormat>,
    /// The same as --format json
    #[arg(long, conflicts_with = "format")]
    json: bool,
    /// Write to this file, which appears whole or not at all
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
}

#[derive(Clone, Copy, ValueEnum)]
pub(in crate::cli) enum TableFormat {
    Table,
    Csv,
    Json,
}

impl TableOptions {
    /// The format, if one was asked for.
    pub fn format(&self) -> Option<TableFormat> {
        self.format.or(self.json.then_some(TableFormat::Json))
    }
}
