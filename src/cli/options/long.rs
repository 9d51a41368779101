//! The options that save a long search, and spread it over several processes.

use std::path::PathBuf;
use std::time::Duration;

use clap::Args;

use crate::text::values;

#[derive(Args)]
#[command(next_help_heading = "Long searches")]
pub(in crate::cli) struct LongOptions {
    /// Save the tile search in this folder, and resume from what is there
    #[arg(long, value_name = "DIR")]
    pub checkpoint: Option<PathBuf>,
    /// How often to save; a limit or a signal saves too [default: 10min, or longer if saving is slow]
    #[arg(long, value_name = "TIME", requires = "checkpoint", value_parser = values::duration)]
    pub checkpoint_every: Option<Duration>,
    /// Spread the tile search over the ranks that mpirun started; needs a build with the mpi feature
    #[arg(long)]
    pub mpi: bool,
}
