//! The flags that say how to read a graph's file.

use backtrail_problems::graph::read::{Format, Options};
use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::table_flags::TableFlags;

/// What the file leaves open, or gets wrong.
#[derive(Args, Clone, Debug)]
pub struct GraphFlags {
    /// The format of the file [default: told from its name and text]
    #[arg(long, value_name = "FORMAT", value_parser = format_parser())]
    input_format: Option<Format>,
    /// Each edge leads one way, from its first vertex to its second
    #[arg(long, conflicts_with = "undirected")]
    directed: bool,
    /// Each edge leads both ways, even if the file says that it is directed
    #[arg(long)]
    undirected: bool,
    /// The column or attribute that holds the weights [default: weight]
    #[arg(long, value_name = "NAME")]
    weight: Option<String>,
    #[command(flatten)]
    table: TableFlags,
}

impl GraphFlags {
    pub fn options(&self) -> Options {
        Options {
            format: self.input_format,
            is_directed: (self.directed || self.undirected).then_some(self.directed),
            weight: self.weight.clone(),
            table: self.table.options(),
        }
    }
}

fn format_parser() -> impl TypedValueParser<Value = Format> {
    PossibleValuesParser::new(Format::ALL.map(Format::name)).try_map(|name| name.parse())
}
