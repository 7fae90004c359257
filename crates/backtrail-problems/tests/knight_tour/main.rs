//! One knight's tour: found from every start that has one, and refused from every other.

mod oracle;

use std::cell::Cell;

use backtrail::Watch;
use backtrail_problems::Square;
use backtrail_problems::knight::{Tours, find};
use oracle::Case;

/// The most squares on which every path is tried.
const BRUTE_FORCE_SQUARES: usize = 24;

fn tours(case: Case) -> Tours {
    let tours = Tours::new(case.rows, case.columns).unwrap();
    let tours = case.start.map_or(tours, |start| tours.starting_at(start).unwrap());
    if case.is_closed { tours.closed() } else { tours }
}

fn check(case: Case) {
    let tours = tours(case);
    let tour = find(&tours, &Watch::never()).expect("nothing stops it");
    let exists = match case.rows * case.columns <= BRUTE_FORCE_SQUARES {
        true => case.has_tour_by_brute_force(),
        false => case.has_tour_in_theory(),
    };
    assert_eq!(tour.is_some(), exists, "{case:?}");
    assert!(tour.is_none_or(|tour| case.accepts(&tour)), "{case:?}");

    let is_left_to_search = !case.is_closed
        && case.start.is_some()
        && matches!((case.rows, case.columns), (3, 7 | 8) | (7 | 8, 3));
    assert!(exists || is_left_to_search || tours.obstacle().is_some(), "{case:?}");
}

#[test]
fn every_start_up_to_12x12_is_toured_or_rightly_refused() {
    for rows in 1..=12 {
        for columns in 1..=12 {
            Case::all(rows, columns).for_each(check);
        }
    }
}

#[test]
fn every_start_of_a_short_strip_is_toured_or_rightly_refused() {
    for width in 1..=6 {
        for length in 13..=30 {
            Case::all(width, length).chain(Case::all(length, width)).for_each(check);
        }
    }
}

/// Only on odd boards does the seed follow the start both ways. Sides of 25, 27 and 29 give it
/// every size, place for the start and set of neighbours that longer ones do.
#[test]
fn every_shape_of_open_seed_is_toured() {
    for rows in (7..=25).step_by(2) {
        for columns in (rows..=29).step_by(2) {
            Case::all(rows, columns).for_each(check);
        }
    }
}

#[test]
fn every_shape_of_closed_seed_is_toured() {
    for rows in 5..=30 {
        for columns in 5..=30 {
            check(Case { rows, columns, start: None, is_closed: true });
        }
    }
}

#[test]
fn large_boards_and_long_strips_are_toured() {
    let mut rng = fastrand::Rng::with_seed(5);
    let strips = (3..=8).flat_map(|width| [(width, 1000), (1001, width)]);
    let others = [(41, 41), (74, 74), (248, 248), (101, 200), (301, 99), (999, 999), (1000, 1000)];
    for (rows, columns) in strips.chain(others) {
        for _ in 0..(200_000 / (rows * columns)).max(1) {
            let start = Some(Square::new(rng.usize(..rows), rng.usize(..columns)));
            check(Case { rows, columns, start, is_closed: rng.bool() });
        }
        check(Case { rows, columns, start: None, is_closed: false });
    }
}

#[test]
fn the_tour_is_the_same_every_time() {
    let tours = Tours::new(31, 45).unwrap().starting_at(Square::new(14, 20)).unwrap();
    assert_eq!(find(&tours, &Watch::never()), find(&tours, &Watch::never()));
}

#[test]
fn it_stops_at_whichever_poll_says_so() {
    let tours = Tours::new(301, 301).unwrap();
    for allowed in 0.. {
        let polls = Cell::new(0);
        let is_due = || polls.replace(polls.get() + 1) >= allowed;
        let has_stopped = find(&tours, &Watch::new(&is_due)).is_none();
        assert_eq!(has_stopped, polls.get() > allowed);
        if !has_stopped {
            assert!(allowed > 4, "it polled only {allowed} times");
            break;
        }
    }
}

#[test]
fn an_obstacle_gives_its_reason() {
    let board = |rows, columns| Tours::new(rows, columns).unwrap();
    let from = |tours: Tours, row, column| tours.starting_at(Square::new(row, column)).unwrap();
    for (tours, words) in [
        (board(1, 1).closed(), "cannot move"),
        (board(1000, 2), "2 squares wide"),
        (board(3, 3), "centre"),
        (board(6, 3), "6x3 board is too small"),
        (board(4999, 4999).closed(), "even number of squares"),
        (board(4, 1000).closed(), "side of 4"),
        (board(8, 3).closed(), "10 or more"),
        (from(board(101, 101), 2, 5), "2,5 has the other colour"),
        (from(board(4, 9), 1, 0), "4 rows"),
        (from(board(3, 4), 0, 2), "4 columns"),
    ] {
        let reason = tours.obstacle().unwrap();
        assert!(reason.contains(words), "{tours:?}: {reason}");
    }
}
