//! Permutations, combinations and subsets. The items are numbers, equal where Python's are to be.

use backtrail::Count;
use backtrail_catalog::entries::{Arrangements, Kind};
use backtrail_problems::arrangements::Order;
use pyo3::prelude::*;

use crate::search::Native;

/// `skip` is little-endian. `names` are what a trace calls the items, and may be empty otherwise.
#[pyfunction]
pub fn permutations(
    items: Vec<usize>,
    length: usize,
    is_lexical: bool,
    distinct: bool,
    skip: &[u8],
    names: Vec<String>,
) -> Native {
    let kind = Kind::Permute(length, if is_lexical { Order::Lex } else { Order::Swap });
    let entry = Arrangements::of_classes(kind, distinct, items, names.iter().collect());
    Native::new(entry.skip(Count::from_le_bytes(skip)))
}

/// With no `size`, these are the subsets.
#[pyfunction]
pub fn combinations(
    items: Vec<usize>,
    size: Option<usize>,
    distinct: bool,
    skip: &[u8],
    names: Vec<String>,
) -> Native {
    let kind = size.map_or(Kind::Subsets, Kind::Combine);
    let entry = Arrangements::of_classes(kind, distinct, items, names.iter().collect());
    Native::new(entry.skip(Count::from_le_bytes(skip)))
}
