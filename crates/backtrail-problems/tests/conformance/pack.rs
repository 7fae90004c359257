use backtrail::{Problem, Watch};
use backtrail_problems::Format;
use backtrail_problems::pack::{self, Flips, Packing, Puzzle, Symmetries};

use crate::harness::{conforms, prints_alike};

const DOMINOES: &str = "board\n####\n####\n####\n####\npiece domino 8\n##";
const HOLE: &str = "board\n###\n###\n###\npiece hole\n#\npiece domino 4\n##";

fn read(text: &str) -> (Puzzle, Symmetries) {
    let puzzle = Puzzle::new(text.parse().unwrap(), Flips::Flat).unwrap();
    let symmetries = Symmetries::of(&puzzle, &Watch::never()).unwrap();
    (puzzle, symmetries)
}

#[test]
fn packings_conform() {
    for (text, all, distinct) in [(DOMINOES, 36, 9), (HOLE, 18, 3), ("board\n#\npiece I\n##", 0, 0)]
    {
        let (puzzle, symmetries) = read(text);
        assert_eq!(conforms(&Packing::new(&puzzle)), all);
        assert_eq!(conforms(&Packing::distinct(&puzzle, &symmetries)), distinct);
        assert_eq!(conforms(&Packing::counting_distinct(&puzzle, &symmetries).unwrap()), distinct);
    }
}

#[test]
fn packings_are_printed_alike() {
    let (puzzle, symmetries) = read(DOMINOES);
    prints_alike(
        &Packing::distinct(&puzzle, &symmetries),
        &|state: &Packing, out: &mut Vec<u8>| {
            pack::write(Format::Text, &puzzle, &state.solution(), out);
        },
    );
}
