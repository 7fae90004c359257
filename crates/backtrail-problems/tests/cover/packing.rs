//! Packing puzzles with published counts, and how solutions are shown.

use backtrail::{Search, Tone, Watch};
use backtrail_problems::Format;
use backtrail_problems::pack::{self, Flips, Packing, Puzzle, Symmetries};

const PENTOMINOES: &str = include_str!("../../../../examples/pack/pentominoes.txt");
const SOMA: &str = include_str!("../../../../examples/pack/soma.txt");

fn puzzle(text: &str) -> Puzzle {
    Puzzle::new(text.parse().unwrap(), Flips::Flat).unwrap()
}

fn board(rows: usize, columns: usize) -> String {
    format!("board\n{}", format!("{}\n", "#".repeat(columns)).repeat(rows))
}

fn count(mut packing: Packing) -> String {
    packing.sweep(1 << 28, 1, &Watch::never());
    Search::new(packing).count().answer().unwrap().to_string()
}

fn count_distinct(puzzle: &Puzzle) -> String {
    let symmetries = Symmetries::of(puzzle, &Watch::never()).unwrap();
    count(Packing::counting_distinct(puzzle, &symmetries).unwrap())
}

#[test]
fn pentominoes_have_their_published_counts() {
    let pieces = &PENTOMINOES[PENTOMINOES.find("piece").unwrap()..];
    let ring = board(3, 8) + &"###..###\n".repeat(2) + &"########\n".repeat(3);
    for (board, distinct) in [(board(3, 20), "2"), (ring, "65")] {
        assert_eq!(count_distinct(&puzzle(&(board + pieces))), distinct);
    }
}

#[test]
fn the_mirror_of_the_soma_cube_swaps_two_pieces() {
    let soma = puzzle(SOMA);
    assert_eq!(count_distinct(&soma), "240");
    let symmetries = Symmetries::of(&soma, &Watch::never()).unwrap();
    assert_eq!(Search::new(Packing::distinct(&soma, &symmetries)).solutions().count(), 240);
}

#[test]
fn dominoes_are_counted_without_listing_them() {
    let dominoes = |rows, columns| puzzle(&(board(rows, columns) + "piece domino 50\n##"));
    assert_eq!(count(Packing::new(&dominoes(2, 50))), "20365011074");
    assert_eq!(count(Packing::new(&dominoes(10, 10))), "258584046368");
    assert_eq!(count_distinct(&puzzle(&(board(8, 8) + "piece domino 32\n##"))), "1629189");
}

#[test]
fn plain_obstacles_are_named() {
    for (text, why) in [
        ("board\n##\npiece I\n###", "the pieces have 3 cells, and the board only 2"),
        ("board\n###?\npiece I\n##", "only 2 cells, and the board has 3 to fill"),
        ("board\n###\npiece L\n##\n#.", "piece \"L\" fits nowhere"),
        ("board\n#?.#\npiece I\n##", "no piece can cover the cell 0,3"),
    ] {
        assert!(puzzle(text).obstacle().unwrap().contains(why), "{text}");
    }
}

#[test]
fn each_format_tells_copies_apart() {
    let puzzle = puzzle("board\n####.? | ......\npiece =I 2\n##");
    let solution = Search::new(Packing::new(&puzzle)).first().answer().unwrap().unwrap();
    let written = |format| {
        let mut out = Vec::new();
        pack::write(format, &puzzle, &solution, &mut out);
        String::from_utf8(out).unwrap()
    };
    assert!(written(Format::Text).starts_with("=I:1 =I:1 =I:2 =I:2 .    ?    | .    ."));
    assert_eq!(written(Format::Csv), "\"'=I:1\",\"'=I:1\",\"'=I:2\",\"'=I:2\",\n");
    assert_eq!(
        written(Format::Json),
        r#"[{"piece":"=I","cells":[[0,0,0],[0,0,1]]},{"piece":"=I","cells":[[0,0,2],[0,0,3]]}]"#
    );
    let picture = pack::picture(&puzzle, &solution).unwrap();
    assert_eq!(picture.tones()[..4], [0, 0, 12, 12].map(Tone::Piece));
}
