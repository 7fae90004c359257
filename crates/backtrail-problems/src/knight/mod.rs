//! Knight's tours: visit every square of a board once, by a knight's moves.

mod count;
mod find;
mod obstacle;
mod tours;

pub use count::counting;
pub use find::find;
pub use obstacle::Obstacle;
pub use tours::{Tours, ToursError};
