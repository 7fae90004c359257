//! `backtrail graph`.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use backtrail_catalog::entries::graph::{Cliques, Colourings, Cycles, Options, Paths};
use backtrail_catalog::{Entry, Question};
use backtrail_problems::graph::{Graph, read};
use backtrail_problems::table::Note;

use crate::exit::{Exit, note};
use crate::flags::{Flags, formats, whole_number};
use crate::graph_flags::GraphFlags;
use crate::runner::Runner;
use crate::{examples, input, table_flags, watchdog};

#[derive(clap::Subcommand)]
pub enum Problem {
    /// List or count the simple paths between two vertices, or find the longest
    #[command(after_help = examples(&[
        "graph paths roads.csv --from Oslo --to Rome --max-length 6",
        "graph paths roads.csv --from Oslo --to Rome --count --by-length",
        "graph paths roads.csv --from Oslo --to Rome --best",
        "graph paths roads.csv --hamiltonian",
    ]))]
    Paths(PathArgs),
    /// List or count the simple cycles, or find the longest or a Hamiltonian one
    #[command(after_help = examples(&[
        "graph cycles imports.txt --directed",
        "graph cycles edges.txt --count --by-length",
        "graph cycles tour.hcp --hamiltonian",
    ]))]
    Cycles(CycleArgs),
    /// Colour the vertices with the fewest colours, or with at most K
    #[command(visible_alias = "color", after_help = examples(&[
        "graph colour clashes.col",
        "graph colour map.dot -k 4 -o map.svg",
        "graph colour edges.txt -k 3 --count",
    ]))]
    Colour(ColourArgs),
    /// List or count the maximal cliques, or find a largest
    #[command(after_help = examples(&[
        "graph cliques friends.graphml",
        "graph cliques dense.clq --best --timeout 1m",
    ]))]
    Cliques(CliqueArgs),
}

#[derive(clap::Args)]
#[command(mut_arg("format", formats::<Paths>))]
pub struct PathArgs {
    /// The vertex where a path starts; with --hamiltonian it may be left open
    #[arg(long, value_name = "VERTEX", required_unless_present = "hamiltonian")]
    #[arg(allow_negative_numbers = true)]
    from: Option<String>,
    /// The vertex where it ends; the same holds
    #[arg(long, value_name = "VERTEX", required_unless_present = "hamiltonian")]
    #[arg(allow_negative_numbers = true)]
    to: Option<String>,
    #[command(flatten)]
    route: RouteFlags,
    #[command(flatten)]
    common: Common,
}

#[derive(clap::Args)]
#[command(mut_arg("format", formats::<Cycles>))]
pub struct CycleArgs {
    #[command(flatten)]
    route: RouteFlags,
    #[command(flatten)]
    common: Common,
}

#[derive(clap::Args)]
#[command(mut_arg("format", formats::<Colourings>), mut_arg("directed", |flag| flag.hide(true)))]
#[command(mut_arg("best", |flag| flag.help("A colouring with the fewest colours [default without -k]")))]
pub struct ColourArgs {
    /// Use at most K colours: find one such colouring, or with --all or --count list or count them
    #[arg(short, value_name = "K", value_parser = whole_number::<usize>, allow_negative_numbers = true)]
    #[arg(conflicts_with = "best")]
    k: Option<usize>,
    #[command(flatten)]
    common: Common,
}

#[derive(clap::Args)]
#[command(mut_arg("format", formats::<Cliques>), mut_arg("directed", |flag| flag.hide(true)))]
#[command(mut_arg("best", |flag| flag.help("A largest clique")))]
pub struct CliqueArgs {
    #[command(flatten)]
    common: Common,
}

/// The flags of paths and cycles.
#[derive(clap::Args)]
struct RouteFlags {
    /// Only those with at most K edges
    #[arg(long, value_name = "K", value_parser = whole_number::<usize>, allow_negative_numbers = true)]
    max_length: Option<usize>,
    /// Only those through every vertex: find one, or with --all or --count list or count them
    #[arg(long)]
    hamiltonian: bool,
    /// With --count, the number for each length in edges
    #[arg(long, conflicts_with_all = ["all", "first", "any", "best", "limit", "unordered", "sample"])]
    #[arg(help_heading = "Answer")]
    by_length: bool,
}

/// The arguments of every question about a graph.
#[derive(clap::Args)]
struct Common {
    /// The graph: an edge list, an adjacency list or matrix, DIMACS, HCP, graph6, GraphML, node-link JSON or DOT; - for standard input
    #[arg(value_name = "FILE")]
    file: PathBuf,
    #[command(flatten)]
    input: GraphFlags,
    #[command(flatten)]
    flags: Flags,
    /// The longest, by weight if the edges have weights
    #[arg(long, group = "mode", conflicts_with_all = ["limit", "unordered", "memory"])]
    #[arg(help_heading = "Answer")]
    best: bool,
}

impl Problem {
    pub fn run(self) -> Result<Exit> {
        match self {
            Self::Paths(args) => args.run(),
            Self::Cycles(CycleArgs { route, common }) => {
                let cycles = Cycles::new(Arc::new(common.read()?), route.options());
                common.answer(cycles, route.question(), "The cycles")
            }
            Self::Colour(ColourArgs { k, common }) => {
                ensure!(
                    k.is_some() || common.flags.question().is_none(),
                    "give the number of colours with -k to find, list or count colourings; \
                     with neither, the answer has the fewest colours"
                );
                let graph = common.read_undirected("colourings")?;
                common.answer(Colourings::new(graph, k), None, "The colourings")
            }
            Self::Cliques(CliqueArgs { common }) => {
                let graph = common.read_undirected("cliques")?;
                common.answer(Cliques::new(graph), None, "The cliques")
            }
        }
    }
}

impl PathArgs {
    fn run(self) -> Result<Exit> {
        let graph = self.common.read()?;
        let [from, to] = [("--from", &self.from), ("--to", &self.to)].map(|(flag, name)| {
            name.as_deref().map(|name| graph.vertex(name).context(flag)).transpose()
        });
        let (from, to) = (from?, to?);
        self.common.warn_of_loops(&graph);
        let paths = Paths::new(Arc::new(graph), from, to, self.route.options())?;
        self.common.answer(paths, self.route.question(), "The paths")
    }
}

impl RouteFlags {
    fn options(&self) -> Options {
        Options { max_length: self.max_length, is_hamiltonian: self.hamiltonian }
    }

    fn question(&self) -> Option<Question> {
        self.by_length.then_some(Question::CountByLength)
    }
}

impl Common {
    fn read(&self) -> Result<Graph> {
        let (graph, notes) = self.parse(&input::read_text(&self.file)?, &self.input.options())?;
        table_flags::warn(&self.file, &notes);
        Ok(graph)
    }

    /// Reads the graph for `answers` that know neither directions nor self-loops.
    fn read_undirected(&self, answers: &str) -> Result<Arc<Graph>> {
        let options = self.input.options();
        ensure!(
            options.is_directed != Some(true),
            "--directed does not apply to {answers}, for which an edge has no direction"
        );
        let text = input::read_text(&self.file)?;
        let (mut graph, mut notes) = self.parse(&text, &options)?;
        if graph.is_directed() {
            let name = input::name(&self.file);
            note(format_args!("{name} is directed; for {answers}, each edge leads both ways"));
            let options = read::Options { is_directed: Some(false), ..options };
            (graph, notes) = self.parse(&text, &options)?;
        }
        table_flags::warn(&self.file, &notes);
        self.warn_of_loops(&graph);
        Ok(Arc::new(graph))
    }

    fn parse(&self, text: &str, options: &read::Options) -> Result<(Graph, Vec<Note>)> {
        Graph::read(text, &input::name(&self.file), options)
            .map_err(|error| input::located(&self.file, &error))
    }

    fn warn_of_loops(&self, graph: &Graph) {
        table_flags::warn(&self.file, graph.loop_note().as_slice());
    }

    /// Answers `question`, or else what the shared flags ask, or else the entry's own.
    fn answer<E: Entry>(&self, entry: E, question: Option<Question>, what: &str) -> Result<Exit> {
        let question = question.or(self.best.then_some(Question::Best));
        let question = question.unwrap_or_else(|| entry.default_question());
        let runner = Runner::new::<E>(&self.flags, question, Some(&self.file))?;
        if runner.question.is_optimizing() {
            watchdog::allow_for_showing_best();
        }
        let title = format!("{what} of {}", input::title(&self.file));
        let exit = runner.with_one_answer().run(&entry, &title);
        // The process is about to end, and freeing a large graph takes a noticeable time.
        std::mem::forget(entry);
        exit
    }
}
