//! Exact cover, with secondary items, colours and multiplicities.
//!
//! A solution is a set of *options* that uses each primary *item* as often as its bounds say, and
//! each secondary item once at most, or in one colour only. A [`Builder`] or a reader gives an
//! [`Instance`], and a [`Covering`] searches it.
//!
//! ```
//! use backtrail::Search;
//! use backtrail_problems::cover::{Covering, Instance};
//!
//! let instance = Instance::from_dlx("a b | x\n a x:red\n b x:blue\n b x:red")?;
//! let first = Search::new(Covering::new(&instance)).first().answer()?;
//! assert_eq!(first, Some(vec![0, 2]));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod builder;
mod dense;
mod instance;
mod key;
mod matrix;
mod minima;
mod path;
mod print;
mod read;
mod search;
mod sparse;
mod sweep;
#[cfg(test)]
mod tests;
mod view;

use crate::Error;

pub use builder::Builder;
pub use instance::{Dropped, Instance};
pub use print::write;
pub use search::Covering;
pub use view::illustrated;
