//! The simple paths between two vertices. The tuned searches are in [`routes`](super::routes).

pub mod textbook;
