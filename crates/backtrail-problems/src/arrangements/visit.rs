//! Kernels that visit the solutions of a small subtree.
//!
//! Most nodes are in the last few levels, and most of their cost is in loops whose lengths the
//! processor cannot guess. So the last four places of a permutation are straight-line code that
//! stores only the items that change, and the other problems keep their last levels in locals.

use std::mem::{needs_drop, take};

use backtrail::Problem;

use super::pool::Entry;
use super::shape::{few_combinations, few_sequences};
use super::{Combinations, DistinctPermutations, Order, Permutations};

/// The most solutions that a kernel visits without a pause.
const MOST_VISITS: u64 = 5040;

/// A problem, or a wrapper around it. A visitor is shown the wrapper, so a kernel cannot keep the
/// problem borrowed while it calls one.
pub trait Wrapper<P> {
    /// Holds `problem`, with all its solutions.
    fn around(problem: P) -> Self;

    fn inner(&mut self) -> &mut P;
}

impl<P> Wrapper<P> for P {
    #[inline]
    fn around(problem: P) -> P {
        problem
    }

    #[inline]
    fn inner(&mut self) -> &mut P {
        self
    }
}

/// A problem with a kernel for visiting.
pub trait Visited: Sized {
    /// [`Problem::visit_subtree`] for the problem in `wrapper`.
    fn visit_within<W: Wrapper<Self>>(
        wrapper: &mut W,
        at_most: u64,
        visit: impl FnMut(&W),
    ) -> Option<u64>;
}

impl<T: Clone> Visited for Permutations<T> {
    #[inline]
    fn visit_within<W: Wrapper<Self>>(
        wrapper: &mut W,
        at_most: u64,
        mut visit: impl FnMut(&W),
    ) -> Option<u64> {
        let Self { ref items, placed, length, order } = *wrapper.inner();
        let left = items.len() - placed;
        // An item that owns memory is cheaper to swap than to clone.
        if needs_drop::<T>() || length != items.len() || left < 5 {
            return None;
        }
        let count = few_sequences(left, left, at_most.min(MOST_VISITS))?;
        match order {
            Order::Swap => permute::<false, T, W>(wrapper.inner(), placed, &mut visit),
            Order::Lex => permute::<true, T, W>(wrapper.inner(), placed, &mut visit),
        }
        Some(count)
    }
}

/// Visits the orders of the items from `placed` on, of which there are at least five.
fn permute<const LEX: bool, T: Clone, W: Wrapper<Permutations<T>>>(
    problem: &mut Permutations<T>,
    placed: usize,
    visit: &mut impl FnMut(&W),
) {
    let length = problem.items.len();
    for from in placed..length {
        // In lexicographic order, a swap that is not undone leaves the rest sorted.
        problem.items.swap(placed, from);
        if length - placed == 5 {
            permute_last_four::<LEX, T, W>(problem, visit);
        } else {
            permute::<LEX, T, W>(problem, placed + 1, visit);
        }
        if !LEX {
            problem.items.swap(placed, from);
        }
    }
    if LEX {
        (placed + 1..length).for_each(|at| problem.items.swap(at - 1, at));
    }
}

/// The 24 orders of four items, as the tree lists them, then the first again.
const fn orders_of_four(lex: bool) -> [[usize; 4]; 25] {
    let mut orders = [[0, 1, 2, 3]; 25];
    let mut rank = 0;
    while rank < 24 {
        let choices = [rank / 6, 1 + rank / 2 % 3, 2 + rank % 2];
        let mut place = 0;
        while place < 3 {
            // Swapping with every item on the way is a rotation.
            let mut from = if lex { place } else { choices[place] };
            while from <= choices[place] {
                orders[rank].swap(place, from);
                from += 1;
            }
            place += 1;
        }
        rank += 1;
    }
    orders
}

#[inline(always)]
fn permute_last_four<const LEX: bool, T: Clone, W: Wrapper<Permutations<T>>>(
    problem: &mut Permutations<T>,
    visit: &mut impl FnMut(&W),
) {
    let orders = const { orders_of_four(LEX) };
    // A visitor cannot reach a local copy of the fields, so they stay in registers.
    let items = take(&mut problem.items);
    let mut local = W::around(Permutations { placed: items.len(), items, ..*problem });
    let four = last_four(local.inner()).clone();
    macro_rules! visit_ranks {
        ($($rank:literal)*) => {$(
            visit(&local);
            let places = last_four(local.inner());
            for place in 0..4 {
                if orders[$rank + 1][place] != orders[$rank][place] {
                    places[place] = four[orders[$rank + 1][place]].clone();
                }
            }
        )*};
    }
    visit_ranks!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23);
    problem.items = take(&mut local.inner().items);
}

#[inline(always)]
fn last_four<T>(problem: &mut Permutations<T>) -> &mut [T; 4] {
    problem.items.last_chunk_mut().expect("four items remain")
}

impl<T: Clone> Visited for DistinctPermutations<T> {
    #[inline]
    fn visit_within<W: Wrapper<Self>>(
        wrapper: &mut W,
        at_most: u64,
        mut visit: impl FnMut(&W),
    ) -> Option<u64> {
        let problem = wrapper.inner();
        problem.few_solutions(at_most.min(MOST_VISITS))?;
        let mut rest = Vec::from_iter(problem.pool.remaining());
        Some(permute_distinct(wrapper, &mut rest, &mut visit))
    }
}

/// The plain algorithm on a list so short that a scan for equal items beats updating the pool.
fn permute_distinct<T: Clone, W: Wrapper<DistinctPermutations<T>>>(
    wrapper: &mut W,
    rest: &mut [Entry],
    visit: &mut impl FnMut(&W),
) -> u64 {
    let order = wrapper.inner().pool.order();
    let mut count = 0;
    for from in 0..rest.len() {
        let Entry { position, class } = rest[from];
        if rest[..from].iter().any(|earlier| earlier.class == class) {
            continue;
        }
        let problem = wrapper.inner();
        problem.chosen.push(problem.items[position].clone());
        if problem.is_solution() {
            visit(wrapper);
            count += 1;
        } else {
            // Swapping with every item on the way is a rotation.
            let swaps = if order == Order::Lex { 1 } else { from }..from + 1;
            swaps.clone().for_each(|other| rest.swap(0, other));
            count += permute_distinct(wrapper, &mut rest[1..], visit);
            swaps.rev().for_each(|other| rest.swap(0, other));
        }
        wrapper.inner().chosen.pop();
    }
    count
}

impl<T: Clone> Visited for Combinations<T> {
    #[inline]
    fn visit_within<W: Wrapper<Self>>(
        wrapper: &mut W,
        at_most: u64,
        mut visit: impl FnMut(&W),
    ) -> Option<u64> {
        let problem = wrapper.inner();
        let (next, wanted) = (problem.next(), problem.wanted());
        few_combinations(problem.items.len() - next, wanted, at_most.min(MOST_VISITS))?;
        Some(combine(wrapper, next, wanted, &mut visit))
    }
}

/// The plain algorithm, with the positions on the call stack and no call for a childless node.
fn combine<T: Clone, W: Wrapper<Combinations<T>>>(
    wrapper: &mut W,
    next: usize,
    wanted: Option<usize>,
    visit: &mut impl FnMut(&W),
) -> u64 {
    let mut count = 0;
    if wanted.is_none() {
        visit(wrapper);
        count += 1;
    }
    for position in next..wrapper.inner().items.len() + 1 - wanted.unwrap_or(1) {
        let problem = wrapper.inner();
        if position > next && problem.run_of[position] == problem.run_of[position - 1] {
            continue;
        }
        problem.chosen.push(problem.items[position].clone());
        if wanted == Some(1) || position + 1 == problem.items.len() {
            visit(wrapper);
            count += 1;
        } else {
            count += combine(wrapper, position + 1, wanted.map(|wanted| wanted - 1), visit);
        }
        wrapper.inner().chosen.pop();
    }
    count
}
