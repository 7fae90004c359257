//! How a problem shows itself, in traces and pictures.

use std::collections::{BTreeMap, BTreeSet};

/// A state, as a board of cells. Positions are `(row, column)`, from 0 at the top left.
///
/// ```
/// use backtrail::{Pattern, Picture, Tone};
///
/// let mut picture = Picture::new(4, 4).expect("a small board");
/// picture.pattern = Pattern::Chess;
/// picture.write((0, 1), "♛", Tone::Chosen);
/// assert_eq!(picture.tones()[1], Tone::Chosen);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Picture {
    columns: usize,
    rows: usize,
    tones: Vec<Tone>,
    texts: BTreeMap<usize, String>,
    /// What is behind the cells.
    pub pattern: Pattern,
    /// A line through these cells, in order.
    pub path: Vec<(usize, usize)>,
    /// Whether the path's cells show their number in it, from 1.
    pub is_path_numbered: bool,
    /// Each is a wall between two neighbouring cells. With any, the board gets a border too.
    pub walls: BTreeSet<[(usize, usize); 2]>,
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
    /// Nothing in particular. Its text is faint.
    #[default]
    Plain,
    /// Part of the input: bold, on a shaded cell.
    Given,
    /// What the search has chosen.
    Chosen,
    /// A solid cell.
    Blocked,
}

impl Picture {
    /// The most cells in a picture.
    pub const MAX_CELLS: usize = 1 << 24;

    /// An empty board, unless it would have no cells or too many.
    pub fn new(rows: usize, columns: usize) -> Option<Self> {
        let cells =
            rows.checked_mul(columns).filter(|cells| (1..=Self::MAX_CELLS).contains(cells))?;
        let (texts, pattern, path, is_path_numbered, walls) = Default::default();
        Some(Self {
            rows,
            columns,
            tones: vec![Tone::Plain; cells],
            texts,
            pattern,
            path,
            is_path_numbered,
            walls,
        })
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

    /// Its rows and columns.
    pub fn size(&self) -> (usize, usize) {
        (self.rows, self.columns)
    }

    /// The tone of every cell, in reading order.
    pub fn tones(&self) -> &[Tone] {
        &self.tones
    }

    /// The cells that have a text, each as its number in reading order.
    pub fn texts(&self) -> impl Iterator<Item = (usize, &str)> {
        self.texts.iter().map(|(&cell, text)| (cell, text.as_str()))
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
}

impl Label {
    /// A label that points at a cell.
    pub fn at(cell: (usize, usize), text: impl Into<String>) -> Self {
        Self { text: text.into(), cell: Some(cell) }
    }
}

impl<T: Into<String>> From<T> for Label {
    fn from(text: T) -> Self {
        Self { text: text.into(), cell: None }
    }
}
