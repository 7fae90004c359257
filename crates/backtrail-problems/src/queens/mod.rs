//! N-Queens: place one queen on every row so that no two attack each other.
//!
//! Start with a [`Board`], which may have fixed queens and banned squares. Then:
//!
//! | To | Use |
//! |---|---|
//! | list its solutions | [`Queens`], the textbook search |
//! | list a board above size 64, or one whose solutions are scarce | [`Lookahead`] |
//! | list one solution of each symmetry class | [`Distinct`], around either of those |
//! | count its solutions without visiting them | [`Counting`] |
//! | find some solution, at any size | [`any`] |
//! | write solutions | [`BoardPrinter`] and [`Format::write`] |
//!
//! A solution is the column of each row's queen, from the top row down.

mod any;
mod bans;
mod board;
mod completion;
mod count;
mod distinct;
mod eviction;
mod listing;
mod lookahead;
mod matching;
mod plain;
mod position;
mod print;
mod probe;
mod read;
mod staircase;
mod view;

pub use any::{Answer, any};
pub use board::{Board, BoardError, Clash};
pub use count::{Counting, TooLargeError};
pub use distinct::Distinct;
pub use listing::{Listing, Order, VERSION};
pub use lookahead::Lookahead;
pub use plain::Queens;
pub use print::{BoardPrinter, Format};
pub use read::ReadError;
pub use view::{picture, textbook};
