//! A backtracking engine. Say how to list, make and undo a choice, and get one solution, all of
//! them, their number or the best: on every core, with limits, progress, resume and shards.
//!
//! ```
//! use backtrail::{Problem, Search};
//!
//! /// Strings of bits with no two ones in a row.
//! #[derive(Clone)]
//! struct Sparse {
//!     bits: Vec<u8>,
//!     len: usize,
//! }
//!
//! impl Problem for Sparse {
//!     type Choice = u8;
//!     type Choices = std::ops::Range<u8>;
//!     type Solution = Vec<u8>;
//!
//!     fn choices(&self) -> Self::Choices {
//!         if self.is_solution() { 0..0 } else { 0..2 }
//!     }
//!     fn is_valid(&self, bit: u8) -> bool {
//!         bit == 0 || self.bits.last() != Some(&1)
//!     }
//!     fn make(&mut self, bit: u8) {
//!         self.bits.push(bit);
//!     }
//!     fn undo(&mut self, _: u8) {
//!         self.bits.pop();
//!     }
//!     fn is_solution(&self) -> bool {
//!         self.bits.len() == self.len
//!     }
//!     fn solution(&self) -> Vec<u8> {
//!         self.bits.clone()
//!     }
//! }
//!
//! let sparse = |len| Sparse { bits: Vec::new(), len };
//! backtrail::check(sparse(6))?;
//!
//! let all: Vec<_> = Search::new(sparse(2)).solutions().collect();
//! assert_eq!(all, [[0, 0], [0, 1], [1, 0]]);
//! assert_eq!(Search::new(sparse(20)).parallel().count().answer()?, 17_711);
//! assert!(Search::new(sparse(90)).max_nodes(1_000).count().answer().is_err());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![forbid(unsafe_code)]

mod bits;
mod cancel;
mod check;
mod checkpoint;
mod cluster;
mod cost;
mod count;
mod forecast;
mod goals;
mod memory;
mod network;
mod objective;
mod outcome;
mod output;
mod picture;
mod printer;
mod problem;
mod run;
mod sample;
mod schedule;
mod search;
mod shard;
mod sharing;
mod strategy;
mod tally;
mod task;
mod walk;
mod watch;

pub use bits::Bits;
pub use cancel::Cancel;
pub use check::{Violation, check, check_nodes, check_objective};
pub use checkpoint::{Checkpoint, Merged, SavedState, StateFile, merge};
pub use cluster::{Cluster, RemoteWorker};
pub use cost::{Cost, ExactRank};
pub use count::{Count, ParseCountError};
pub use forecast::{Estimate, Forecast, Progress};
pub use memory::default_memory;
pub use network::Network;
pub use objective::Objective;
pub use outcome::{Error, Outcome, Stats, Status, Stop};
pub use output::Output;
pub use picture::{Label, Pattern, Picture, Tone};
pub use printer::Printer;
pub use problem::Problem;
pub use search::{OneThread, Search, Solutions, Threads, WithRestarts, WithStrategy};
pub use shard::Shard;
pub use strategy::Strategy;
pub use tally::{KeptTally, Tally, TallyKey, add_tally, tally_table};
pub use watch::Watch;
