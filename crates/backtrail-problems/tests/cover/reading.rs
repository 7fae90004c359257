use backtrail_problems::Error;
use backtrail_problems::cover::Instance;

use crate::{all, dlx};

const DLX: &str = "a 1:2|b | x\na x:red\nx\nb x:red\nb x:blue\n";
const MATRIX: &str = "1,0,0\n0,0,0\n0,1,1\n0,1,1\n";

fn assert_faults(read: fn(&str) -> Result<Instance, Error>, faults: &[(&str, usize, &str)]) {
    for &(text, line, cause) in faults {
        let error = read(text).map(drop).expect_err(text);
        let is_right = error.line().unwrap_or(0) == line && error.to_string().contains(cause);
        assert!(is_right, "{text:?}: {error:?}");
    }
}

fn as_saved(text: &str) -> [String; 5] {
    [
        text.replace('\n', "\r\n"),
        text.replace('\n', "\r"),
        text.replace('\n', " \n\n  "),
        format!("\u{feff}\n{text}"),
        text.trim_end().to_owned(),
    ]
}

fn from_csv(text: &str) -> Result<Instance, backtrail_problems::Error> {
    Instance::from_table(text, Default::default())
}

#[test]
fn the_way_that_dlx_was_saved_changes_nothing() {
    let others = [DLX.replace(' ', "\t "), DLX.replace("| x", "|x"), format!(" | a title\n{DLX}|")];
    for text in as_saved(DLX).into_iter().chain(others).chain([DLX.replace('x', "長い名前")]) {
        assert_eq!(all(&dlx(&text)), [[0, 2]], "{text:?}");
    }
}

#[test]
fn comments_of_other_languages_are_left_out_unless_they_are_items() {
    for mark in ["//", "#", "%"] {
        let instance = dlx(&format!("{mark} a rota\n{DLX}{mark} a\n"));
        assert_eq!((all(&instance), instance.notes().len()), (vec![vec![0, 2]], 1));
        assert_eq!(all(&dlx(&format!("{mark} a b\na b\na b"))), [[0]]);
        assert_eq!(all(&dlx(&format!("{mark} a\na\n{mark}"))), [[0, 1]]);
    }
}

#[test]
fn a_dropped_option_keeps_its_number() {
    let places = |instance: Instance| -> Vec<_> {
        instance.dropped().iter().map(|dropped| (dropped.option, dropped.line)).collect()
    };
    assert_eq!(places(dlx(DLX)), [(1, Some(3))]);
    assert_eq!(places(from_csv(MATRIX).unwrap()), [(1, Some(2))]);
}

#[test]
fn a_fault_in_dlx_is_named_with_its_line() {
    let faults = [
        ("| nothing\n", 0, "no line of items"),
        ("a\n\nb", 3, "unknown item \"b\""),
        ("a\nA", 2, "letter case"),
        ("My title\na\na", 2, "title"),
        ("a\na | why", 2, "comment"),
        ("a b\na,b", 2, "spaces"),
        ("010\n101", 2, ".csv"),
        ("0 1 0\n1 0 1", 1, ".csv"),
        ("a | a", 1, "\"a\" is listed twice"),
        ("a | x\na x:1 x:1", 2, "\"x\" is in this option twice"),
        ("a\na:1", 2, "\"a\" is primary"),
        ("a | x\na x:", 2, "lacks a colour"),
        ("a | x | y", 1, "a second |"),
        ("0|a", 1, "the upper is 0"),
        ("3:2|a", 1, "above the upper"),
        ("-1|a", 1, "bad bounds"),
        ("1:|a", 1, "bad bounds"),
        ("a|x", 1, "bad bounds"),
        ("2| a", 1, "no name"),
        ("1:2a", 1, "cannot have :"),
        ("a | 2|x", 1, "secondary"),
    ];
    assert_faults(Instance::from_dlx, &faults);
}

#[test]
fn a_matrix_may_be_laid_out_in_any_usual_way() {
    let labelled = |label: fn(usize) -> String| -> String {
        MATRIX.lines().enumerate().map(|(row, line)| format!("{},{line}\n", label(row))).collect()
    };
    let separated = [";", "\t", " ", "  ", ", ", "", ".0,"].map(|mark| MATRIX.replace(',', mark));
    let others = [
        MATRIX.replace('0', "FALSE").replace('1', "\"true\""),
        format!("Tiles, version 2\n{}", MATRIX.replace(',', ";")),
        format!("0,1,2\n{MATRIX}"),
        format!("4 3\n{}", MATRIX.replace(',', " ")),
        format!("# tiles\n{}# done", MATRIX.replacen('\n', "\nthese are new\n", 1)),
        format!("name,9,10,11\n{}", labelled(|row| format!("tile {row}"))),
        format!("name,a,b,c\n{}", labelled(|row| format!("t{}", row + 1)).replace('0', "")),
        format!("```csv\n{MATRIX}```"),
        format!("a,b,c\n,,\n{}", MATRIX.replace('\n', ",,\n")),
        format!(",0,1,2\n{}", labelled(|row| row.to_string())),
        format!("name,a,b,c\n{}", labelled(|row| format!("\"row, {row}\""))),
        labelled(|_| String::new()),
    ];
    for text in as_saved(MATRIX).into_iter().chain(separated).chain(others) {
        let instance = from_csv(&text).unwrap_or_else(|error| panic!("{text:?}: {error}"));
        assert_eq!(all(&instance), [[0, 2], [0, 3]], "{text:?}");
    }
    let json = "[[1,0,0], \"000\",\n[false,true,1.0], [\n0,\n1,\n1]]";
    assert_eq!(all(&Instance::from_json(json).unwrap()), [[0, 2], [0, 3]]);
}

#[test]
fn a_fault_in_a_matrix_is_named_with_its_line() {
    let faults = [
        ("a,b\n", 0, "no row"),
        ("1,0\n1,1\n\n0,1,0", 4, "has 3 cells, expected 2"),
        ("0,1\n1,0", 1, "--no-heading"),
        ("1,x\n0,1", 1, "\"x\" in column 2"),
        ("#N/A,1,1\n0,1,1\n1,1,0", 1, "\"#N/A\" in column 1"),
        (",0,1\n0,1,0\n1,1,0\n0,0,1", 1, "--no-heading"),
        ("x,1\n0,1", 1, "\"x\" in column 1"),
        ("1,,0\n0,1,1", 1, "column 2 is empty"),
        ("0001O\n11101", 1, "\"O\" in column 5"),
    ];
    assert_faults(from_csv, &faults);
    let faults = [
        ("[]", 0, "no row"),
        ("[[]]", 1, "0 values"),
        ("[0,1]", 1, "array of rows"),
        ("{\"rows\": []}", 1, "array of rows"),
        ("[[0,1],\n[1]]", 2, "has 1 values"),
        ("[[0,1],\n[null,1]]", 2, "\"null\""),
        ("[[0,1],\n", 2, "bad JSON"),
    ];
    assert_faults(Instance::from_json, &faults);
}

#[test]
fn damaged_files_are_read_or_refused_without_a_panic() {
    let mut rng = fastrand::Rng::with_seed(1);
    let slips: Vec<_> = "|: \n\r\t012,;[]\"aé".chars().collect();
    for text in [DLX, MATRIX, "[[0,1],\"10\"]"].repeat(5000) {
        let mut text: Vec<char> = text.chars().collect();
        for _ in 0..rng.usize(1..4) {
            let at = rng.usize(..text.len());
            let removed = at..text.len().min(at + rng.usize(..3));
            text.splice(removed, rng.choice(&slips).copied().filter(|_| rng.bool()));
        }
        let text = String::from_iter(text);
        for read in [Instance::from_dlx, from_csv, Instance::from_json] {
            assert!(
                read(&text).is_ok_and(|instance| all(&instance).len() < 64) || read(&text).is_err()
            );
        }
    }
}

#[test]
fn a_slip_in_a_table_is_not_passed_over() {
    for (text, line) in [("1,O,O\n0,1,1", 1), ("1O\n01\n10", 1)] {
        assert_eq!(from_csv(text).unwrap_err().line(), Some(line), "{text}");
    }
    let labelled = from_csv("id,a,b\n0,1,1\n1,1E+00,1\n2,0,1").unwrap();
    assert!(labelled.identity().starts_with("items=2 options=3"));
}
