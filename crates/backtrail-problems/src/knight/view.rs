//! Tours in pictures.

use backtrail::{Pattern, Picture};

use super::Tours;
use crate::Square;

/// A board with a whole or partial tour on it, unless it is too large to draw.
pub fn picture(tours: &Tours, tour: impl IntoIterator<Item = Square>) -> Option<Picture> {
    let mut picture = Picture::new(tours.rows, tours.columns)?;
    let mut path: Vec<_> = tour.into_iter().map(Square::pair).collect();
    if tours.is_closed && path.len() == tours.rows * tours.columns {
        path.push(path[0]);
    }
    picture.set_pattern(Pattern::Chess);
    picture.set_path(path, true);
    Some(picture)
}
