//! Knight's tours: visit every square of a board once, by a knight's moves.

mod count;
mod tours;

pub use count::counting;
pub use tours::{Tours, ToursError};
