//! A picture for problems that have names and no board.

use backtrail::Picture;

/// An empty grid with a cell for each text and so many `extra` characters, about as wide as it is high.
pub(crate) fn of<'a>(
    texts: impl ExactSizeIterator<Item = &'a str>,
    extra: usize,
) -> Option<Picture> {
    let cells = texts.len();
    // A cell is at least square, and three characters are about its height.
    let squares =
        texts.map(|text| (text.chars().count() + extra).min(24).div_ceil(3)).max()?.max(1);
    let columns = (cells / squares).isqrt().max(1);
    Picture::new(cells.div_ceil(columns), columns)
}
