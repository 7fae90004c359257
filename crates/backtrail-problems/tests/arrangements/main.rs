//! Permutations, combinations and subsets.

mod long;
mod oracle;
mod small;
