//! Every variant on short lists, against brute force and at every node.

use backtrail::{Count, Output, Printer, Problem, Search, Shard, Watch};
use backtrail_problems::Format;
use backtrail_problems::arrangements::{
    Arrangement, Combinations, ItemPrinter, Items, Order, Permutations, Skipping, textbook,
};

use crate::oracle::{self, Item, Listing, listed, printed, walk};

const WORDS: [&str; 9] = [
    "b",
    "a",
    "",
    "\"é\"\n",
    "seven77",
    "\\",
    "an item that is too wide for any fixed block of bytes, even the largest one",
    "cc",
    "a dozen more",
];

/// Items from here on are single letters.
const LETTER: Item = WORDS.len();

fn texts() -> Items {
    WORDS.into_iter().chain("c d e f g h i j k l m".split(' ')).collect()
}

fn printer(format: Format, separator: &str) -> ItemPrinter {
    ItemPrinter::new(format, separator, texts())
}

fn words(items: &[Item]) -> Vec<String> {
    let texts = texts();
    items.iter().map(|&item| texts.get(item).to_owned()).collect()
}

/// Lists of up to `longest` items: some all different, some with repeats.
fn lists(longest: usize) -> Vec<Vec<Item>> {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut lists = vec![(LETTER..).take(longest).collect()];
    for length in 0..=longest {
        lists.push((0..length).collect());
        for values in [2, 3, 5] {
            lists.push((0..length).map(|_| rng.usize(..values)).collect());
        }
    }
    lists
}

/// Calls `$check` with each variant's problem and the listing that it should give.
macro_rules! for_every_variant {
    ($longest:expr, $check:ident) => {
        for items in lists($longest) {
            for length in 0..=items.len() + 1 {
                for order in [Order::Swap, Order::Lex] {
                    let problem = Permutations::new(items.clone()).length(length).order(order);
                    let expected = oracle::permutations(&items, length, order);
                    $check(problem.clone(), expected.clone());
                    $check(problem.distinct(), oracle::without_repeats(expected));
                }
            }
        }
        for items in lists($longest + 2) {
            for size in (0..=items.len() + 1).map(Some).chain([None]) {
                let problem = match size {
                    Some(size) => Combinations::new(items.clone(), size),
                    None => Combinations::subsets(items.clone()),
                };
                $check(problem.clone(), oracle::combinations(&items, size));
                let of_gathered = oracle::combinations(&oracle::gathered(&items), size);
                $check(problem.distinct(), oracle::without_repeats(of_gathered));
            }
        }
    };
}

#[test]
fn the_default_order_is_swap_and_undo() {
    let orders = listed(&mut Permutations::new("123".chars()));
    let orders = Vec::from_iter(orders.iter().map(String::from_iter));
    assert_eq!(orders, ["123", "132", "213", "231", "321", "312"]);
}

#[test]
fn listings_match_brute_force() {
    fn check(mut problem: impl Arrangement<Item = Item>, expected: Listing) {
        assert_eq!(listed(&mut problem), expected);
    }
    for_every_variant!(7, check);
}

#[test]
fn every_node_is_counted_exactly_and_none_is_a_dead_end() {
    fn check(mut problem: impl Arrangement<Item = Item>, expected: Listing) {
        walk(&mut problem, &mut |node| {
            let count = listed(node).len() as u64;
            assert_eq!(node.count_subtree(&Watch::never()), Some(count.into()));
            assert!(count > 0 || expected.is_empty() && node.choices().is_empty());
            true
        });
    }
    for_every_variant!(6, check);
}

/// Checks that each kernel agrees with the plain walk, and declines where it lacks the room.
fn check_kernels<P>(problem: &mut P)
where
    P: Problem<Solution = Vec<Item>>,
    ItemPrinter: Printer<P>,
{
    let mut printers = [(printer(Format::Text, " "), &b""[..]), (printer(Format::Json, ""), b",")];
    walk(problem, &mut |node| {
        let expected = listed(node);
        let count = expected.len() as u64;
        assert!(node.count_subtree(&Watch::never()).is_none_or(|counted| counted == count));
        for room in [u64::MAX, count, count.saturating_sub(1)] {
            let mut seen = Vec::new();
            match node.visit_subtree(room, |solution| seen.push(solution.solution())) {
                Some(visited) => assert!(visited == count && count <= room && seen == expected),
                None => assert!(seen.is_empty()),
            }
            for (printer, separator) in &mut printers {
                let mut out = b"before".to_vec();
                if let Some(written) = printer.print_subtree(node, room, separator, &mut out) {
                    assert!(written == count && count <= room);
                    assert_eq!(out.split_off(6), printed(node, printer, separator));
                }
                assert_eq!(out, b"before");
            }
        }
        assert_eq!(listed(node), expected);
        // The smallest subtrees are very many, and the short lists cover them.
        count > 2
    });
}

#[test]
fn kernels_agree_with_the_plain_walk() {
    fn check(mut problem: impl Arrangement<Item = Item>, _: Listing) {
        check_kernels(&mut problem);
    }
    for_every_variant!(6, check);
    for order in [Order::Swap, Order::Lex] {
        check_kernels(&mut Permutations::new(LETTER..LETTER + 7).order(order));
    }
}

#[test]
fn kernels_take_a_subtree_of_some_hundreds() {
    fn check(mut problem: impl Arrangement<Item = Item>, count: u64) {
        problem.make(0);
        assert_eq!(problem.visit_subtree(u64::MAX, |_| ()), Some(count));
        for separator in ["", " ", " and also ", &"-".repeat(20)] {
            let (mut printer, mut out) = (printer(Format::Text, separator), Vec::new());
            assert_eq!(printer.print_subtree(&problem, u64::MAX, b"", &mut out), Some(count));
            assert_eq!(out, printed(&mut problem, &mut printer, b""));
        }
    }
    let letters = |count| LETTER..LETTER + count;
    check(Permutations::new(letters(7)), 720);
    check(Permutations::new(letters(6).chain([LETTER + 5])).distinct(), 360);
    check(Combinations::new(letters(11), 6), 252);
    check(Combinations::subsets(letters(9)), 256);
}

#[test]
fn kernels_leave_out_what_is_skipped() {
    fn check<P: Arrangement<Item = Item>>(problem: P, expected: Listing) {
        check_kernels::<Skipping<P>>(&mut problem.skip(&Count::from(expected.len() as u64 / 3)));
    }
    for_every_variant!(5, check);
}

#[test]
fn skipping_leaves_the_rest_of_the_listing() {
    fn check(problem: impl Arrangement<Item = Item> + Clone, expected: Listing) {
        for skipped in (0..=expected.len() + 1).filter(|&at| at % 7 == 0 || expected.len() < 200) {
            let rest = expected.get(skipped..).unwrap_or_default();
            let mut problem = problem.clone().skip(&Count::from(skipped as u64));
            assert_eq!(listed(&mut problem), rest);
            assert_eq!(problem.count_subtree(&Watch::never()), Some((rest.len() as u64).into()));
        }
    }
    for_every_variant!(6, check);
}

#[test]
fn a_skip_works_with_threads_limits_and_shards() {
    fn check(problem: impl Arrangement<Item = Item> + Clone + Send, expected: Listing) {
        let (skipped, rest) = expected.split_at(expected.len() / 3);
        let problem = problem.skip(&Count::from(skipped.len() as u64));
        backtrail::check(problem.clone()).unwrap();

        let mut out = Vec::new();
        let search = Search::new(problem.clone()).threads(2).slice_nodes(3).limit(20);
        search.write(printer(Format::Text, " "), Output::stream(&mut out)).answer().unwrap();
        let lines = rest.iter().take(20).map(|items| words(items).join(" ") + "\n");
        assert_eq!(String::from_utf8(out), Ok(lines.collect()));

        let share = |number| Search::new(problem.clone()).shard(Shard::new(number, 3).unwrap());
        let total: Count = (1..=3).map(|number| share(number).count().answer().unwrap()).sum();
        assert_eq!(total, rest.len() as u64);
    }
    for_every_variant!(4, check);
}

#[test]
fn printers_join_items_or_escape_them_as_json() {
    fn check(mut problem: impl Arrangement<Item = Item>, expected: Listing) {
        let text = expected.iter().map(|items| words(items).join(", ") + "\n");
        let json = expected.iter().map(|items| serde_json::to_string(&words(items)).unwrap());
        let mut print = |mut printer| String::from_utf8(printed(&mut problem, &mut printer, b""));
        assert_eq!(print(printer(Format::Text, ", ")), Ok(text.collect()));
        assert_eq!(print(printer(Format::Json, "")), Ok(json.collect()));
    }
    for_every_variant!(4, check);
}

#[test]
fn an_untidy_file_has_the_items_of_a_clean_one() {
    for text in ["a b\n#\n", "a b\n#", "\u{feff}a b\r\n#\r\n", "a b\r#\r", "\n \t\na b\n\n#\n\n"] {
        assert!(Items::read(text).iter().eq(["a b", "#"]));
    }
    assert!(Items::read(" a  b \t\n").iter().eq(["a  b"]));
    assert!(Items::read("\u{feff}").is_empty());
}

#[test]
fn csv_keeps_items_as_text() {
    let items = Items::from_iter(["=1+1", "a,\"b\""]);
    let mut printer = ItemPrinter::new(Format::Csv, " ", items);
    let row = printed(&mut Combinations::new(0..2, 2), &mut printer, b"");
    assert_eq!(row, b"\"'=1+1\",\"a,\"\"b\"\"\"\n");
}

#[test]
fn equal_items_have_the_position_of_the_first() {
    assert_eq!(Items::from_iter(["a", "a", "b", "a", "b"]).classes(), [0, 0, 2, 0, 2]);
}

#[test]
fn permutations_come_in_the_order_of_the_textbook() {
    for items in lists(6) {
        let expected = listed(&mut textbook::Permutations::new(items.clone()));
        let mut visited = Vec::new();
        Search::new(Permutations::new(items))
            .visit(|order| visited.push(order.solution()))
            .answer()
            .unwrap();
        assert_eq!(visited, expected);
    }
}
