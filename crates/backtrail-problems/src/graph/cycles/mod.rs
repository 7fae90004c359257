//! The simple cycles of a graph, each once. The tuned searches are in [`routes`](super::routes).

pub mod textbook;
