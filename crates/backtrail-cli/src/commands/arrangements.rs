//! `backtrail permute`, `combine` and `subsets`.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use backtrail::Count;
use backtrail_catalog::entries::{Arrangements, Kind};
use backtrail_problems::Format;
use backtrail_problems::arrangements::{self, Items};
use clap::ValueEnum;

use crate::exit::{Exit, note};
use crate::flags::{Flags, formats, whole_number};
use crate::input;
use crate::runner::Runner;

#[derive(clap::Args)]
#[command(mut_arg("format", formats::<Arrangements>))]
pub struct Permute {
    /// Use K items at a time [default: all]
    #[arg(short, value_parser = whole_number::<usize>, allow_negative_numbers = true)]
    k: Option<usize>,
    /// The order of the listing
    #[arg(long, default_value = "swap", ignore_case = true)]
    order: Order,
    #[command(flatten)]
    list: List,
}

#[derive(clap::Args)]
#[command(mut_arg("format", formats::<Arrangements>))]
pub struct Combine {
    /// The number of items to pick
    #[arg(short, value_parser = whole_number::<usize>, allow_negative_numbers = true)]
    k: usize,
    #[command(flatten)]
    list: List,
}

#[derive(clap::Args)]
#[command(mut_arg("format", formats::<Arrangements>))]
pub struct Subsets {
    #[command(flatten)]
    list: List,
}

#[derive(clap::Args)]
struct List {
    /// Any text; put `--` before items that start with a dash
    #[arg(value_name = "ITEM", allow_negative_numbers = true)]
    items: Vec<String>,
    /// Read the items from a file, one a line, or from standard input for `-`
    #[arg(long, conflicts_with = "items")]
    file: Option<PathBuf>,
    /// Treat equal items as interchangeable
    #[arg(long)]
    distinct: bool,
    /// What joins the items of a line [default: a space]
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true, conflicts_with = "count")]
    separator: Option<String>,
    /// Jump over the first K solutions
    #[arg(long, value_name = "K", allow_negative_numbers = true)]
    skip: Option<Count>,
    #[command(flatten)]
    flags: Flags,
}

#[derive(Clone, Copy, ValueEnum)]
enum Order {
    /// Swap each remaining item into the next place
    Swap,
    /// By position, as Python's itertools
    Lex,
}

impl Permute {
    pub fn run(self) -> Result<Exit> {
        let order = match self.order {
            Order::Swap => arrangements::Order::Swap,
            Order::Lex => arrangements::Order::Lex,
        };
        self.list.run("permute", |items| Kind::Permute(self.k.unwrap_or(items), order))
    }
}

impl Combine {
    pub fn run(self) -> Result<Exit> {
        self.list.run("combine", |_| Kind::Combine(self.k))
    }
}

impl Subsets {
    pub fn run(self) -> Result<Exit> {
        self.list.run("subsets", |_| Kind::Subsets)
    }
}

impl List {
    /// `kind` is given the number of items.
    fn run(&self, name: &str, kind: impl FnOnce(usize) -> Kind) -> Result<Exit> {
        let is_text = self.flags.format(false) == Format::Text;
        ensure!(is_text || self.separator.is_none(), "--separator applies only to --format text");
        let items = self.read()?;
        let title = format!("{name} {}", items.iter().take(8).collect::<Vec<_>>().join(" "));
        let separator = self.separator.as_deref().unwrap_or(" ");
        let entry = Arrangements::of_texts(kind(items.len()), self.distinct, items, separator);
        let entry = entry.skip(self.skip.clone().unwrap_or_default());
        Runner::of(&entry, &self.flags, self.file.as_ref())?.run(&entry, &title)
    }

    fn read(&self) -> Result<Items> {
        let Some(file) = &self.file else { return Ok(self.items.iter().collect()) };
        let items = Items::read(input::read_text(file)?);
        // The empty list has answers, but an empty file is more often a failed export.
        if items.is_empty() {
            note(format_args!("{} holds no items", input::name(file)));
        }
        Ok(items)
    }
}
