//! Reading a file of items.

/// The items of a text that has one on each line.
///
/// A line ends at LF, CRLF, CR or the end of the text. A byte order mark at the start is dropped,
/// and so is every line that is empty or all white space. Any other line is an item exactly as it
/// stands: there are no comments or quotes, and its spaces are kept.
///
/// ```
/// use backtrail_problems::arrangements::read_items;
///
/// assert_eq!(read_items("\u{feff}New York\r\n\r\nLima"), ["New York", "Lima"]);
/// ```
pub fn read_items(text: &str) -> Vec<&str> {
    let text = text.strip_prefix('\u{feff}').unwrap_or(text);
    text.split(['\n', '\r']).filter(|line| !line.trim().is_empty()).collect()
}
