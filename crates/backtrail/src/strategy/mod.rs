//! Searches that do not stay in one corner of the tree. Each wraps the problem in another, so a plain
//! search pays nothing for them.

mod limited;
mod metered;
mod shuffled;

pub(crate) use limited::Limited;
pub(crate) use metered::Metered;
pub(crate) use shuffled::Shuffled;

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::Error;

/// An order in which to look for the best solution, for [`Search::strategy`](crate::Search::strategy).
/// Each walks the tree in rounds with a rising limit, until the optimum is proven.
///
/// ```
/// assert_eq!("deepening".parse(), Ok(backtrail::Strategy::Deepening));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Strategy {
    /// Limits how often a path takes a valid choice other than the first valid one. It finds good
    /// solutions early where the first choice is usually right. The answer is that of a plain search.
    Discrepancy,
    /// Limits the depth. Of the best solutions, it gives the first of the shallowest.
    ///
    /// It ends on an infinite tree once every node at the limit has a
    /// [`bound`](crate::Objective::bound) that is no better than the best solution.
    Deepening,
}

impl fmt::Display for Strategy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Discrepancy => "discrepancy",
            Self::Deepening => "deepening",
        })
    }
}

impl FromStr for Strategy {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let known = [Self::Discrepancy, Self::Deepening];
        known.into_iter().find(|strategy| strategy.to_string() == name).ok_or_else(|| {
            Error::new(format_args!("the strategy must be discrepancy or deepening, not {name:?}"))
        })
    }
}

/// How a search departs from one depth-first walk.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Method {
    Restarts { seed: u64 },
    Rounds(Strategy),
}

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Restarts { seed } => write!(f, "restarts with seed {seed}"),
            Self::Rounds(strategy) => strategy.fmt(f),
        }
    }
}
