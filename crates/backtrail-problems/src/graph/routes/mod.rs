//! The tuned searches for simple paths and simple cycles, which are called *routes* alike.
//!
//! A route has a *root*, a *first* vertex, and then any others up to an *end*, from which an edge leads
//! back to the root. That is a cycle as it stands. A path has its last vertex as the root, and no
//! edge from there to its first. So one set of searches serves both.
//!
//! ```
//! use backtrail::Search;
//! use backtrail_problems::graph::Graph;
//! use backtrail_problems::graph::routes::{Large, Network};
//!
//! let square = Graph::numbered(4, [(0, 1), (1, 2), (2, 3), (3, 0), (0, 2)], false);
//! let paths = Large::new(Network::of_paths(&square, 0, 2, None).into());
//! assert_eq!(Search::new(paths).count().answer()?, 3);
//! # Ok::<(), backtrail::Stop>(())
//! ```

mod count;
mod large;
mod lists;
mod longest;
mod network;
mod rival;
mod small;
mod trail;

pub use count::Counter;
pub use large::Large;
pub use longest::Longest;
pub use network::Network;
pub use rival::Rival;
pub use small::{Small, SmallPrinter};
