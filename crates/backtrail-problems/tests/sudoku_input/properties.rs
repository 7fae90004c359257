//! What holds for any puzzle and any mistake.

use backtrail_problems::sudoku::Alphabet;

use super::*;

fn shapes() -> impl Iterator<Item = Shape> {
    (2..13).flat_map(|rows| (2..13).filter_map(move |columns| Shape::new(rows, columns).ok()))
}

fn mutate(text: &str, symbols: &[u8], rng: &mut Rng) -> Vec<u8> {
    let mut bytes = text.as_bytes().to_vec();
    let (at, symbol) = (rng.usize(..bytes.len()), *rng.choice(symbols).unwrap());
    match rng.u8(..3) {
        0 => _ = bytes.remove(at),
        1 => bytes.insert(at, symbol),
        _ => bytes[at] = symbol,
    }
    bytes
}

#[test]
fn whatever_is_written_reads_back() {
    let mut rng = Rng::with_seed(1);
    let numbers = format!("10{}", " 0".repeat(99));
    let decimal = drain(Reader::new(numbers.as_bytes())).remove(0).unwrap().alphabet;
    let named = ["0123456789ABCDEFGHIJKLMNO", "abcdefghijklmnopqrstuvwxy"];
    let named = named.map(|symbols| symbols.parse::<Alphabet>().ok());
    for shape in shapes() {
        for share in [0.0, 0.05, 0.3, 0.6, 0.95, 1.0] {
            for given in [None, named[0], named[1]] {
                let puzzle = random_puzzle(shape, share, &mut rng);
                let alphabet =
                    given.unwrap_or(if rng.bool() { decimal } else { Alphabet::default() });
                let (mut line, mut grid) = (Vec::new(), Vec::new());
                puzzle.write_line(alphabet, &mut line);
                puzzle.write_grid(alphabet, &mut grid);
                let line = String::from_utf8(line).unwrap();
                let record =
                    format!(r#"{{"puzzle":"{line}","solution":"{line}","status":"unique"}}"#);
                let grid = String::from_utf8(grid).unwrap();
                for text in [format!("[{record}]"), record, line, grid] {
                    let mut reader = Reader::new(text.as_bytes());
                    // Only borders can show unusual boxes.
                    if Shape::for_side(shape.side()) != Ok(shape) && !text.contains('|') {
                        reader = reader.shape(shape);
                    }
                    if let Some(alphabet) = given {
                        reader = reader.alphabet(alphabet);
                    }
                    let found: Vec<_> =
                        drain(reader).into_iter().map(|found| found.map(|it| it.puzzle)).collect();
                    assert_eq!(found, [Ok(puzzle.clone())], "{text}");
                }
            }
        }
    }
}

#[test]
fn one_wrong_character_never_silently_loses_or_adds_a_puzzle() {
    let mut rng = Rng::with_seed(2);
    // A solution whose key is misspelt, or that gains a blank or its own line, is a puzzle.
    for layout in layouts().iter().filter(|it| !it.contains(SOLUTION) && !it.contains("solution")) {
        for _ in 0..600 {
            let text = mutate(&layout.repeat(3), b"07.aZ ,|-\n\"[]\xff", &mut rng);
            let outcomes = drain(Reader::new(&text[..]));
            let is_noticed = outcomes.iter().any(Result::is_err);
            assert!(is_noticed || outcomes.len() == 3, "{}", text.escape_ascii());
        }
    }
}

/// A byte at a time, no line takes the fast path, so this also compares the two paths.
#[test]
fn it_does_not_matter_where_reads_end() {
    struct Trickle<'a>(&'a [u8]);
    impl Read for Trickle<'_> {
        fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
            self.0.read(&mut buffer[..1])
        }
    }
    let mut rng = Rng::with_seed(3);
    let mut parts = layouts();
    for tail in ["", ",SOLUTION", " ED=7.1/1.2", "\tSOLUTION\t24", ":125"] {
        for label in ["", "", "7,", "0000183b305c ", "123456789012\t"] {
            let line = format!("{label}{PUZZLE}{}", tail.replace("SOLUTION", SOLUTION));
            parts.extend([format!("{line}\n").repeat(3), format!("{line}\r\n").repeat(3)]);
        }
    }
    let any_byte: Vec<_> = (0..=255).chain(*b"[]{}\"\":,#\r\n\n.0").collect();
    for _ in 0..3000 {
        let text: String = (0..3).map(|_| rng.choice(&parts).unwrap().as_str()).collect();
        let text = mutate(&text, &any_byte, &mut rng);
        let whole = drain(Reader::new(&text[..]));
        assert_eq!(whole, drain(Reader::new(Trickle(&text))), "{}", text.escape_ascii());
    }
}

#[test]
fn no_jumble_of_cells_and_punctuation_panics() {
    let mut rng = Rng::with_seed(4);
    let parts = "1|2|0|.|....|1234|12| |\t|,|,,,,|\n|\n|\n|[|]|{|}|\"|:|#|----|+|A|é|\u{feff}";
    let parts: Vec<_> = parts.split('|').chain(["|", "| "]).collect();
    for _ in 0..3000 {
        read((0..200).map(|_| *rng.choice(&parts).unwrap()).collect::<String>());
    }
}
