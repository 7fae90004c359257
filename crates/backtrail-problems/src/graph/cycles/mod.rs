//! The simple cycles of a graph, each once.

pub mod textbook;
