//! `backtrail permute`, `combine` and `subsets`.

use backtrail::Count;

use crate::harness::{Folder, Running, run};

/// Asserts a listing of one-letter items, with a space in `expected` for each line break.
#[track_caller]
fn lists(line: &str, expected: &str) {
    run(&format!("{line} --separator=")).prints(&(expected.replace(' ', "\n") + "\n"));
}

#[test]
fn permutations_come_in_swap_order_or_by_position() {
    lists("permute 1 2 3", "123 132 213 231 321 312");
    lists("permute 1 2 3 --order lex", "123 132 213 231 312 321");
    lists("permute c a b --order lex -k 2", "ca cb ac ab bc ba");
}

#[test]
fn combinations_and_subsets_come_by_position() {
    lists("combine -k 2 1 2 3", "12 13 23");
    lists("subsets 1 2 3", " 1 12 123 13 2 23 3");
}

#[test]
fn distinct_leaves_out_the_repeats() {
    lists("permute --distinct a b a", "aba aab baa");
    lists("combine -k 2 --distinct a b a", "aa ab");
    lists("subsets --distinct a b a", " a aa aab ab b");
    run("subsets a a b --distinct --count").prints("6\n");
}

#[test]
fn distinct_never_walks_through_the_repeats() {
    let listing = run(&format!("permute --distinct {} b", "a ".repeat(40))).answer();
    assert_eq!(listing.lines().count(), 41);
}

#[test]
fn picking_nothing_gives_one_empty_result() {
    for line in ["permute", "subsets", "combine -k 0", "permute -k 0 a b", "combine -k 0 a b"] {
        run(line).prints("\n");
        run(&format!("{line} --format json")).prints("[[]]\n");
        run(&format!("{line} --count")).prints("1\n");
    }
}

#[test]
fn picking_too_many_gives_no_solution() {
    for line in ["permute -k 3 a b", "combine -k 3 a b", "subsets a b --skip 4"] {
        assert_eq!(run(line).exits(1, "no solution"), "");
        run(&format!("{line} --count")).prints("0\n");
    }
}

#[test]
fn items_are_any_text() {
    let folder = Folder::new();
    let items = ["New York", "", "\"é\"\n", "--count"];
    let ended = Running::start(folder.command("permute --first --format json --").args(items));
    ended.finish().prints(&format!("{}\n", serde_json::json!([items])));
    run("permute -1 -2").prints("-1 -2\n-2 -1\n");
    run("permute a b --separator ->").prints("a->b\nb->a\n");
}

#[test]
fn items_are_read_from_a_file_in_utf8_or_utf16() {
    let (folder, text) = (Folder::new(), "\u{feff}New York\r\n\r\n São Paulo ");
    let expected = "[\"New York\",\"São Paulo\"]\n";
    folder.write("narrow", text);
    folder.write("wide", Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes)));
    for file in ["narrow", "wide"] {
        folder.run(&format!("combine -k 2 --file {file} --format jsonl")).prints(expected);
    }
    folder.run_with_input("combine -k 2 --file - --format jsonl", text).prints(expected);
}

#[test]
fn an_empty_file_is_the_empty_list_with_a_warning() {
    let ended = Folder::new().run_with_input("permute --file - --count", "\n");
    assert_eq!(ended.exits(0, "standard input holds no items"), "1\n");
}

#[test]
fn json_lines_hold_the_solutions_of_the_json_array() {
    for line in ["permute a b c d e", "combine -k 3 a b c d e", "subsets a b c d e"] {
        let lines = run(&format!("{line} --format jsonl")).answer();
        let array = format!("[{}]\n", Vec::from_iter(lines.lines()).join(","));
        run(&format!("{line} --format json")).prints(&array);
    }
}

#[test]
fn counts_of_a_thousand_items_are_exact() {
    let folder = Folder::new();
    folder.write("items", String::from_iter((0..1000).map(|item| format!("{item}\n"))));
    let product = |factor: fn(u64) -> u64| {
        (1..=1000).fold(Count::from(1), |product, step| product * Count::from(factor(step)))
    };
    folder.run("permute --file items --count").prints(&format!("{}\n", product(|step| step)));
    folder.run("subsets --file items --count").prints(&format!("{}\n", product(|_| 2)));
    folder.run("combine -k 5 --file items --count").prints("8250291250200\n");
}

#[test]
fn skip_jumps_further_than_any_walk() {
    lists("permute 1 2 3 --skip 4", "321 312");
    run("permute 1 2 3 --skip 4 --count").prints("2\n");
    let alphabet = String::from_iter(('a'..='z').flat_map(|letter| [letter, ' ']));
    // One less than 26 factorial.
    let line = format!("permute {alphabet} --order lex --skip 403291461126605635583999999");
    lists(&line, "zyxwvutsrqponmlkjihgfedcba");
}
