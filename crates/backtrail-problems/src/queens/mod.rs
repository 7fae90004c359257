//! N-Queens: place one queen on every row so that no two attack each other.
//!
//! Start with a [`Board`], which may have fixed queens and banned squares. Then:
//!
//! | To | Use |
//! |---|---|
//! | learn how the search works | [`textbook::Queens`] |
//! | list its solutions | [`Queens`] |
//! | list a board above size 64, or one whose solutions are scarce | [`Lookahead`] |
//! | list one solution of each symmetry class | [`Distinct`], around either of those |
//! | count its solutions without visiting them | [`Counting`] |
//! | find some solution, at any size | [`any`] |
//! | write solutions | [`BoardPrinter`] and [`write()`] |
//!
//! A solution is the column of each row's queen, from the top row down.

pub mod textbook;

mod any;
mod bans;
mod bitmask;
mod board;
mod completion;
mod count;
mod distinct;
mod formula;
mod listing;
mod lookahead;
mod matching;
mod min_conflicts;
mod position;
mod print;
mod probe;
mod read;
mod view;

pub use any::any;
pub use bitmask::Queens;
pub use board::Board;
pub use count::Counting;
pub use distinct::Distinct;
pub use listing::{Listing, Order, VERSION};
pub use lookahead::Lookahead;
pub use print::{BoardPrinter, write};
pub use view::{illustrated, picture};
