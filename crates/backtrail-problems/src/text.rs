//! What readers and writers share: lines, CSV fields, and users' text in messages.

use unicode_normalization::{UnicodeNormalization, is_nfc};

/// The lines of a text, which may start with a byte order mark and end them in LF, CRLF or CR.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = &str> {
    without_bom(text).lines().flat_map(|line| line.trim_end_matches('\r').split('\r'))
}

pub(crate) fn without_bom(text: &str) -> &str {
    text.trim_start_matches('\u{feff}')
}

/// The text in Unicode's form NFC, where an `e` and an accent after it are `é`, unless it is so already.
pub(crate) fn composed(text: &str) -> Option<String> {
    (!text.is_ascii() && !is_nfc(text)).then(|| text.nfc().collect())
}

/// The cells of a row with nothing between them, such as `00010`.
pub(crate) fn characters(row: &str) -> impl Iterator<Item = &str> {
    row.split_inclusive(|_| true)
}

/// A string as a field of a CSV file. Dropping one leading `'` gives the string back.
///
/// It is always quoted, so that no locale's separator can start a new cell inside it. Most readers
/// make nothing of quotes, so they would not tell `"1"` from a `1` in a column that `is_mixed`.
pub fn csv_field(text: &str, is_mixed: bool) -> String {
    let word = text.trim();
    let is_negative_number = text.strip_prefix('-').is_some_and(|digits| {
        digits.bytes().all(|byte| b"0123456789.".contains(&byte)) && digits.parse::<f64>().is_ok()
    });
    let is_formula = text.starts_with(['\t', '\r', '\n'])
        || word.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']) && !is_negative_number;
    let is_marked = is_formula || text.starts_with('\'') || (is_mixed && is_like_a_value(word));
    format!("\"{}{}\"", if is_marked { "'" } else { "" }, text.replace('"', "\"\""))
}

/// Whether a string reads as a number or a boolean.
pub(crate) fn is_like_a_value(word: &str) -> bool {
    word.parse::<f64>().is_ok() || word.to_lowercase().parse::<bool>().is_ok()
}

/// A user's text for a message, in quotes and of a length that fits a line.
pub(crate) fn excerpt(text: &str) -> String {
    match text.char_indices().nth(60) {
        Some((end, _)) => format!("{:?}…", &text[..end]),
        None => format!("{text:?}"),
    }
}
