//! Reading each problem's input, with the command's readers, into an entry of the catalog.

use std::sync::Arc;

use backtrail_catalog::entries::graph::{Cliques, Colourings, Cycles, Options, Paths};
use backtrail_catalog::entries::{
    Arrangements, Cover, Kind, Knight, Maze, Model, Pack, Queens, Sudoku,
};
use backtrail_catalog::{Entry, Question};
use backtrail_problems::arrangements::{self, Items};
use backtrail_problems::cover::Instance;
use backtrail_problems::graph::{Graph, read};
use backtrail_problems::knight::Tours;
use backtrail_problems::maze::Grid;
use backtrail_problems::model::Builder;
use backtrail_problems::pack::{Flips, Puzzle};
use backtrail_problems::queens::{self, Board};
use backtrail_problems::{Error, board_size, sudoku, whole_number};
use serde::Deserialize;
use serde_json::Value;

use crate::runner::{Ask, Runner};

#[derive(Deserialize)]
#[serde(tag = "problem", content = "input", rename_all = "lowercase")]
pub enum Input {
    Queens {
        size: Field,
    },
    Knight {
        size: Field,
        #[serde(default)]
        closed: bool,
    },
    Permutations {
        text: String,
    },
    Sudoku {
        text: String,
    },
    Maze {
        text: String,
    },
    Cover {
        text: String,
    },
    Pack {
        text: String,
    },
    Model {
        text: String,
    },
    Graph(GraphInput),
}

/// A form's field, whether it comes as text or as a number.
#[derive(Default, Deserialize)]
#[serde(from = "Value")]
pub struct Field(String);

impl From<Value> for Field {
    fn from(value: Value) -> Self {
        Self(match value {
            Value::Null => String::new(),
            Value::String(text) => text.trim().to_owned(),
            other => other.to_string(),
        })
    }
}

impl Field {
    fn given(&self) -> Option<&str> {
        Some(self.0.as_str()).filter(|text| !text.is_empty())
    }

    fn read<T>(&self, name: &str, read: fn(&str) -> Result<T, String>) -> Result<T, Error> {
        read(&self.0).map_err(|why| Error::new(format!("{name}: {why}")))
    }
}

impl Input {
    pub fn answer(self, mut runner: Runner) -> Result<Value, Error> {
        match self {
            Self::Queens { size } => {
                let size = size.read("the size", whole_number)?;
                let queens = Queens::new(Board::new(size)?, false, queens::Order::Rows)?;
                // The command lists every board, and so does the trace.
                let question =
                    if runner.ask == Ask::Answer { Question::First } else { Question::All };
                runner.run_for(&queens, question, &format!("{size} queens"))
            }
            Self::Knight { size, closed } => {
                let (rows, columns) = size.read("the size", board_size)?;
                let tours = Tours::new(rows, columns)?;
                let knight = Knight(if closed { tours.closed() } else { tours });
                runner.run(&knight, &format!("Knight's tours of {rows}×{columns}"))
            }
            Self::Permutations { text } => {
                let items = read_items(&text);
                let kind = Kind::Permute(items.len(), arrangements::Order::Swap);
                runner.run(&Arrangements::of_texts(kind, false, items, " "), "Permutations")
            }
            Self::Sudoku { text } => {
                let entry = read_sudoku(&text)?;
                let sudoku = Sudoku::new(entry.puzzle.clone(), entry.alphabet, entry.is_grid)?;
                runner.notes.extend(entry.box_warning());
                if runner.ask == Ask::Answer && sudoku.solutions() > 1 {
                    runner.notes.push(Sudoku::SEVERAL_SOLUTIONS.to_owned());
                }
                runner.run(&sudoku, "Sudoku")
            }
            Self::Maze { text } => {
                let grid = Grid::from_text(&text, None)?;
                runner.warn(grid.notes());
                runner.run(&Maze(grid.with_ends(None, None)?), "The maze")
            }
            Self::Cover { text } => {
                let instance = Instance::from_dlx(&text)?;
                runner.warn(instance.notes());
                runner.warn(&instance.dropped_notes());
                runner.run(&Cover::new(instance)?, "Exact cover")
            }
            Self::Pack { text } => {
                runner.run(&Pack::new(Puzzle::new(text.parse()?, Flips::Flat)?, false)?, "Packing")
            }
            Self::Model { text } => {
                let builder = Builder::read(&text)?;
                runner.warn(&builder.notes());
                runner.run(&Model::new(builder.build()?)?, "The model")
            }
            Self::Graph(graph) => graph.answer(runner),
        }
    }
}

/// One line holds words, as the command's arguments do. Several hold an item each, as its file does.
fn read_items(text: &str) -> Items {
    let lines = Items::read(text);
    if lines.len() == 1 { text.split_whitespace().collect() } else { lines }
}

fn read_sudoku(text: &str) -> Result<sudoku::Entry, Error> {
    let (mut reader, mut entries) = (sudoku::Reader::new(text.as_bytes()), Vec::new());
    while reader.read_some(&mut entries).map_err(|error| Error::new(error.to_string()))? {}
    let mut entries = entries.into_iter().collect::<Result<Vec<_>, _>>()?;
    match entries.len() {
        1 => Ok(entries.remove(0)),
        0 => Err(Error::new("the text holds no puzzle")),
        puzzles => Err(Error::new(format!("the text holds {puzzles} puzzles; give one"))),
    }
}

#[derive(Deserialize)]
pub struct GraphInput {
    text: String,
    question: GraphQuestion,
    #[serde(default)]
    from: Field,
    #[serde(default)]
    to: Field,
    /// The most colours, in place of the fewest that will do.
    #[serde(default)]
    colours: Field,
    #[serde(default)]
    hamiltonian: bool,
    /// Asks for the largest clique, or the longest path or cycle.
    #[serde(default)]
    best: bool,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
enum GraphQuestion {
    Colour,
    Cliques,
    Paths,
    Cycles,
}

impl GraphInput {
    fn answer(&self, mut runner: Runner) -> Result<Value, Error> {
        let graph = Arc::new(self.read(&mut runner)?);
        let options = Options { max_length: None, is_hamiltonian: self.hamiltonian };
        match self.question {
            GraphQuestion::Colour => {
                let read = |_| self.colours.read("the number of colours", whole_number);
                let colours = self.colours.given().map(read).transpose()?;
                runner.run(&Colourings::new(graph, colours), "The colourings")
            }
            GraphQuestion::Cliques => self.run(runner, &Cliques::new(graph), "The cliques"),
            GraphQuestion::Cycles => self.run(runner, &Cycles::new(graph, options), "The cycles"),
            GraphQuestion::Paths => {
                let [from, to] = [&self.from, &self.to]
                    .map(|name| name.given().map(|name| graph.vertex(name)).transpose());
                self.run(runner, &Paths::new(graph, from?, to?, options)?, "The paths")
            }
        }
    }

    fn read(&self, runner: &mut Runner) -> Result<Graph, Error> {
        let read = |is_directed| {
            Graph::read(&self.text, "", &read::Options { is_directed, ..Default::default() })
        };
        let (mut graph, mut notes) = read(None)?;
        let is_undirected = matches!(self.question, GraphQuestion::Colour | GraphQuestion::Cliques);
        if is_undirected && graph.is_directed() {
            runner.notes.push("the graph is directed; here, each edge leads both ways".to_owned());
            (graph, notes) = read(Some(false))?;
        }
        if !matches!(self.question, GraphQuestion::Cycles) {
            notes.extend(graph.loop_note());
        }
        runner.warn(&notes);
        Ok(graph)
    }

    fn run(&self, runner: Runner, entry: &impl Entry, title: &str) -> Result<Value, Error> {
        let question = if self.best { Question::Best } else { entry.default_question() };
        runner.run_for(entry, question, title)
    }
}
