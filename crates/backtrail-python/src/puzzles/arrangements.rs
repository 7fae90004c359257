//! Permutations, combinations and subsets. The items are numbers, equal where Python's are to be.

use std::sync::Arc;

use backtrail_problems::arrangements::{
    Arrangement, Combinations, Order, Permutations, VERSION, illustrated,
};
use pyo3::prelude::*;

use super::{Puzzle, label};
use crate::search::Native;
use crate::tree::{Aim, Plain, Portable, Tree};
use crate::view::Tracing;

struct Arranging<P> {
    problem: P,
    name: &'static str,
    input: Arc<str>,
}

#[pyfunction]
pub fn permutations(items: Vec<usize>, length: usize, is_lexical: bool, distinct: bool) -> Native {
    let (order, order_name) = if is_lexical { (Order::Lex, "lex") } else { (Order::Swap, "swap") };
    let (name, input) = (
        "permute",
        format!("order={order_name} k={length} distinct={distinct} classes={items:?}").into(),
    );
    let problem = Permutations::new(items).order(order).length(length);
    match distinct {
        true => Native::new(Arranging { problem: problem.distinct(), name, input }),
        false => Native::new(Arranging { problem, name, input }),
    }
}

/// With no `size`, these are the subsets.
#[pyfunction]
pub fn combinations(items: Vec<usize>, size: Option<usize>, distinct: bool) -> Native {
    let input = format!("distinct={distinct} classes={items:?}");
    let (problem, name, input) = match size {
        Some(size) => (Combinations::new(items, size), "combine", format!("k={size} {input}")),
        None => (Combinations::subsets(items), "subsets", input),
    };
    Native::new(Arranging {
        problem: if distinct { problem.distinct() } else { problem },
        name,
        input: input.into(),
    })
}

impl<P: Portable + Arrangement<Item = usize> + Sync> Puzzle for Arranging<P> {
    fn page(&self, Tracing { trace, watch, names, .. }: Tracing<'_>) -> PyResult<String> {
        let name = |&item: &usize| names[item].clone();
        Ok(trace.page(&mut illustrated(self.problem.clone(), names.len(), name), watch))
    }

    fn tree(&self, _: Aim, _: Option<u64>) -> PyResult<Box<dyn Tree>> {
        let input = Arc::clone(&self.input);
        Ok(Box::new(Plain(
            self.problem.clone(),
            label(self.name, VERSION, move || input.to_string()),
        )))
    }
}
