//! Knight's tours: visit every square of a board once, by a knight's moves.

mod count;
mod find;
mod list;
mod obstacle;
mod print;
mod tours;
mod view;

pub use count::counting;
pub use find::find;
pub use list::{Listing, TooLargeToList};
pub use obstacle::Obstacle;
pub use print::{Format, TourPrinter};
pub use tours::{Tours, ToursError};
pub use view::picture;
