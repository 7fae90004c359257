//! Permutations, combinations and subsets of any items.
