//! Reading text, choosing the ends, and drawing the path back in.

use backtrail::Watch;
use backtrail_problems::maze::{Grid, Maze, Notation, shortest};
use backtrail_problems::{Format, Square};

use crate::solved;

const BLOCKS: &str = "#####\nS # #\n#   E\n#####\n";
const WALLS: &str = "+--+--+\n   |  |\n+  +  +\n|\n+--+--+\n";
const MATRIX: &str = "0,1,0\n0,0,0\n1,1,0\n";
const MAP: &str = "type octile\nheight 3\nwidth 3\nmap\n@G@\nT.S\n@@@\n";

fn maze(text: &str) -> Maze {
    let grid = Grid::from_text(text, None).unwrap_or_else(|error| panic!("{text:?}: {error}"));
    grid.with_ends(None, None).unwrap()
}

fn drawn(text: &str) -> String {
    String::from_utf8(solved(&maze(text), Format::Text)).unwrap()
}

#[test]
fn a_path_is_drawn_in_the_maze_as_it_was_written() {
    assert_eq!(drawn(BLOCKS), "#####\nS*# #\n#***E\n#####\n");
    assert_eq!(drawn(WALLS), "+--+--+\n S |  |\n+* +  +\n|***E  \n+--+--+\n");
    assert_eq!(drawn(MATRIX), "S#.\n***\n##E\n");
    assert_eq!(drawn(MAP), "@S@\nT*E\n@@@\n");
}

#[test]
fn a_wall_drawing_is_addressed_by_square() {
    assert_eq!(solved(&maze(WALLS), Format::Json), b"[[0,0],[1,0],[1,1]]");
    assert_eq!(solved(&maze(WALLS), Format::Csv), b"\"0,0\",\"1,0\",\"1,1\"\n");
}

#[test]
fn the_way_that_a_file_was_saved_changes_nothing() {
    for text in [BLOCKS, WALLS, MATRIX, MAP] {
        let variants = [
            text.replace('\n', "\r\n"),
            text.replace('\n', "\r"),
            text.replace('\n', "  \n"),
            text.lines().map(|line| format!("    {line}\n")).collect(),
            text.to_lowercase(),
            format!("\u{feff}\n\n{text}\n \n"),
            format!("# My maze, number 1\n\n{}", text.trim_end()),
        ];
        for variant in variants {
            let [found, expected] = [&variant, text].map(|text| solved(&maze(text), Format::Json));
            assert_eq!(found, expected, "{variant:?}");
        }
    }
}

#[test]
fn a_matrix_may_have_any_usual_punctuation() {
    let mut variants =
        [";", "\t", " ", ", ", "", ".0 "].map(|mark| MATRIX.replace(',', mark)).to_vec();
    variants.push("[[0,1,0],[0,0,0],[1,1,0]]".into());
    variants.push("[\n [\n  0,\n  1,\n  0\n ],\n [0, 0, 0],\n [\"1\", 1, 0]\n]".into());
    variants.push("[0 1 0\n 0 0 0\n 1 1 0]".into());
    variants.push("[0, 1, 0; 0, 0, 0; 1, 1, 0]".into());
    for above in ["0,1,2", "a,b,c", "My maze,,\n,,", "# 1 is a wall", "3 3", "3", "```csv"] {
        variants.push(format!("{above}\n{MATRIX}"));
    }
    variants.push(",0,1,2\n0,0,1,0\n1,0,0,0\n2,1,1,0".into());
    variants.push("0,1,0\n\n0,0,0\nchecked by hand\n1,1,0".into());
    for variant in variants {
        assert_eq!(maze(&variant).identity(), maze(MATRIX).identity(), "{variant:?}");
    }
    let notation = Notation { wall: vec!["0".into()], ..Notation::default() };
    let flipped = Grid::from_text("101\n111\n001", Some(&notation)).unwrap();
    assert_eq!(flipped.with_ends(None, None).unwrap().identity(), maze(MATRIX).identity());
}

#[test]
fn spaces_at_an_open_edge_are_squares() {
    assert_eq!(drawn("S  \n## \nE  "), "S**\n##*\nE**\n");
    assert_eq!(drawn("   \nS#E"), "***\nS#E\n");
    assert_eq!(drawn("S\n##\n# E"), "S**\n##*\n# E\n");
}

#[test]
fn a_line_with_a_space_for_each_square_is_a_row() {
    assert_eq!(drawn("####\n    \n####"), "####\nS**E\n####\n");
}

#[test]
fn common_symbols_and_layouts_need_no_notation() {
    let texts = [
        "SX \n   \nXXE",
        "A#.\n...\n##B",
        "s█.\n...\n██g",
        "3 3\nS%.\n...\n%%F",
        "S # .\n. . .\n# # E",
        "S,#,.\n.,.,.\n#,#,E",
        "2,1,0\n0,0,0\n1,1,3",
        "0,1,2\n2,1,0\n0,0,0\n1,1,3",
        "[[2.0, 1.0, 0.0], [0.0, 0.0, 0.0], [1.0, 1.0, 3.0]]",
    ];
    for text in texts {
        let path = solved(&maze(text), Format::Json);
        assert_eq!(path, b"[[0,0],[1,0],[1,1],[1,2],[2,2]]", "{text:?}");
    }
    assert_eq!(solved(&maze("01\n00"), Format::Json), b"[[0,0],[1,0],[1,1]]");
}

#[test]
fn any_symbols_can_be_named() {
    let cases = [
        ("P% \n   \n%%.", ["%", " ", "P", "."]),
        ("21 \n   \n113", ["1", " ", "2", "3"]),
        ("awc\nccc\nwwz", ["w", "c", "a", "z"]),
        ("a w c\nc c c\nw w z", ["w", "c", "a", "z"]),
        ("🐭⬛\u{fe0f}⬜\n⬜⬜⬜\n⬛⬛🧀", ["⬛\u{fe0f}", "⬜", "🐭", "🧀"]),
        ("o+-\n---\n++*", ["+", "-", "o", "*"]),
        ("E.#\n###\n..S", [".", "#", "E", "S"]),
        ("9 -1 1\n1 1 1\n-1 -1 2", ["-1", "1", "9", "2"]),
        ("in,rock,air\nair,air,air\nrock,rock,out", ["rock", "air", "in", "out"]),
    ];
    for (text, symbols) in cases {
        let [wall, open, start, goal] = symbols.map(|symbol| vec![symbol.to_owned()]);
        let notation = Notation { wall, open, start, goal, ..Notation::default() };
        let grid = Grid::from_text(text, Some(&notation)).expect(text);
        let path = solved(&grid.with_ends(None, None).unwrap(), Format::Json);
        assert_eq!(path, b"[[0,0],[1,0],[1,1],[1,2],[2,2]]", "{text:?}");
    }
}

#[test]
fn what_is_left_out_or_joined_is_reported() {
    let lines = |text| -> Vec<_> {
        Grid::from_text(text, None).unwrap().notes().iter().filter_map(|note| note.line()).collect()
    };
    assert_eq!(lines("\n..#  the top row\nS.E\nThe end"), [2, 4]);
    assert_eq!(lines("0,0,0\n\n0,0,0"), [3]);
    assert_eq!(lines("1 3\n\nS.E\n"), [0; 0]);
}

#[test]
fn the_goal_is_the_nearest_mark_by_path() {
    assert_eq!(maze("E#S..G\n......").goal(), Square::new(0, 5));
}

#[test]
fn an_end_that_is_given_leaves_the_other_opening() {
    let grid = Grid::from_text(WALLS, None).unwrap();
    assert_eq!(grid.with_ends(Some(Square::new(1, 1)), None).unwrap().goal(), Square::new(0, 0));
}

#[test]
fn water_is_reached_only_from_water() {
    let path = |start: [usize; 2], goal: [usize; 2]| {
        let grid = Grid::from_text("height 2\nwidth 3\nmap\nWSW\nWWW", None).unwrap();
        let [start, goal] = [start, goal].map(|[row, column]| Some(Square::new(row, column)));
        let maze = grid.with_ends(start, goal).unwrap();
        shortest(&maze, &Watch::never()).unwrap().map(|route| route.moves())
    };
    assert_eq!(path([0, 0], [0, 2]), Some(4));
    assert_eq!(path([0, 1], [0, 2]), None);
    assert_eq!(path([0, 2], [0, 1]), None);
}

#[test]
fn a_wide_gap_in_the_outer_wall_is_one_opening() {
    let maze = maze("#   ###\n#     #\n####  #");
    assert_eq!([maze.start(), maze.goal()], [Square::new(0, 2), Square::new(2, 5)]);
}

#[test]
fn ends_that_are_unknown_or_walled_in_are_refused() {
    let error = |text| Grid::from_text(text, None).unwrap().with_ends(None, None).unwrap_err();
    assert!(error("###\n#S#\n###").to_string().starts_with("no goal is marked"));
    assert!(error("000\n001").to_string().starts_with("the goal, 1,2, is inside a wall;"));
}

#[test]
fn a_fault_is_named_with_its_place() {
    let faults = [
        ("S.E\n.s.", (2, 2), "second start"),
        ("Title\n##?##\n#S E#\n#####", (2, 3), "unknown character '?'"),
        ("S..\n.\n..E", (2, 1), "has 1 squares, expected 3"),
        ("#S#\n\n#E#", (2, 1), "blank line"),
        ("S#E\n\n # ", (2, 1), "blank line"),
        ("S # # #\n      E", (1, 1), "could part the squares"),
        ("3 4\nS..\n..E", (1, 0), "gives a size, but the maze is 2 by 3"),
        ("#A#\n#.#", (1, 2), "unknown character 'A'; say what it is with --wall"),
        ("SA.\n.BE", (1, 2), "unknown character 'A'"),
        ("S.X\n#.E", (1, 3), "unknown character 'X'"),
        ("0,1\n0,0", (1, 0), "--no-heading"),
        ("0,0\n0,2", (2, 0), "cell 2: unknown square \"2\""),
        ("0,,0\n0,,0", (1, 0), "cell 2: unknown square \"\""),
        ("[[0,0],\n [0]]", (2, 2), "has 1 squares, expected 2"),
        ("[[0,0],[0,0]", (1, 1), "never closed"),
        ("[0,0]],\n[0,0]", (2, 1), "never opened"),
        ("0,0,0,NaN\n0,0,0,0", (1, 0), "unknown square \"NaN\""),
        ("0,0\n0,0 # the goal", (2, 0), "unknown square"),
        ("maze = [[0,1,0],\n[0,0,0]]", (1, 1), "expected an array"),
        ("[[0,0,0], # start\n[0,0,0]]", (1, 9), "expected an array"),
        ("{\"maze\": [[0,0],[1,0]]}", (1, 1), "expected an array"),
        ("[[true,false]]", (1, 3), "unknown square \"true\""),
        ("START..\n......E", (1, 2), "unknown character 'T'"),
        ("+--+- +\n|S  E |\n+--+--+", (1, 6), "partly drawn"),
        ("+--+--+\n|S| E |\n+--+--+", (2, 3), "out of line"),
        ("height 2\nwidth 2\nmap\n..", (4, 1), "header says 2"),
    ];
    for (text, place, cause) in faults {
        let error = Grid::from_text(text, None).unwrap_err();
        let found = (error.line().unwrap(), error.column().unwrap_or(0));
        assert!(found == place && error.to_string().contains(cause), "{text:?}: {error:?}");
    }
}

#[test]
fn damaged_files_are_read_or_refused_without_a_panic() {
    let (mut rng, slips) =
        (fastrand::Rng::with_seed(1), "+-| \n\t#.01,[]SEé".chars().collect::<Vec<_>>());
    for text in [BLOCKS, WALLS, MATRIX, MAP, "[[0,1],[0,0]]"].repeat(4000) {
        let mut text: Vec<char> = text.chars().collect();
        for _ in 0..rng.usize(1..4) {
            let at = rng.usize(..text.len());
            let removed = at..text.len().min(at + rng.usize(..4));
            text.splice(removed, rng.choice(&slips).copied().filter(|_| rng.bool()));
        }
        let _ =
            Grid::from_text(&String::from_iter(text), None).map(|grid| grid.with_ends(None, None));
    }
}
