//! Packing puzzles as people save them.

use backtrail_problems::pack::{Drawing, Flips, Puzzle};

const CLEAN: &str = "board\n###.\n###?\n\npiece L 2\n#.\n##\n";

#[test]
fn untidy_files_read_as_the_clean_one() {
    for text in [
        "\u{feff}board\r\n###.\r\n###?\r\n\r\npiece L 2\r\n#.\r\n##",
        "My puzzle\n=====\n\nBoard:\n\n\t###  \n\t###?\nPIECE\tL  x2\n  #\n  ##\n\n\n",
        "# two of them\npiece L 2 // red\n# .\n# #\n\n## The board\nboard\n#\t#\t#\t.\n#\t#\t#\t?",
    ] {
        assert_eq!(text.parse::<Drawing>(), CLEAN.parse(), "{text}");
    }
}

#[test]
fn what_could_be_misread_is_refused_with_its_line() {
    for (text, line, cause) in [
        ("###\nboard\n#", 1, "no heading"),
        ("board\n##\n\n##", 4, "no heading"),
        ("board\n##\n// piece A\n##", 4, "no heading"),
        ("board\n##\n\npeice A\n##", 4, "expected `board` or `piece NAME`"),
        ("board\n##\n## last row", 3, "'l' in"),
        ("board\n #\n###", 3, "not indented"),
        ("board\n# #\n###", 2, "has a gap"),
        ("board\n#\t\t#\n#\t#\t#", 2, "has a gap"),
        ("board\n## | ##\n##", 3, "numbers of layers"),
        ("board\n|##|", 2, "a layer is blank"),
        ("board 6x10", 1, "stands alone"),
        ("board\n#\nboard\n#", 3, "second board"),
        ("board\n..", 1, "no cells"),
        ("board\n#\npiece A\n?", 4, "only the board"),
        ("board\n#\npiece A\npiece B\n#", 3, "no cells"),
        ("board\n#\npiece A 0\n#", 3, "from 1 to"),
        ("board\n#\npiece big L\n#", 3, "one word"),
        ("board\n#\npiece A\n#\npiece A\n#", 5, "drawn twice"),
        (&format!("board\n{}", "#".repeat(70_000)), 2, "at most 65536"),
    ] {
        let error = text.parse::<Drawing>().unwrap_err();
        assert!(error.line() == Some(line) && error.to_string().contains(cause), "{error:?}");
    }
}

#[test]
fn too_many_placements_are_refused() {
    let [board, bar] = [60_000, 100].map(|length| "?".repeat(length));
    let drawing = format!("board\n{board}\npiece I\n{}", bar.replace('?', "#")).parse().unwrap();
    assert!(Puzzle::new(drawing, Flips::Flat).unwrap_err().to_string().contains("too many"));
}
