//! Reading a file of items.

/// The items of a text that has one on each line.
///
/// A line ends at LF, CRLF, CR or the end of the text. A byte order mark at the start is dropped,
/// and so is the white space at both ends of each line. Every line that is not then empty is an
/// item: there are no comments, quotes or escapes.
///
/// ```
/// use backtrail_problems::arrangements::read_items;
///
/// assert_eq!(read_items("\u{feff}New York\r\n\r\nLima"), ["New York", "Lima"]);
/// ```
#[doc(hidden)]
pub fn read_items(text: &str) -> Vec<&str> {
    let text = text.strip_prefix('\u{feff}').unwrap_or(text);
    text.split(['\n', '\r']).map(str::trim).filter(|line| !line.is_empty()).collect()
}
