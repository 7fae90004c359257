//! Knight's tours: visit every square of a board once, by a knight's moves.

pub mod textbook;

mod count;
mod find;
mod list;
mod obstacle;
mod print;
mod tours;
mod view;

pub use count::counting;
pub use find::find;
pub use list::Listing;
pub use print::{TourPrinter, write};
pub use tours::Tours;
pub use view::picture;
