//! The simple paths between two vertices.

pub mod textbook;
