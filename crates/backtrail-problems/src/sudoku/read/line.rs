//! What a piece of text is: whole puzzles, a row of a grid, or neither.

use super::super::puzzle::wrong_size;
use super::cells::{self, EMPTY, NUMBER, UNREADABLE, are_filler, is_blank, is_letter};
use super::row::Row;
use super::split::{Edge, Piece};
use super::{Error, Options, Shape};
use crate::table;

/// A row may have a label, and a trailing comma.
const LONGEST_ROW: usize = Shape::MAX_SIDE + 2;

pub(super) enum Line {
    /// The cells of each.
    Puzzles(Vec<Vec<u8>>),
    Row(Row),
    /// A blank line, a comment or a border.
    Gap,
    /// A title or a remark.
    Text,
}

/// An error is for what is left of a damaged puzzle.
pub(super) fn classify(text: &str, piece: &Piece, options: Options) -> Result<Line, Error> {
    let whole = after_row_label(text);
    let text = without_comment(whole);
    if text.trim().is_empty() && !text.starts_with("\t\t\t") || is_border(whole) {
        return Ok(Line::Gap);
    }
    // The comment is searched too, since a puzzle may follow its number, as in `Puzzle #3`.
    let is_field = piece.before == Edge::Key || piece.before == Edge::Item && !piece.is_in_array;
    let words: Vec<_> = cells::words(whole).collect();
    let puzzles = puzzle_words(&words, is_field, options);
    if let [grid] = puzzles[..]
        && !grid.bytes().any(is_blank)
    {
        check_not_rounded(&words)?;
        check_not_cut(&words, grid)?;
        if !is_field && !piece.is_in_array && follows_empty_field(grid, text) {
            return Err(wrong_size(0, grid.len()));
        }
    }
    if !puzzles.is_empty() {
        return Ok(Line::Puzzles(puzzles.into_iter().map(Vec::from).collect()));
    }
    let words: Vec<_> = cells::words(text).collect();
    check_not_rounded(&words)?;
    let cells = cells::of(text, &words);
    // A spreadsheet pads its rows to the width of the whole sheet.
    let is_padded = cells.contains(&EMPTY) && !matches!(cells.len(), 36 | 37 | 64 | 65 | 80..);
    if cells.len() <= LONGEST_ROW || is_padded {
        if !is_field && is_row(&words, &cells, options) {
            return Ok(Line::Row(Row::new(text, cells, piece.line)));
        }
    } else if are_filler(&cells) || table::counts_up(words.iter().map(|word| word.parse().ok())) {
        return Ok(Line::Gap);
    } else if let Some(puzzle) = spread_puzzle(&words, cells, options)? {
        return Ok(Line::Puzzles(vec![puzzle]));
    }
    match row_element(whole) {
        Some(fields) => classify(&fields, piece, options),
        None => check_not_cut(&words, "").map(|()| Line::Text),
    }
}

/// The fields of an XML or HTML element such as `<row>`, parted by commas.
fn row_element(text: &str) -> Option<String> {
    let tags: Vec<_> = text.split('<').skip(1).filter_map(|tag| tag.split_once('>')).collect();
    let is_row = |(tag, _): &(&str, &str)| {
        let name = tag.split(|c: char| !c.is_ascii_alphabetic()).next().unwrap_or_default();
        ["row", "r", "line", "tr"].iter().any(|known| name.eq_ignore_ascii_case(known))
    };
    let first = tags.iter().position(is_row)?;
    if tags[first].0.ends_with('/') {
        return tags[first].0.rsplit(['"', '\'']).nth(1).map(str::to_owned);
    }
    let is_innermost =
        |pair: &&[(&str, &str)]| !pair[0].0.starts_with('/') && pair[1].0.starts_with('/');
    let fields = tags[first..].windows(2).filter(is_innermost).map(|pair| pair[0].1);
    Some(fields.collect::<Vec<_>>().join(",")).filter(|fields| !fields.is_empty())
}

/// The text after a label such as `Row 1:` or `r1,`, if it has one.
fn after_row_label(text: &str) -> &str {
    let (label, rest) = text.split_once([':', '=', ',', ';', '\t']).unwrap_or_default();
    let label = cells::words(label).collect::<String>().to_lowercase();
    let number = label.strip_prefix("row").or(label.strip_prefix('r'));
    if number.is_some_and(|number| number.parse::<u8>().is_ok()) { rest } else { text }
}

/// In `5 3 # # 7`, `#` was meant as a blank. It is kept, so that it is reported.
fn without_comment(text: &str) -> &str {
    let is_start = |&at: &usize| at == 0 || text[..at].ends_with([' ', '\t']);
    let Some(start) = text.match_indices('#').map(|(at, _)| at).find(is_start) else { return text };
    let (words, symbols) = (cells::words(text).count(), cells::words(text).collect::<String>());
    let hashes = symbols.matches('#').count();
    let digits = symbols.matches(|symbol| matches!(symbol, '1'..='9')).count();
    let is_grid = words >= 4 && words == symbols.len() || words == 1 && hashes.min(digits) >= 16;
    let is_blank = digits > 0 && hashes + digits == symbols.len() && symbols[1..].contains('#');
    if is_grid && is_blank { text } else { &text[..start] }
}

/// A short line of one symbol may be a row of blanks, which the rows beside it will show.
fn is_border(text: &str) -> bool {
    let symbols = cells::words(text).collect::<String>().into_bytes();
    let is_mixed = symbols.iter().any(|&symbol| symbol != symbols[0]) || text.contains(['+', '=']);
    let is_long = symbols.len() > 2 * LONGEST_ROW && b"-*~".contains(&symbols[0]);
    let is_dotted = 2 * text.matches('.').count() > symbols.len();
    !symbols.iter().any(u8::is_ascii_alphanumeric) && !is_dotted && (is_mixed || is_long)
}

/// Whether the cells are values and blanks, but for a few mistakes or one unknown symbol.
fn are_nearly_cells(cells: &[u8], side: usize, options: Options) -> bool {
    let is_known =
        |&cell: &u8| cell.is_ascii_digit() || cell >= NUMBER || options.allows(cell, side);
    let unknown: Vec<_> = cells.iter().copied().filter(|cell| !is_known(cell)).collect();
    let is_one_symbol = unknown.iter().all(|&cell| cell == unknown[0] && cell != UNREADABLE);
    let is_name = |run: &[u8]| {
        run[0].is_ascii_uppercase() && run[1..].iter().all(|&it| it > b'Z' && is_letter(it))
    };
    (unknown.len() <= (cells.len() / 10).max(1) || is_one_symbol && unknown.len() < cells.len())
        && (options.alphabet.is_some() || !cells.windows(4).any(is_name))
}

/// Whether the words are single cells or equal groups of them, as those of a sentence are not.
fn are_even(words: &[&str], cells: &[u8]) -> bool {
    cells.contains(&EMPTY)
        || cells::are_single(words)
        || words.iter().all(|word| word.len() == words[0].len())
}

/// One to three cells are a row too: a broken one, or a count that the next row will show up.
fn is_row(words: &[&str], cells: &[u8], options: Options) -> bool {
    if cells.len() < 4 {
        return !are_filler(cells) && cells.iter().all(|&it| it >= NUMBER || options.allows(it, 9));
    }
    let dots = cells.iter().filter(|&&cell| cell == b'.').count();
    let is_dotted = 2 * dots > cells.len() && !cells.iter().any(u8::is_ascii_lowercase);
    !is_title(words, cells, options) && (is_dotted || are_nearly_cells(cells, cells.len(), options))
}

/// Whether cells that could be values are rather a date, a word, a phrase or a list of figures.
fn is_title(words: &[&str], cells: &[u8], options: Options) -> bool {
    let form: Vec<_> =
        cells.iter().map(|&it| if it.is_ascii_digit() { b'9' } else { it }).collect();
    let is_date =
        matches!(&form[..], b"9999-99-99" | b"99-99-9999" | b"99.99.9999" | b"9999.99.99");
    let letters = cells.iter().filter(|&&cell| is_letter(cell)).count();
    let has_repeat = (1..cells.len()).any(|at| cells[..at].contains(&cells[at]));
    let is_word = letters == cells.len() && words.len() < letters && has_repeat;
    let is_list = words.len() > 2 && words.iter().any(|word| word.len() > 3);
    let is_phrase = letters > 1 || is_list && !cells.contains(&b'.');
    is_date && cells.contains(&b'0')
        || is_word && options.alphabet.is_none()
        || is_list && cells.contains(&UNREADABLE)
        || is_phrase && !are_even(words, cells)
}

/// The puzzles that are written as one word each, among other fields.
fn puzzle_words<'a>(words: &[&'a str], is_field: bool, options: Options) -> Vec<&'a str> {
    let above_four = |word: &str| word.bytes().filter(|&cell| !options.allows(cell, 4)).count();
    // A word of 16 cells that is alone, or among others with larger values, may be a row.
    let are_rows =
        words.len() >= 15 && words.iter().any(|word| word.len() == 16 && above_four(word) > 1);
    let may_be_small = (is_field || words.len() > 1) && !are_rows;
    let is_puzzle = |word: &&str| match word.len() {
        length if are_filler(word.as_bytes()) => length == 81,
        length @ 15..=17 => may_be_small && above_four(word) <= usize::from(length == 16),
        ..=LONGEST_ROW => false,
        length => {
            4 * word.matches('.').count() > length
                || are_nearly_cells(word.as_bytes(), Shape::nearest(length).side(), options)
        }
    };
    let mut puzzles: Vec<_> = words.iter().copied().filter(is_puzzle).collect();
    // Much shorter words are hashes or serial numbers.
    let longest = puzzles.iter().map(|word| word.len()).max().unwrap_or(0);
    puzzles.retain(|word| 4 * word.len() >= 3 * longest || word.len() >= 36 && word.contains('.'));
    puzzles
}

/// A puzzle that is written in groups, or a cell at a time, perhaps between words.
fn spread_puzzle(
    words: &[&str],
    mut cells: Vec<u8>,
    options: Options,
) -> Result<Option<Vec<u8>>, Error> {
    let is_in_place = |(&cell, digit)| is_blank(cell) || cell == digit;
    let givens = cells.iter().filter(|&&cell| !is_blank(cell)).count();
    if givens > 9 && cells.iter().zip((b'1'..=b'9').cycle()).all(is_in_place) {
        return Err(Error::new("these are pencil marks: write one value or blank for each cell"));
    }
    let is_inner = |word: &&str| {
        word.len() == 1
            || word.len() == words[words.len() / 2].len()
            || !word.bytes().all(|it| it.is_ascii_alphabetic())
    };
    let end = words.iter().rposition(is_inner).map_or(0, |last| last + 1);
    let words = &words[words.iter().position(is_inner).unwrap_or(0)..end];
    if !cells.contains(&EMPTY) {
        cells = cells::of("", words);
    }
    let (shape, is_even) = (Shape::nearest(cells.len()), are_even(words, &cells));
    let is_prose =
        !is_even && 2 * cells.iter().filter(|cell| cell.is_ascii_lowercase()).count() > cells.len();
    if cells.len() <= LONGEST_ROW || is_prose || !are_nearly_cells(&cells, shape.side(), options) {
        return Ok(None);
    } else if !is_even && cells.len() == shape.cell_count() {
        return Err(Error::new("the groups of cells have different lengths"));
    }
    let has_trailing_comma = cells.iter().position(|&it| it == EMPTY) == Some(shape.cell_count());
    cells.pop_if(|last| has_trailing_comma && *last == EMPTY);
    Ok(Some(cells))
}

/// Refuses a number such as `5.3007E+80`. No count or rating is so large.
fn check_not_rounded(words: &[&str]) -> Result<(), Error> {
    let is_huge = |word: &&str| word.contains('+') && word.parse().is_ok_and(|it: f64| it >= 1e30);
    let message =
        "a spreadsheet turned the puzzle into a rounded number: format its column as text";
    if words.iter().any(is_huge) { Err(Error::new(message)) } else { Ok(()) }
}

/// Refuses the start of a puzzle. `solution` is the complete grid beside it, or empty.
fn check_not_cut(words: &[&str], solution: &str) -> Result<(), Error> {
    for word in words.iter().filter(|&&word| word.len() >= 8 && word != solution) {
        let (length, zeros) = (word.len(), word.matches('0').count());
        let marks = word.bytes().filter(|cell| !cell.is_ascii_digit()).count();
        // Dates, times and serial numbers have fewer blanks than this.
        let is_sparse =
            (4..length).contains(&marks) || marks == 0 && length >= 15 && 3 * zeros >= length;
        let is_cut = is_sparse && word.bytes().all(|cell| cell.is_ascii_digit() || is_blank(cell));
        let agrees =
            word.bytes().zip(solution.bytes()).all(|(it, value)| is_blank(it) || it == value);
        match solution {
            "" if is_cut => {
                return Err(wrong_size(length, Shape::nearest(length).cell_count().max(81)));
            }
            "" => {}
            _ if is_cut || agrees => return Err(wrong_size(length, solution.len())),
            _ => {}
        }
    }
    Ok(())
}

fn follows_empty_field(grid: &str, text: &str) -> bool {
    let fields: Vec<_> = text.split([',', ';', '\t']).collect();
    let is_empty = |field| cells::words(field).all(|word| word == ".");
    fields.windows(2).any(|pair| is_empty(pair[0]) && cells::words(pair[1]).eq([grid]))
}
