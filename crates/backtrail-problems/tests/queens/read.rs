use backtrail_problems::queens::Board;
use fastrand::Rng;

use crate::{with_bans, with_queens};

#[track_caller]
fn assert_refused(text: &str, line: usize, cause: &str) {
    let error = text.parse::<Board>().unwrap_err();
    assert!(error.line() == Some(line) && error.to_string().contains(cause), "{error:?}");
}

#[test]
fn a_board_reads_the_same_however_it_was_saved() {
    let expected = with_bans(with_queens(3, &["0,1"]), |row, column| (row, column) == (2, 0));
    for text in [
        ".Q.\n...\nx..\n",
        "\u{feff}.q.\r\n...\r\nX..",
        ".Q.\r…\rx..\r",
        "\n  . Q .\n\n  . . .  \n  x . .\n\n",
        "Puzzle 7,,\n,,\n.,Q,.\n.,.,.\nx,.,.\n,,\n",
        "sep=;\n\".\";\"Q\";\".\"\n.;.;.;\nx\t.\t.\n",
        "3 x 3\n# Q..\n.Q. # given\n// Q..\n...\nx..\nQ = queen, x = banned\n",
        "  a b c\n| . Q . |\n| . . . |\n| x . . |\n",
        r#"[".Q.","...","x.."]"#,
        r#"[[".Q.", "...", "x.."]]"#,
        "[\n  [\".Q.\",\n   \"...\",\n   \"x..\"]\n]\n",
        r#"[[".","Q","."],[".",".","."],["x",".","."]]"#,
        "['.Q.', '...', 'x..']",
    ] {
        assert_eq!(text.parse().as_ref(), Ok(&expected), "{text:?}");
    }
}

#[test]
fn a_board_of_one_square_is_read() {
    for text in ["Q", "Q\n", r#"["Q"]"#, r#"[["Q"]]"#, "[\n  \"Q\"\n]"] {
        assert_eq!(text.parse(), Ok(with_queens(1, &["a1"])));
    }
}

#[test]
fn a_ragged_board_blames_the_odd_row() {
    assert_refused(".Q\n...\n...\n", 1, "length 2, expected 3");
    assert_refused("Title\r\n.Q.\r\n\r\n....\r\n...\r\n", 4, "length 4, expected 3");
}

#[test]
fn a_board_must_be_square() {
    assert_refused(".Q.\n...\n", 2, "2 high and 3 wide");
    assert_refused(".Q\n..\n\nQ.\n..\n", 4, "give one board");
    assert_refused(r#"[[".Q",".."],["Q.",".."]]"#, 1, "give one board");
}

#[test]
fn a_strange_character_is_named() {
    assert_refused(".K.\n...\n...\n", 1, "'K'");
    assert_refused("...\n.#.\n...\n", 2, "'#'");
    assert_refused("___\n_Q_\n___\n", 2, "'_'");
    assert_refused("---\n.Q.\n...\n", 1, "'-'");
    assert_refused("3 . Q .\n2 . . .\n1 . . .\n", 1, "'3'");
}

#[test]
fn a_queen_among_blank_squares_is_not_a_board_of_one() {
    assert_refused(",,\n,Q,\n,,\n", 1, "left blank");
    assert_refused("\"\",\"\"\n\"\",\"Q\"\n", 1, "left blank");
    assert_refused("\n Q\n\n", 2, "left blank");
}

#[test]
fn a_file_with_no_rows_is_refused() {
    for text in ["", "\n\n", "[]", "1 3 0 2\n", "# nothing\n"] {
        assert_refused(text, 1, "no board");
    }
}

#[test]
fn no_text_makes_the_reader_panic() {
    let alphabet: Vec<char> = "Qx....\n\n\r ,\"[]#/é…\u{feff}".chars().collect();
    let mut random = Rng::with_seed(3);
    for _ in 0..20_000 {
        let len = random.usize(..16);
        let text: String = (0..len).filter_map(|_| random.choice(&alphabet)).collect();
        if let Ok(board) = text.parse::<Board>() {
            assert!(board.size().pow(2) <= 3 * len);
        }
    }
}
