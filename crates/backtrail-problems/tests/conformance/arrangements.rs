//! Permutations, combinations and subsets, whole and with their first solutions skipped.

use backtrail::{Count, Output, Search};
use backtrail_problems::Format;
use backtrail_problems::arrangements::{
    Arrangement, Combinations, ItemPrinter, Items, Order, Permutations,
};

use crate::harness::{Subject, conforms, prints_alike};

const ORDERS: [Order; 2] = [Order::Swap, Order::Lex];

/// Printing kernels treat items of one byte, of equal widths and of mixed widths differently.
const LETTERS: &str = "a b c d e f g h i";
const PAIRS: &str = "10 11 12 13 14 15";
const MIXED: &str = "x é \"quoted\" a-word-longer-than-any-register-is-wide \\ 42";
const REPEATS: &str = "a bb a c bb a dddd";

fn all_words() -> Items {
    [LETTERS, PAIRS, MIXED, REPEATS].join(" ").split(' ').collect()
}

fn items(words: &str, length: usize) -> impl Iterator<Item = usize> {
    let position = |word| all_words().iter().position(|other| other == word).unwrap();
    words.split(' ').take(length).map(position)
}

fn printer(format: Format, separator: &str) -> ItemPrinter {
    ItemPrinter::new(format, separator, all_words())
}

fn conforms_and_prints<P: Arrangement<Item = usize> + Subject>(problem: P, count: u64) {
    let printers =
        [printer(Format::Text, ""), printer(Format::Text, ", "), printer(Format::JsonLines, "")];
    assert_eq!(conforms(&problem), count);
    printers.iter().for_each(|printer| prints_alike(&problem, printer));

    for skip in [1, count / 3, count] {
        let rest = problem.clone().skip(&Count::from(skip));
        assert_eq!(conforms(&rest), count.saturating_sub(skip));
        prints_alike(&rest, &printer(Format::Json, ""));
    }
}

#[test]
fn permutations_conform_in_both_orders() {
    let lists = [(LETTERS, 0, 1), (LETTERS, 1, 1), (LETTERS, 6, 720), (PAIRS, 5, 120)];
    for order in ORDERS {
        for (words, length, count) in lists.into_iter().chain([(MIXED, 6, 720)]) {
            conforms_and_prints(Permutations::new(items(words, length)).order(order), count);
        }
    }
}

#[test]
fn permutations_of_k_items_conform() {
    for order in ORDERS {
        for (words, k, count) in
            [(LETTERS, 0, 1), (LETTERS, 4, 360), (MIXED, 3, 120), (PAIRS, 7, 0)]
        {
            conforms_and_prints(Permutations::new(items(words, 6)).order(order).length(k), count);
        }
    }
}

#[test]
fn distinct_permutations_conform() {
    for order in ORDERS {
        for (k, count) in [(0, 1), (2, 14), (7, 420), (8, 0)] {
            let permutations = Permutations::new(items(REPEATS, 7)).order(order).length(k);
            conforms_and_prints(permutations.distinct(), count);
        }
    }
}

#[test]
fn combinations_conform() {
    for (k, count) in [(0, 1), (1, 9), (4, 126), (9, 1), (10, 0)] {
        conforms_and_prints(Combinations::new(items(LETTERS, 9), k), count);
    }
    conforms_and_prints(Combinations::new(items(MIXED, 6), 3), 20);
    conforms_and_prints(Combinations::new(items(REPEATS, 7), 3).distinct(), 11);
}

#[test]
fn subsets_conform() {
    for (words, length) in [(LETTERS, 0), (LETTERS, 9), (MIXED, 6)] {
        conforms_and_prints(Combinations::subsets(items(words, length)), 1 << length);
    }
    conforms_and_prints(Combinations::subsets(items(REPEATS, 7)).distinct(), 48);
}

#[test]
fn these_lists_are_long_enough_for_the_kernels() {
    fn assert_kernels_run<P: Arrangement<Item = usize> + Subject>(problem: P) {
        let search = || Search::new(problem.clone());
        assert!(search().visit(|_| {}).stats().kernel_calls > 0);
        let written = search().write(printer(Format::Text, ""), Output::stream(std::io::sink()));
        assert!(written.stats().kernel_calls > 0);
    }
    assert_kernels_run(Permutations::new(items(LETTERS, 6)));
    assert_kernels_run(Permutations::new(items(MIXED, 6)).order(Order::Lex));
    assert_kernels_run(Permutations::new(items(REPEATS, 7)).distinct());
    assert_kernels_run(Combinations::new(items(LETTERS, 9), 4));
    assert_kernels_run(Combinations::subsets(items(LETTERS, 9)));
}
