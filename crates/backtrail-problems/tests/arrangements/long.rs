//! Lists too long to walk.

use backtrail::{Count, Problem, Watch};
use backtrail_problems::arrangements::{Arrangement, Combinations, Order, Permutations};
use num_bigint::BigUint;

use crate::oracle::{first, listed};

const LONG: usize = 100_000;

fn count(mut problem: impl Problem) -> BigUint {
    problem.count_subtree(&Watch::never()).unwrap().to_string().parse().unwrap()
}

fn nth<P: Arrangement>(problem: P, rank: impl Into<BigUint>) -> Option<Vec<P::Item>> {
    first(problem.skip(&Count::from_le_bytes(&rank.into().to_bytes_le())))
}

fn last<P: Arrangement + Clone>(problem: P) -> Vec<P::Item> {
    let total = count(problem.clone());
    assert!(nth(problem.clone(), total.clone()).is_none());
    nth(problem, total - 1u8).unwrap()
}

fn factorial(n: u32) -> BigUint {
    (1..=n).product()
}

/// 1,000 items, which go through `values` values in turn.
fn cycle(values: usize) -> Vec<usize> {
    (0..1000).map(|at| at % values).collect()
}

#[test]
fn a_thousand_items_are_counted_exactly() {
    let half = factorial(500);
    assert_eq!(count(Permutations::new(0..1000)), factorial(1000));
    assert_eq!(count(Permutations::new(0..1000).length(500)), factorial(1000) / &half);
    assert_eq!(count(Combinations::new(0..1000, 500)), factorial(1000) / half.pow(2));
    assert_eq!(count(Combinations::subsets(0..1000)), BigUint::from(2u8).pow(1000));

    let orders = factorial(1000) / factorial(100).pow(10);
    assert_eq!(count(Permutations::new(cycle(10)).distinct()), orders);
    assert_eq!(count(Permutations::new(cycle(10)).length(999).distinct()), orders);
    let bits = Permutations::new(cycle(2)).length(500).distinct();
    assert_eq!(count(bits), BigUint::from(2u8).pow(500));
    let stars_and_bars = factorial(109) / factorial(100) / factorial(9);
    assert_eq!(count(Combinations::new(cycle(10), 100).distinct()), stars_and_bars);
    assert_eq!(count(Combinations::subsets(cycle(10)).distinct()), BigUint::from(101u8).pow(10));
}

#[test]
fn a_slow_count_stops_when_told_to() {
    let stop = || Watch::new(&|| true);
    let pairs = (0..LONG).map(|at| at / 2);
    assert_eq!(Permutations::new(0..LONG).count_subtree(&stop()), None);
    assert_eq!(
        Permutations::new(pairs.clone()).length(999).distinct().count_subtree(&stop()),
        None
    );
    assert_eq!(Combinations::new(pairs, LONG / 2).distinct().count_subtree(&stop()), None);
}

#[test]
fn skipping_reaches_the_last_solution_of_a_thousand_items() {
    let lex = |items: Vec<usize>| Permutations::new(items).order(Order::Lex);
    assert!(last(lex(cycle(1000))).into_iter().eq((0..1000).rev()));
    assert!(last(Combinations::new(0..1000, 500)).into_iter().eq(500..1000));
    assert_eq!(last(Combinations::subsets(cycle(10)).distinct()), [9; 100]);

    let pairs = Vec::from_iter((0..1000).map(|at| at / 2));
    let reversed = Vec::from_iter(pairs.iter().rev().copied());
    assert_eq!(last(Combinations::new(pairs.clone(), 500).distinct()), pairs[500..]);
    assert_eq!(last(lex(pairs.clone()).distinct()), reversed);
    assert_eq!(last(lex(pairs).length(100).distinct()), reversed[..100]);
}

#[test]
fn a_long_list_starts_at_once() {
    let mut second = Vec::from_iter(0..LONG);
    second.swap(LONG - 2, LONG - 1);
    for order in [Order::Swap, Order::Lex] {
        let problem = Permutations::new(0..LONG).order(order);
        assert_eq!(nth(problem.clone(), 1u8).unwrap(), second);
        assert_eq!(nth(problem.distinct(), 1u8).unwrap(), second);

        let one_differs = Permutations::new((0..LONG).map(|at| at == LONG - 1)).order(order);
        assert!(nth(one_differs.distinct(), 5u8).unwrap()[LONG - 6]);
    }
    assert_eq!(nth(Combinations::new(0..LONG, LONG / 2), 1u8).unwrap().pop(), Some(LONG / 2));
    assert_eq!(nth(Combinations::subsets(0..LONG), 2u8).unwrap(), [0, 1]);
}

#[test]
fn a_few_items_are_picked_from_a_long_list() {
    assert_eq!(count(Combinations::new(0..LONG, 2)), 4_999_950_000u64.into());
    assert_eq!(last(Combinations::new(0..LONG, 2)), [LONG - 2, LONG - 1]);
    assert!(last(Combinations::new(0..LONG, LONG - 2)).into_iter().eq(2..LONG));
    let singles = Permutations::new(0..LONG).length(1).order(Order::Lex);
    assert_eq!(listed(&mut singles.clone().distinct()), listed(&mut { singles }));
}

#[test]
fn asking_for_more_items_than_there_are_ends_at_the_root() {
    assert!(Permutations::new(0..LONG).length(usize::MAX).choices().is_empty());
    assert!(Permutations::new(0..LONG).length(LONG + 1).distinct().choices().is_empty());
    assert!(Combinations::new(0..LONG, usize::MAX).choices().is_empty());
}

#[test]
fn a_skip_stops_when_told() {
    let (count, stop) = (Count::from(1000), backtrail::Watch::new(&|| true));
    assert!(Permutations::new(0..9).skip_until(&count, &stop).is_none());
    assert!(
        Permutations::new([0, 0, 1, 1, 2, 2, 3, 3]).distinct().skip_until(&count, &stop).is_none()
    );
    assert!(Combinations::new(0..20, 9).skip_until(&count, &stop).is_none());
}
