//! The order in which variables are assigned. It fixes the order of the solutions.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::mem;
use std::ops::Range;

use crate::model::domain::Domain;

/// A wider condition links only its first placed variable to the others, to keep this linear.
const WIDEST_CLIQUE: usize = 32;

#[derive(Default)]
pub struct Order {
    /// Those with several values.
    pub variables: Vec<usize>,
    /// The depths of each group that conditions join. Unlinked variables follow the last.
    pub parts: Vec<Range<usize>>,
}

impl Order {
    /// `sizes` has the number of values left to each variable, and `scopes` the variables of each
    /// condition that has several.
    pub fn new(domains: &[Domain], sizes: &[u64], scopes: &[Vec<usize>]) -> Self {
        let mut scopes_of = vec![Vec::new(); domains.len()];
        for (number, scope) in scopes.iter().enumerate() {
            scope.iter().for_each(|&variable| scopes_of[variable].push(number));
        }
        let urgency = |v: usize, links: u64| (sizes[v] == 1, links, Reverse(sizes[v]), Reverse(v));
        let mut firsts: Vec<_> = (0..domains.len()).filter(|&v| !scopes_of[v].is_empty()).collect();
        firsts.sort_by_key(|&variable| sizes[variable]);
        // A variable that is placed has `None`.
        let mut links = vec![Some(0); domains.len()];
        let mut has_linked = vec![false; scopes.len()];
        let (mut variables, mut parts, mut waiting) = (Vec::new(), Vec::new(), BinaryHeap::new());

        for first in firsts {
            let start = variables.len();
            waiting.push(urgency(first, 0));
            while let Some((.., Reverse(variable))) = waiting.pop() {
                if links[variable].take().is_none() {
                    continue;
                }
                variables.push(variable);
                for &number in &scopes_of[variable] {
                    if mem::replace(&mut has_linked[number], true)
                        && scopes[number].len() > WIDEST_CLIQUE
                    {
                        continue;
                    }
                    for &other in &scopes[number] {
                        if let Some(links) = &mut links[other] {
                            *links += 1;
                            waiting.push(urgency(other, *links));
                        }
                    }
                }
            }
            parts.extend(Some(start..variables.len()).filter(|part| !part.is_empty()));
        }
        variables
            .extend((0..domains.len()).filter(|&v| links[v].is_some() && domains[v].len() > 1));
        Self { variables, parts }
    }
}
