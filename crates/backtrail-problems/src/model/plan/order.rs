//! The order in which variables are assigned. It fixes the order of the solutions.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

use super::condition::Condition;
use crate::model::domain::Domain;

/// A wider condition links only its first placed variable to the others, to keep this linear.
const WIDEST_CLIQUE: usize = 32;

pub struct Order {
    /// Those with several values.
    pub variables: Vec<usize>,
    /// The depths of each group that conditions join. Unlinked variables follow the last.
    pub parts: Vec<Range<usize>>,
}

impl Order {
    /// Always takes the variable with the most links to those taken, and the first on a tie.
    pub fn new(domains: &[Domain], conditions: &[Condition]) -> Self {
        let mut conditions_of = vec![Vec::new(); domains.len()];
        for (number, condition) in conditions.iter().enumerate().filter(|(_, c)| c.scope.len() > 1)
        {
            condition.scope.iter().for_each(|&variable| conditions_of[variable].push(number));
        }
        // A variable that is placed has `None`.
        let mut links = vec![Some(0u64); domains.len()];
        let mut has_linked = vec![false; conditions.len()];
        let (mut variables, mut parts, mut waiting) = (Vec::new(), Vec::new(), BinaryHeap::new());

        for first in (0..domains.len()).filter(|&first| !conditions_of[first].is_empty()) {
            let start = variables.len();
            waiting.push((0, Reverse(first)));
            while let Some((_, Reverse(variable))) = waiting.pop() {
                if links[variable].take().is_none() {
                    continue;
                }
                variables.push(variable);
                for &number in &conditions_of[variable] {
                    let scope = &conditions[number].scope;
                    if std::mem::replace(&mut has_linked[number], true)
                        && scope.len() > WIDEST_CLIQUE
                    {
                        continue;
                    }
                    for &other in scope {
                        if let Some(links) = &mut links[other] {
                            *links += 1;
                            waiting.push((*links, Reverse(other)));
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
