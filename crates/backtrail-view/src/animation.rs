//! The pictures of a trace, each as its difference from the one before.

use std::collections::{BTreeSet, HashMap};

use backtrail::{Picture, Tone};
use serde::Serialize;

use crate::board::{Board, CELL_HEIGHT, MOST_DETAILED};
use crate::network::{COLOURS, Drawing, Scene};
use crate::text::{WIDEST_TEXT, shortened};

/// A larger board is too slow to record at every node, and too fine to follow.
const MOST_CELLS: usize = 1 << 16;

/// Numbers each different text, from 0.
#[derive(Default)]
pub struct Texts(HashMap<String, usize>);

pub struct FrameRecorder {
    first: Option<Picture>,
    last: Picture,
    texts: Texts,
    /// For each frame: the number of cells that change and each as its row, column, text and tone; then
    /// how much of the path stays, and the number of cells that it gains and each of those.
    frames: Vec<usize>,
}

/// The `BoardAnimation` of `page/trace.js`.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Animation {
    rows: usize,
    columns: usize,
    cell_width: usize,
    cell_height: usize,
    is_path_thin: bool,
    is_path_numbered: bool,
    below: String,
    above: String,
    colours: [&'static str; 12],
    network: Option<Scene>,
    texts: Vec<String>,
    frames: Vec<usize>,
}

impl Texts {
    pub fn number(&mut self, text: &str) -> usize {
        if let Some(&number) = self.0.get(text) {
            return number;
        }
        self.0.insert(text.to_owned(), self.0.len());
        self.0.len() - 1
    }

    pub fn in_order(self) -> Vec<String> {
        let mut texts: Vec<_> = self.0.into_iter().collect();
        texts.sort_unstable_by_key(|(_, number)| *number);
        texts.into_iter().map(|(text, _)| text).collect()
    }
}

impl FrameRecorder {
    pub fn new() -> Self {
        let mut texts = Texts::default();
        texts.number("");
        let last = Picture::new(1, 1).expect("one cell fits");
        Self { first: None, last, texts, frames: Vec::new() }
    }

    pub fn len(&self) -> usize {
        self.frames.len()
    }

    /// A missing picture shows as an empty board. Returns `None` once the board is too large.
    pub fn with(mut self, picture: Option<Picture>) -> Option<Self> {
        if self.first.is_none() {
            self.first.clone_from(&picture);
        }
        let next = picture.or_else(|| Picture::new(1, 1))?;
        let (rows, columns) =
            (next.size().0.max(self.last.size().0), next.size().1.max(self.last.size().1));
        if rows * columns > MOST_CELLS {
            return None;
        }
        let (last, next) = (self.last.padded((rows, columns)), next.padded((rows, columns)));

        let (old, new): (BTreeSet<_>, BTreeSet<_>) =
            (last.texts().collect(), next.texts().collect());
        let mut changed: BTreeSet<_> =
            old.symmetric_difference(&new).map(|(cell, _)| *cell).collect();
        if last.tones() != next.tones() {
            changed.extend(
                (0..rows * columns).filter(|&cell| last.tones()[cell] != next.tones()[cell]),
            );
        }
        self.frames.push(changed.len());
        for cell in changed {
            let text = new
                .range((cell, "")..)
                .next()
                .filter(|(at, _)| *at == cell)
                .map_or("", |(_, text)| text);
            let text = self.texts.number(&shortened(text, WIDEST_TEXT));
            self.frames.extend([cell / columns, cell % columns, text, code(next.tones()[cell])]);
        }
        let kept = last.path().iter().zip(next.path()).take_while(|(old, new)| old == new).count();
        self.frames.extend([kept, next.path().len() - kept]);
        self.frames.extend(next.path()[kept..].iter().flat_map(|&(row, column)| [row, column]));
        Some(Self { last: next, ..self })
    }

    /// The first picture settles the pattern, the walls and the network.
    pub fn finish(self) -> Option<Animation> {
        let Self { first, last, texts, frames } = self;
        let (texts, (rows, columns), root) =
            (texts.in_order(), last.size(), first?.padded(last.size()));
        let board = Board::new(&root, texts.iter().map(String::as_str));
        Some(Animation {
            rows,
            columns,
            cell_width: board.cell_width,
            cell_height: CELL_HEIGHT,
            is_path_thin: root.is_path_numbered(),
            is_path_numbered: root.is_path_numbered() && rows * columns <= MOST_DETAILED,
            below: board.below(&root),
            above: board.above(&root),
            colours: COLOURS,
            network: root.network().map(|network| Drawing::new(network).scene()),
            texts,
            frames,
        })
    }
}

/// Its place in `TONES` of `page/states.js`.
fn code(tone: Tone) -> usize {
    match tone {
        Tone::Given => 1,
        Tone::Chosen => 2,
        Tone::Blocked => 3,
        Tone::Piece(number) => 4 + usize::from(number),
        _ => 0,
    }
}
