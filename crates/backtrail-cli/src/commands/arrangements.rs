//! `backtrail permute`, `combine` and `subsets`.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use backtrail::Count;
use backtrail_problems::arrangements::{
    self, Arrangement, Combinations, ItemPrinter, Permutations, illustrated, read_items,
};
use clap::ValueEnum;
use serde_json::json;

use crate::exit::{Exit, note};
use crate::flags::{self, Flags, Layout, Mode, whole_number};
use crate::input;
use crate::runner::{Job, Runner};

#[derive(clap::Args)]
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
pub struct Combine {
    /// The number of items to pick
    #[arg(short, value_parser = whole_number::<usize>, allow_negative_numbers = true)]
    k: usize,
    #[command(flatten)]
    list: List,
}

#[derive(clap::Args)]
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
    flags: Flags<Format>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Order {
    /// Swap each remaining item into the next place
    Swap,
    /// By position, as Python's itertools
    Lex,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Format {
    /// The items of a solution on one line
    Text,
    /// One array of solutions
    Json,
    /// One JSON solution a line
    Jsonl,
}

impl flags::Format for Format {
    fn layout(self) -> Layout {
        if self == Self::Json { Layout::JsonArray } else { Layout::Lines }
    }
}

impl Permute {
    pub fn run(self) -> Result<Exit> {
        let text = self.list.read()?;
        let items = self.list.items(&text);
        let (order, order_name) = match self.order {
            Order::Swap => (arrangements::Order::Swap, "swap"),
            Order::Lex => (arrangements::Order::Lex, "lex"),
        };
        let k = self.k.unwrap_or(items.len());
        let problem = Permutations::new(&items).order(order).length(k);
        let options = format!("order={order_name} k={k} ");
        if self.list.distinct {
            self.list.run(problem.distinct(), "permute", &options, &items)
        } else {
            self.list.run(problem, "permute", &options, &items)
        }
    }
}

impl Combine {
    pub fn run(self) -> Result<Exit> {
        let text = self.list.read()?;
        let items = self.list.items(&text);
        let problem = Combinations::new(&items, self.k);
        let problem = if self.list.distinct { problem.distinct() } else { problem };
        self.list.run(problem, "combine", &format!("k={} ", self.k), &items)
    }
}

impl Subsets {
    pub fn run(self) -> Result<Exit> {
        let text = self.list.read()?;
        let items = self.list.items(&text);
        let problem = Combinations::subsets(&items);
        let problem = if self.list.distinct { problem.distinct() } else { problem };
        self.list.run(problem, "subsets", "", &items)
    }
}

impl List {
    fn read(&self) -> Result<String> {
        self.file.as_deref().map_or(Ok(String::new()), input::read_text)
    }

    /// The items stay in the file's `text`, and every thread arranges references to this one list.
    fn items<'a>(&'a self, text: &'a str) -> Vec<&'a str> {
        let Some(file) = &self.file else { return self.items.iter().map(String::as_str).collect() };
        let items = read_items(text);
        // The empty list has answers, but an empty file is more often a failed export.
        if items.is_empty() {
            note(format_args!("{} holds no items", input::name(file)));
        }
        items
    }

    fn run<P>(&self, problem: P, name: &'static str, options: &str, items: &[&str]) -> Result<Exit>
    where
        P: Arrangement<Item: AsRef<str>> + Clone + Send,
    {
        let is_text = self.flags.format() == Format::Text;
        ensure!(is_text || self.separator.is_none(), "--separator applies only to --format text");
        let runner = Runner::new(&self.flags, Mode::All, self.file.as_ref())?;
        let (skip, separator) =
            (self.skip.clone().unwrap_or_default(), self.separator.as_deref().unwrap_or(" "));
        let identity = |_| {
            let (separator, items) =
                (json!(separator), serde_json::to_string(items).expect("strings are JSON"));
            format!(
                "{options}distinct={} skip={skip} separator={separator} items={items}",
                self.distinct
            )
        };
        let input = self.flags.checkpoint.as_ref().map(identity).unwrap_or_default();
        let kernel = if runner.mode == Mode::Count { "formula" } else { "portable" };
        let Some(problem) = runner.watching(|watch| problem.skip_until(&skip, watch)) else {
            return runner.stopped_early();
        };
        let job = Job { problem, tree: (name, arrangements::VERSION), input, kernel };
        let title = format!("{name} {}", items[..items.len().min(8)].join(" "));
        let text = |item: &P::Item| item.as_ref().to_owned();
        runner.trace(&title, || Ok(illustrated(job.problem.clone(), items.len(), text)))?;
        runner.solve(job, |format| match format {
            Format::Text => ItemPrinter::text(separator),
            Format::Json => ItemPrinter::json(),
            Format::Jsonl => ItemPrinter::json_lines(),
        })
    }
}
