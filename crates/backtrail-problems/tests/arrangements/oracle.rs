//! Brute force that shares nothing with the problems, and the ways to walk them.

use std::collections::HashSet;

use backtrail::{Printer, Problem};
use backtrail_problems::arrangements::Order;

pub type Item = usize;
pub type Listing = Vec<Vec<Item>>;

pub fn permutations(items: &[Item], length: usize, order: Order) -> Listing {
    if length == 0 {
        return vec![vec![]];
    }
    let starting_at = |index: usize| {
        let mut rest = items.to_vec();
        if order == Order::Swap {
            rest[index] = items[0];
        }
        rest.remove(if order == Order::Swap { 0 } else { index });
        let tails = permutations(&rest, length - 1, order);
        tails.into_iter().map(move |tail| [vec![items[index]], tail].concat())
    };
    (0..items.len()).flat_map(starting_at).collect()
}

pub fn combinations(items: &[Item], size: Option<usize>) -> Listing {
    let positions = |mask: u32| (0..items.len()).filter(|at| mask >> at & 1 == 1).collect();
    let mut picks: Vec<Vec<usize>> = (0..1 << items.len()).map(positions).collect();
    picks.retain(|pick| size.is_none_or(|size| pick.len() == size));
    picks.sort();
    picks.iter().map(|pick| pick.iter().map(|&at| items[at]).collect()).collect()
}

pub fn gathered(items: &[Item]) -> Vec<Item> {
    let mut gathered = items.to_vec();
    gathered.sort_by_key(|item| items.iter().position(|other| other == item));
    gathered
}

pub fn without_repeats(mut listing: Listing) -> Listing {
    let mut seen = HashSet::new();
    listing.retain(|solution| seen.insert(solution.clone()));
    listing
}

/// Walks in order, going below a node only if `enter` says so.
pub fn walk<P: Problem>(problem: &mut P, enter: &mut impl FnMut(&mut P) -> bool) {
    if enter(problem) {
        for choice in problem.choices() {
            problem.make(choice.clone());
            walk(problem, enter);
            problem.undo(choice);
        }
    }
}

/// The solutions at and below this node, without any kernel.
pub fn listed<P: Problem>(problem: &mut P) -> Vec<P::Solution> {
    let mut solutions = Vec::new();
    walk(problem, &mut |node| {
        solutions.extend(node.is_solution().then(|| node.solution()));
        true
    });
    solutions
}

/// The same as bytes, each solution after `separator`.
pub fn printed<P: Problem>(
    problem: &mut P,
    printer: &mut impl Printer<P>,
    separator: &[u8],
) -> Vec<u8> {
    let mut out = Vec::new();
    walk(problem, &mut |node| {
        if node.is_solution() {
            out.extend(separator);
            printer.print(node, &mut out);
        }
        true
    });
    out
}

/// Goes down to the first solution, without recursion.
pub fn first<P: Problem>(mut problem: P) -> Option<P::Solution> {
    while !problem.is_solution() {
        problem.make(problem.choices().into_iter().next()?);
    }
    Some(problem.solution())
}
