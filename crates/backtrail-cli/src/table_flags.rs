//! The flags of the commands that read tables.

use std::path::Path;

use backtrail_problems::table::{Note, Options};

use crate::exit::note;
use crate::input;

/// What settles a table that could be read in two ways.
#[derive(clap::Args, Clone, Copy, Debug, Default)]
pub struct TableFlags {
    /// The first row of a table names its columns
    #[arg(long, conflicts_with = "no_heading")]
    heading: bool,
    /// The first row holds values
    #[arg(long)]
    no_heading: bool,
    /// The first column of a table names its rows
    #[arg(long, conflicts_with = "no_labels")]
    labels: bool,
    /// The first column holds values
    #[arg(long)]
    no_labels: bool,
}

impl TableFlags {
    pub fn options(self) -> Options {
        Options {
            heading: (self.heading || self.no_heading).then_some(self.heading),
            labels: (self.labels || self.no_labels).then_some(self.labels),
        }
    }
}

/// Prints the notes on a file as warnings.
pub fn warn(path: &Path, notes: &[Note]) {
    for warning in notes {
        note(format_args!("warning: {}", input::located(path, warning)));
    }
}
