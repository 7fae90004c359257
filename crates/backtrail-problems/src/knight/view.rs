//! Tours in pictures.

use backtrail::{Pattern, Picture};

use super::Tours;
use crate::Square;

/// A board with a whole or partial tour on it, unless it is too large to draw.
pub fn picture(tours: &Tours, tour: impl IntoIterator<Item = Square>) -> Option<Picture> {
    let mut picture = Picture::new(tours.rows, tours.columns)?;
    (picture.pattern, picture.is_path_numbered) = (Pattern::Chess, true);
    picture.path = tour.into_iter().map(Square::pair).collect();
    if tours.is_closed && picture.path.len() == tours.rows * tours.columns {
        picture.path.push(picture.path[0]);
    }
    Some(picture)
}
