//! A board and its pieces, as they were drawn.

use super::geometry::Cell;
use crate::Error;
use crate::text::{excerpt, lines};

/// The most layers times rows times columns in one drawing.
const MOST_PLACES: usize = 1 << 16;
const MOST_PIECES: usize = 4096;
const LONGEST_NAME: usize = 64;

/// A board and its pieces. It is parsed from the text of a file, or put together from drawings.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Drawing {
    pub(super) board: Shape,
    pub(super) pieces: Vec<Piece>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Piece {
    pub name: String,
    pub copies: usize,
    pub cells: Vec<Cell>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Shape {
    /// Its layers, rows and columns.
    pub size: [usize; 3],
    /// In order.
    pub cells: Vec<Cell>,
    pub is_spare: Vec<bool>,
}

/// A line's number, and its text.
pub(super) type Row<'a> = (usize, &'a str);

impl Drawing {
    /// The board that these lines draw, with no heading above them, and no pieces yet.
    pub fn of_board(board: &str) -> Result<Self, Error> {
        Ok(Self { board: Shape::of_board(&rows_of(board))?, pieces: Vec::new() })
    }

    /// Adds the piece that these lines draw.
    pub fn add_piece(&mut self, name: &str, copies: usize, piece: &str) -> Result<(), Error> {
        self.add_rows(name, copies, &rows_of(piece))
    }

    pub(super) fn add_rows(
        &mut self,
        name: &str,
        copies: usize,
        rows: &[Row],
    ) -> Result<(), Error> {
        let is_barred =
            |letter: char| letter.is_whitespace() || letter.is_control() || letter == ':';
        let fault = if name.chars().all(|letter| "#.?|".contains(letter)) {
            "needs a name that cannot be taken for a drawing".to_owned()
        } else if name.contains(is_barred) || name.chars().count() > LONGEST_NAME {
            format!("needs a name of one word, with no colon and at most {LONGEST_NAME} characters")
        } else if self.pieces.len() == MOST_PIECES {
            format!("is past the limit of {MOST_PIECES} pieces; draw equal ones once, with copies")
        } else if self.pieces.iter().any(|piece| piece.name == name) {
            "is drawn twice; for copies, draw it once and give their number".to_owned()
        } else if !(1..=MOST_PLACES).contains(&copies) {
            format!("must have from 1 to {MOST_PLACES} copies")
        } else {
            let cells = Shape::of_rows(rows, false)?.cells;
            if !cells.is_empty() {
                self.pieces.push(Piece { name: name.to_owned(), copies, cells });
                return Ok(());
            }
            "has no cells; draw them with #".to_owned()
        };
        Err(Error::new(format!("piece {} {fault}", excerpt(name))))
    }
}

fn rows_of(text: &str) -> Vec<Row<'_>> {
    let is_drawn = |(_, row): &Row| !row.trim().is_empty();
    let mut rows: Vec<_> = (1..).zip(lines(text)).skip_while(|row| !is_drawn(row)).collect();
    rows.truncate(rows.iter().rposition(is_drawn).map_or(0, |last| last + 1));
    rows
}

impl Shape {
    pub fn of_board(rows: &[Row]) -> Result<Self, Error> {
        let board = Self::of_rows(rows, true)?;
        match board.cells.is_empty() {
            true => Err(Error::new("the board has no cells; draw them with #")),
            false => Ok(board),
        }
    }

    fn of_rows(rows: &[Row], is_board: bool) -> Result<Self, Error> {
        let layers = rows.first().map_or(0, |(_, text)| text.split('|').count());
        let is_spaced = rows.iter().all(|(_, text)| has_marks_apart(text));
        let (mut marks, mut columns, mut indents) = (Vec::new(), 0, vec![None; layers]);
        for (row, &(line, text)) in rows.iter().enumerate() {
            let fault = |message: &str| Err(Error::new(message).at(line));
            check_marks(text, is_board).map_err(|error| error.at(line))?;
            if text.split('|').count() != layers {
                return fault(
                    "this row and the first have different numbers of layers, parted by |",
                );
            }
            for (layer, part) in text.split('|').enumerate() {
                let drawn = part.trim();
                let indent = &part[..part.len() - part.trim_start().len()];
                let spaces = drawn.chars().filter(|mark| mark.is_whitespace()).count();
                let width = drawn.chars().count() - spaces;
                if width > 0 && *indents[layer].get_or_insert(indent) != indent {
                    return fault("this row is not indented as the one above; write . for no cell");
                } else if spaces != if is_spaced { width.saturating_sub(1) } else { 0 } {
                    return fault("this row has a gap; write . for no cell, and | between layers");
                }
                columns = width.max(columns);
                if layers.saturating_mul(rows.len()).saturating_mul(columns) > MOST_PLACES {
                    return fault(&format!("a drawing may span at most {MOST_PLACES} cells"));
                }
                let drawn = (0..).zip(drawn.chars().filter(|mark| !mark.is_whitespace()));
                for (column, mark) in drawn.filter(|&(_, mark)| mark != '.') {
                    marks.push(([layer as i32, row as i32, column], mark == '?'));
                }
            }
        }
        if indents.contains(&None) {
            return Err(
                Error::new("a layer is blank; | goes only between two layers").at(rows[0].0)
            );
        }
        marks.sort_unstable();
        let (cells, is_spare) = marks.into_iter().unzip();
        Ok(Self { size: [layers, rows.len(), columns], cells, is_spare })
    }
}

/// Whether no two marks are next to each other, as in `# # .`.
fn has_marks_apart(row: &str) -> bool {
    row.split(|mark: char| mark.is_whitespace() || mark == '|').all(|word| word.len() <= 1)
}

fn check_marks(row: &str, is_board: bool) -> Result<(), Error> {
    if row.trim().is_empty() {
        return Err(Error::new(
            "a drawing has no blank lines; layers stand side by side, parted by |",
        ));
    }
    for (column, mark) in (1..).zip(row.chars()) {
        let message = match mark {
            '?' if !is_board => {
                "only the board has spare cells; a piece is drawn with # and .".into()
            }
            '#' | '.' | '?' | '|' => continue,
            _ if mark.is_whitespace() => continue,
            _ => format!(
                "{mark:?} in {} is not # for a cell, . for none or ? for a spare one",
                excerpt(row.trim())
            ),
        };
        return Err(Error::new(message).in_column(column));
    }
    Ok(())
}
