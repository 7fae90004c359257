//! Users' text in a picture or a page.

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

/// A longer text in a cell is cut, at this many columns of a terminal.
pub const WIDEST_TEXT: usize = 24;

/// As much of a text as fits so many columns.
pub fn shortened(text: &str, columns: usize) -> String {
    if text.width() <= columns {
        return text.to_owned();
    }
    let mut width = 0;
    let fits = |character: &char| {
        width += character.width().unwrap_or(1);
        width < columns
    };
    text.chars().take_while(fits).chain(['…']).collect()
}

/// A text as the content of an element. XML has no way at all to write most control characters.
pub fn escaped(text: &str) -> String {
    let text =
        text.replace(|c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}'), "\u{fffd}");
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
