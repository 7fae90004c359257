//! The rules of the table reader.

use backtrail_problems::table::{Options, Table, Values};

/// The rows as `101/010`, then the line of each note; or the error.
fn read_with(text: &str, options: Options) -> String {
    let is_bit = |cell: &str| ["0", "1", "True", "False"].contains(&cell);
    match Table::read(text, Values::new(&is_bit).or_packed().or_empty(), options) {
        Ok(table) => {
            let show = |cell: &&str| cell.chars().next().unwrap_or('_');
            let rows: Vec<String> =
                table.rows().map(|r| r.cells.iter().map(show).collect()).collect();
            let notes = table.notes().iter().map(|note| format!(" !{}", note.line().unwrap_or(0)));
            rows.join("/") + &notes.collect::<String>()
        }
        Err(error) => format!("{}: {error}", error.line().unwrap_or(0)),
    }
}

fn read(text: &str) -> String {
    read_with(text, Options::default())
}

#[track_caller]
fn check(cases: &[(&str, &str)]) {
    let wrong = cases.iter().map(|&(text, expected)| (text, expected, read(text)));
    let wrong: Vec<_> = wrong.filter(|(_, expected, found)| expected != found).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn every_separator_line_end_and_frame_gives_the_same_cells() {
    let bodies = [
        "1,0,1\n0,1,0\n1,1,0",
        "a,b,c\n1,0,1\n0,1,0\n1,1,0",
        "0,1,2\n1,0,1\n0,1,0\n1,1,0",
        "0,1,2\n0,1,0,1\n1,0,1,0\n2,1,1,0",
        "who,9,10,11\nAnn,1,0,1\nBob,0,1,0\nCy,1,1,0",
        "Ann,1,0,1,\nBob,0,1,0,\nCy,1,1,0,",
        ",,,\n,1,0,1\n\n,0,1,0\n,,,\n,1,1,0",
        "3,3\n\"1\",\"0\",\"1\"\n0,1,0\n1,1,0",
    ];
    let frames =
        [("", ""), ("\u{feff}Shifts\n\n", "\n\nMade by hand\n"), ("# a, b; c\n", "\n# end")];
    for body in bodies {
        for separator in [",", ";", "\t", "|", " ", ", "] {
            for (above, below) in frames {
                for end in ["\n", "\r\n", "\r"] {
                    let body = body.replace(',', separator);
                    let text = format!("{above}{body}{below}").replace('\n', end);
                    if !text.contains(", \"") {
                        assert_eq!(read(&text).split(" !").next(), Some("101/010/110"), "{text:?}");
                    }
                }
            }
        }
    }
}

#[test]
fn what_programs_write_is_read() {
    check(&[
        (",0,1\n0,1,0\n1,0,1\n", "10/01"),
        (",0,1,2\n0,1,0,1\n1,0,1,0\n", "101/010"),
        ("0,1\nTrue,False\nFalse,True\n", "TF/FT !1"),
        ("sep=;\r\n1;0\r\n0;1\r\n", "10/01"),
        ("| a | b |\n|---|:--|\n| 1 | 0 |\n| 1 | 1 |\n", "10/11"),
        ("\"a\nb\",\"c, d\"\n1,0\n1,1\n", "10/11"),
        ("Week 1\n101\n010\n", "101/010 !1"),
        ("a 101\nb 010\n", "101/010"),
        ("who,fri,sat\nAnn,,\nBob,1,\nCy,,1\n", "__/1_/_1"),
        ("who,fri,sat\nAnn,1,\nBob,0,\n", "1_/0_"),
        ("row,col\n1,0\n0,1\n1,1\n", "10/01/11"),
        ("#,a,b\n1,1,0\n2,0,1\n", "10/01"),
    ]);
}

#[test]
fn what_is_left_out_without_certainty_is_reported() {
    check(&[
        ("1,0,1\nsecond half,,\n0,1,0\n", "101/010 !2"),
        ("1,0,1\n#1,1,1\n0,1,0\n", "101/010 !2"),
        ("Made by,Ann,\na,b,c\n1,0,1\n", "101 !1"),
        ("17,1,0\n4,0,1\n", "10/01 !1"),
    ]);
}

#[test]
fn a_row_with_a_slip_is_never_dropped() {
    check(&[
        ("who,a,b\nAnn,1,?\nBob,0,1\n", "1?/01"),
        ("who,a,b\nAnn,yes,no\nBob,0,1\n", "yn/01"),
        ("O,O,1\n0,1,0\n", "OO1/010"),
        ("1,0\n0,1,0\n1,1,0\n", "1: the row has 2 cells, expected 3"),
        ("1,0,1\r\n\r\n0 1 0\r\n1,1,0\r\n", "3: the row has 1 cells, expected 3"),
        ("3 3\n1 0 1\n0 1 0\n", "1: this line gives a size, but the table is 2 by 3"),
        ("Nothing\n\n", "0: there is no row of values"),
    ]);
}

#[test]
fn two_readings_are_refused_until_an_option_settles_them() {
    let (text, settled) = ("0,1\n1,0\n1,1\n", |heading| Options { heading, labels: None });
    assert!(read(text).contains("--heading or --no-heading"));
    assert_eq!(read_with(text, settled(Some(true))), "10/11");
    assert_eq!(read_with(text, settled(Some(false))), "01/10/11");

    let (text, settled) = ("id,a\n0,1\n1,0\n", |labels| Options { heading: None, labels });
    assert!(read(text).contains("--labels or --no-labels"));
    assert_eq!(read_with(text, settled(Some(true))), "1/0");
    assert_eq!(read_with(text, settled(Some(false))), "01/10");

    assert!(read("Ann,1,0\n#2,0,1\n").starts_with("2: this line could be a comment or a row"));
}

#[test]
fn columns_of_text_are_read_once_both_options_are_settled() {
    let text = "Roads\n\nfrom,to\nNew York,Boston\n\"Washington, DC\",New York\n";
    let options = Options { heading: Some(true), labels: Some(false) };
    let table = Table::read(text, Values::new(&|_| false), options).unwrap();
    assert_eq!(table.heading().unwrap(), ["from", "to"]);
    let rows: Vec<_> = table.rows().map(|row| (row.line, row.cells)).collect();
    assert_eq!(rows, [(4, vec!["New York", "Boston"]), (5, vec!["Washington, DC", "New York"])]);
}

#[test]
fn no_jumble_panics() {
    let mut rng = fastrand::Rng::with_seed(1);
    let parts = ["0", "1", "2", "101", "a", "é", ",", ",", " ", "\t", "\n", "\n", "\r", "\"", "#"];
    for _ in 0..5000 {
        let text: String = (0..rng.usize(..20)).map(|_| rng.choice(parts).unwrap()).collect();
        let mut setting = || rng.choice([None, None, Some(true), Some(false)]).unwrap();
        read_with(&text, Options { heading: setting(), labels: setting() });
    }
}
