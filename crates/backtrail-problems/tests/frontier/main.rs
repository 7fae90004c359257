//! Counts of knight's tours, by the search and by the sweep, against published values.

mod sweep;

use backtrail::{Count, Search, Watch};
use backtrail_problems::knight::{Tours, counting};
use backtrail_problems::{PathCounting, Square};

fn swept(problem: &PathCounting) -> Option<Count> {
    problem.sweep(Default::default(), &Watch::never(), |_| {}).unwrap()
}

/// The count, on which the search and the sweep must agree.
fn count(tours: Tours) -> u64 {
    let problem = counting(&tours).unwrap();
    let swept = swept(&problem);
    let searched = Search::new(problem).threads(2).count().answer().unwrap();
    assert!(swept.map_or(searched <= 1.into(), |swept| swept == searched), "{tours:?}");
    searched.to_u64().unwrap()
}

fn board(rows: usize, columns: usize) -> Tours {
    Tours::new(rows, columns).unwrap()
}

/// OEIS A165134, A001230, A175881, A383660 and A383661.
#[test]
fn counts_are_the_published_ones() {
    let open = [(1, 1, 1), (2, 9, 0), (4, 4, 0), (3, 4, 16), (5, 5, 1728), (5, 6, 37_568)];
    for (rows, columns, tours) in open {
        assert_eq!(count(board(rows, columns)), tours);
    }
    let closed =
        [(1, 1, 0), (5, 5, 0), (5, 6, 8), (8, 5, 44_202), (6, 6, 9862), (3, 20, 1_448_416)];
    for (rows, columns, tours) in closed {
        assert_eq!(count(board(rows, columns).closed()), tours);
    }
}

#[test]
fn the_counts_from_each_start_add_up_to_the_whole() {
    for (rows, columns) in [(3, 7), (4, 5), (5, 5), (3, 23)] {
        let from = |square| {
            board(rows, columns).starting_at(Square::new(square / columns, square % columns))
        };
        let sum: u64 = (0..rows * columns).map(|square| count(from(square).unwrap())).sum();
        assert_eq!(sum, count(board(rows, columns)));
    }
}

#[test]
fn a_sweep_gives_up_where_only_the_search_can_go() {
    assert_eq!(swept(&counting(&board(40, 40).closed()).unwrap()), None);
}

#[test]
fn counts_outgrow_128_bits() {
    let problem = counting(&board(3, 300).closed()).unwrap();
    let count = swept(&problem).unwrap();
    assert_eq!(Search::new(problem).count().answer().unwrap(), count);
    assert!(count.to_f64() > 2.0_f64.powi(128));
}

#[test]
fn a_hopeless_count_is_refused_at_once() {
    assert!(counting(&board(1000, 1000)).unwrap_err().to_string().contains("too many"));
}
