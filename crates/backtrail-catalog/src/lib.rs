//! For each built-in problem, which method answers each question, and which settings it accepts.
//!
//! A front end makes an [`Entry`] from its input and a [`Request`] from its flags or arguments, and
//! calls [`answer`]. It decides nothing itself, so all front ends give the same answers and the same
//! refusals.
//!
//! ```
//! use backtrail_catalog::entries::Queens;
//! use backtrail_catalog::{Answer, Question, Request, Settings, answer};
//! use backtrail_problems::queens::{Board, Order};
//!
//! let queens = Queens::new(Board::new(8)?, false, Order::Rows)?;
//! let reply = answer(&queens, Request::new(Question::Count, Settings::default()))?;
//! assert!(matches!(reply.answer, Answer::Count(count) if count == 92));
//!
//! // Some board comes from a direct method, which has no nodes to count.
//! let limited = Settings { max_nodes: Some(10), ..Settings::default() };
//! assert!(answer(&queens, Request::new(Question::Any, limited)).is_err());
//! # Ok::<(), backtrail_problems::Error>(())
//! ```

#![forbid(unsafe_code)]

pub mod batch;
pub mod entries;
pub mod tree;

mod bounds;
mod budget;
mod dispatch;
mod entry;
mod page;
mod reply;
mod request;
mod solver_stats;
mod stored;

pub use bounds::Bounds;
pub use budget::Budget;
pub use dispatch::{answer, remote_worker};
pub use entries::model::{Status, Verdict};
pub use entry::{Entry, Frame, Method, Route};
pub use page::page;
pub use reply::{Answer, Reply, Stream};
pub use request::{Delivery, Question, Report, Request, Saving, Settings};
pub use solver_stats::SolverStats;
pub use stored::StoredAnswer;
