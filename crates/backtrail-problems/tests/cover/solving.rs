use backtrail::{Count, Search};
use backtrail_problems::cover::{Builder, Covering, Instance};

use crate::{all, dlx};

fn count(instance: &Instance) -> Count {
    Search::new(Covering::new(instance)).count().answer().unwrap()
}

fn dominoes(rows: usize, columns: usize) -> Instance {
    let mut builder = Builder::new();
    for square in 0..rows * columns {
        builder.primary(&square.to_string()).unwrap();
        let left = (square % columns > 0).then(|| square - 1);
        for other in left.into_iter().chain(square.checked_sub(columns)) {
            builder.option([other, square].map(|square| square.to_string())).unwrap();
        }
    }
    builder.build()
}

#[test]
fn a_solution_is_a_set_and_may_be_empty() {
    let expected: [&[usize]; 7] = [&[], &[2], &[1], &[1, 2], &[0], &[0, 1], &[0, 2]];
    assert_eq!(all(&dlx("0:2|a\na\na\na")), expected);
    assert_eq!(all(&Builder::new().build()), [[]; 1] as [[usize; 0]; 1]);
}

#[test]
fn only_options_of_one_colour_share_an_item() {
    assert_eq!(all(&dlx("a b | x\na x:1\na x\nb x:2\nb x:1\nb x")), [[0, 3]]);
}

#[test]
fn the_examples_have_their_known_counts() {
    // Two tilings in four positions; 26 sequences and their mirrors; 4 × 3! rotas.
    assert_eq!(count(&dlx(include_str!("../../../../examples/cover/pentominoes.dlx"))), 8);
    assert_eq!(count(&dlx(include_str!("../../../../examples/cover/langford.dlx"))), 52);
    assert_eq!(count(&dlx(include_str!("../../../../examples/cover/rota.dlx"))), 24);
}

#[test]
fn shared_counts_reach_what_no_listing_could() {
    assert_eq!(count(&dominoes(12, 12)), 53_060_477_521_960_000);
    // Fibonacci's 301st number, from a board that starts in the sparse form.
    let expected = "359579325206583560961765665172189099052367214309267232255589801";
    assert_eq!(count(&dominoes(300, 2)).to_string(), expected);
    assert_eq!(count(&dlx(&format!("30|a{}", "\na".repeat(60)))), 118_264_581_564_861_424);
}

#[test]
fn long_and_deep_instances_take_linear_time() {
    const SIZE: usize = 100_000;
    let first = |instance| Search::new(Covering::new(&instance)).first().answer().unwrap().unwrap();
    let lines = |line: &dyn Fn(usize) -> String| (0..SIZE).map(line).collect::<String>();
    let items = lines(&|item| format!("{item} "));
    assert_eq!(first(dominoes(1, SIZE)).len(), SIZE / 2);
    assert_eq!(first(dlx(&(items + "| x" + &lines(&|n| format!("\n{n} x:1\n{n}"))))).len(), SIZE);
    assert_eq!(count(&dlx(&format!("a | x{}", "\na x".repeat(SIZE)))), SIZE as u64);
    assert_eq!(first(dlx(&format!("{}|a{}", SIZE / 2, "\na".repeat(SIZE)))).len(), SIZE / 2);
    assert_eq!(first(dlx(&format!("0:{SIZE}|a{}", "\na".repeat(SIZE)))).len(), 0);
}

#[test]
fn an_item_with_too_few_options_is_the_obstacle() {
    assert_eq!(dlx("0:1|a b c\nc").obstacle().unwrap(), "item \"b\" is in no option");
    assert!(dlx("3|a\na\na").obstacle().unwrap().contains("only 2 options"));
    assert_eq!(dlx("a | x\na").obstacle(), None);
}

#[test]
fn a_refused_option_leaves_no_trace() {
    let mut builder = Builder::new();
    builder.primary("a").unwrap().primary("b").unwrap();
    assert!(builder.option(["a", "c"]).is_err());
    builder.option(["b"]).unwrap().option(["a"]).unwrap();
    assert_eq!(all(&builder.build()), [[0, 1]]);
}
