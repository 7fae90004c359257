//! How a problem shows itself, in traces and pictures.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use crate::Network;

/// A state, as a board of cells. Positions are `(row, column)`, from 0 at the top left.
///
/// ```
/// use backtrail::{Pattern, Picture, Tone};
///
/// let mut picture = Picture::new(4, 4).expect("a small board");
/// picture.set_pattern(Pattern::Chess);
/// picture.write((0, 1), "♛", Tone::Chosen);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Picture {
    columns: usize,
    rows: usize,
    tones: Vec<Tone>,
    texts: BTreeMap<usize, String>,
    pattern: Pattern,
    path: Vec<(usize, usize)>,
    is_path_numbered: bool,
    walls: BTreeSet<[(usize, usize); 2]>,
    network: Option<Arc<Network>>,
}

/// What is behind a picture's cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Pattern {
    /// Thin lines between the cells.
    #[default]
    Grid,
    /// Nothing.
    Blank,
    /// Light and dark squares.
    Chess,
    /// A grid, with thick lines around boxes of so many rows and columns.
    Boxes(usize, usize),
}

/// What a cell's content means. Each has a look that does not depend on telling colours apart.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Tone {
    /// A hint, or nothing.
    #[default]
    Faint,
    /// Part of the input: bold, on a shaded cell.
    Given,
    /// What the search has chosen.
    Chosen,
    /// A solid cell.
    Blocked,
    /// Part of a piece: cells that touch and have the same number share an outline. The number also
    /// picks one of twelve colours, in a cycle.
    Piece(u8),
}

impl Picture {
    /// The most cells in a picture.
    pub const MAX_CELLS: usize = 1 << 24;

    /// An empty board, unless it would have no cells or too many.
    pub fn new(rows: usize, columns: usize) -> Option<Self> {
        let cells =
            rows.checked_mul(columns).filter(|cells| (1..=Self::MAX_CELLS).contains(cells))?;
        let (texts, pattern, path, is_path_numbered, walls, network) = Default::default();
        let tones = vec![Tone::Faint; cells];
        Some(Self { rows, columns, tones, texts, pattern, path, is_path_numbered, walls, network })
    }

    /// A graph with nothing marked, unless it has no vertex or an edge names one that it lacks.
    ///
    /// Vertex `v` is the cell `(0, v)`. A text is a badge on it, and a number there also picks its
    /// colour. The path is drawn bold, or else every edge between chosen vertices.
    pub fn of_network(network: Network) -> Option<Self> {
        let len = network.vertices.len();
        let is_whole = network.edges.iter().all(|&(from, to)| from.max(to) < len);
        let board = Self::new(1, len).filter(|_| is_whole)?;
        Some(Self { network: Some(Arc::new(network)), ..board })
    }

    /// Puts a text, which may be empty, and a tone in a cell. Panics if it is off the board.
    pub fn write(&mut self, (row, column): (usize, usize), text: impl Into<String>, tone: Tone) {
        assert!(row < self.rows && column < self.columns, "({row}, {column}) is off the picture");
        let (cell, text) = (row * self.columns + column, text.into());
        self.tones[cell] = tone;
        if text.is_empty() {
            self.texts.remove(&cell);
        } else {
            self.texts.insert(cell, text);
        }
    }

    /// Sets what is behind the cells, which is a grid by default.
    pub fn set_pattern(&mut self, pattern: Pattern) {
        self.pattern = pattern;
    }

    /// Draws a line through these cells. If `is_numbered`, each shows its number in it, from 1.
    pub fn set_path(&mut self, cells: impl IntoIterator<Item = (usize, usize)>, is_numbered: bool) {
        let is_inside = |&(row, column): &(usize, usize)| row < self.rows && column < self.columns;
        (self.path, self.is_path_numbered) =
            (cells.into_iter().filter(is_inside).collect(), is_numbered);
    }

    /// Puts a wall between two neighbouring cells. With any, the board gets a border too.
    pub fn add_wall(&mut self, one: (usize, usize), other: (usize, usize)) {
        self.walls.insert([one, other]);
    }

    /// Its rows and columns.
    pub fn size(&self) -> (usize, usize) {
        (self.rows, self.columns)
    }
}

/// Reading a picture, in order to draw it. Cells are numbered from 0, row by row.
impl Picture {
    /// The tone of each cell.
    pub fn tones(&self) -> &[Tone] {
        &self.tones
    }

    /// The cells that have text, by number and in order.
    pub fn texts(&self) -> impl Iterator<Item = (usize, &str)> {
        self.texts.iter().map(|(&cell, text)| (cell, text.as_str()))
    }

    /// The pattern of the background.
    pub fn pattern(&self) -> Pattern {
        self.pattern
    }

    /// The row and column of each cell on the path.
    pub fn path(&self) -> &[(usize, usize)] {
        &self.path
    }

    /// Whether the steps of the path are shown with their numbers.
    pub fn is_path_numbered(&self) -> bool {
        self.is_path_numbered
    }

    /// Each wall, as the two cells that it separates.
    pub fn walls(&self) -> &BTreeSet<[(usize, usize); 2]> {
        &self.walls
    }

    /// The graph whose vertices its cells are, if they are no grid.
    pub fn network(&self) -> Option<&Network> {
        self.network.as_deref()
    }

    /// The same, with empty cells added to make up this size, which is no smaller.
    pub fn padded(self, (rows, columns): (usize, usize)) -> Self {
        if self.size() == (rows, columns) {
            return self;
        }
        let (mut tones, moved) = (vec![Tone::Faint; rows * columns], |cell| {
            cell / self.columns * columns + cell % self.columns
        });
        self.tones.iter().enumerate().for_each(|(cell, &tone)| tones[moved(cell)] = tone);
        let texts = self.texts.iter().map(|(&cell, text)| (moved(cell), text.clone())).collect();
        Self { rows, columns, tones, texts, ..self }
    }
}

/// What a trace calls a choice. Any string converts into one.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Label {
    /// Up to three characters also fit beside every node of the tree.
    pub text: String,
    /// The cell of the picture that the choice is about.
    pub cell: Option<(usize, usize)>,
    /// Why the choice fails. It is shown if the choice is rejected, or is a dead end.
    pub reason: Option<String>,
    /// The cell that makes it fail, which is marked with the reason.
    pub culprit: Option<(usize, usize)>,
    /// The moves that `make` adds to the choice, because they have no alternative.
    pub forced: Vec<String>,
}

impl Label {
    /// A label that points at a cell.
    pub fn at(cell: (usize, usize), text: impl Into<String>) -> Self {
        Self { cell: Some(cell), ..Self::from(text) }
    }

    /// Says why the choice fails, in words that can follow "c2 is not valid:".
    #[must_use]
    pub fn because(self, reason: impl Into<String>) -> Self {
        Self { reason: Some(reason.into()), ..self }
    }

    /// Points at the cell that makes the choice fail.
    #[must_use]
    pub fn blaming(self, culprit: (usize, usize)) -> Self {
        Self { culprit: Some(culprit), ..self }
    }

    /// Names the moves that follow from the choice.
    #[must_use]
    pub fn forcing(self, moves: impl IntoIterator<Item = String>) -> Self {
        Self { forced: moves.into_iter().collect(), ..self }
    }
}

impl<T: Into<String>> From<T> for Label {
    fn from(text: T) -> Self {
        Self { text: text.into(), cell: None, reason: None, culprit: None, forced: Vec::new() }
    }
}
