//! Damaged checkpoints, queens boards and pictures. The other readers are fuzzed beside their tests.

use std::fs;

use backtrail::{Checkpoint, Output, Search, Shard, merge};
use backtrail_problems::maze::{self, Grid};
use backtrail_problems::queens::{Board, Order, Queens};
use fastrand::Rng;

use crate::harness::scratch;

const NUMBERS: [&str; 9] = [
    "0",
    "1",
    "2",
    "7",
    "64",
    "4294967296",
    "18446744073709551614",
    "18446744073709551615",
    "null",
];

fn damaged(bytes: &[u8], random: &mut Rng) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    for _ in 0..random.usize(1..4) {
        let [at, from] = [(); 2].map(|()| random.usize(..bytes.len()));
        let byte = if random.bool() { bytes[from] } else { random.u8(..) };
        bytes.splice(at..=at, vec![byte; random.usize(..3)]);
    }
    bytes
}

/// The checksum is made to fit, or nothing would get past it.
#[test]
fn a_checkpoint_with_any_numbers_is_resumed_or_refused() {
    let (folder, mut random) = (scratch(), Rng::with_seed(1));
    let (file, output) = (folder.path().join("saved"), folder.path().join("output"));
    let queens = Queens::new(&Board::new(7).unwrap(), Order::Rows).unwrap();
    let run = |mode: u64, nodes| {
        let search = Search::new(queens.clone()).threads(2).slice_nodes(9).max_nodes(nodes);
        let search = search
            .shard(Shard::new(1, 1 + mode % 2).unwrap())
            .checkpoint(Checkpoint::new(&file, "q", ""));
        match mode / 2 {
            0 => search.count().answer().is_ok(),
            1 => search.first().answer().is_ok(),
            _ => search
                .write(|_: &Queens, out: &mut Vec<u8>| out.push(b'x'), Output::file(&output))
                .answer()
                .is_ok(),
        }
    };
    let mut resumed = 0;
    for case in 0..900 {
        run(case % 6, random.u64(1..40));
        let saved = fs::read_to_string(&file).unwrap();
        let mut body = saved.split_once('\n').unwrap().1.to_owned();
        let starts: Vec<_> = body.match_indices([':', '[', ',']).map(|(at, _)| at + 1).collect();
        let start = starts[random.usize(..starts.len())];
        let digits = body[start..].bytes().take_while(u8::is_ascii_digit).count();
        body.replace_range(
            start..start + digits,
            if digits > 0 { NUMBERS[random.usize(..9)] } else { "" },
        );
        let checksum = crc32fast::hash(body.as_bytes());
        fs::write(&file, format!("backtrail checkpoint 1 crc32 {checksum:08x}\n{body}")).unwrap();
        resumed += usize::from(merge([&file]).is_ok() | run(case % 6, 2000));
        fs::remove_file(&file).unwrap();
    }
    assert!((100..900).contains(&resumed));
}

#[test]
fn a_damaged_board_or_picture_is_read_or_refused() {
    let mut random = Rng::with_seed(2);
    let boards = (0..20_000).filter(|_| {
        let text = damaged(b"A board\n. Q . .\nx . . .\n. . . x\n. . Q .\n", &mut random);
        String::from_utf8_lossy(&text).parse::<Board>().is_ok()
    });
    assert!((1..20_000).contains(&boards.count()));

    let maze = Grid::from_text("S..#\n.#.#\n...E", None).unwrap().with_ends(None, None).unwrap();
    let (route, mut png) = (maze::shortest(&maze, &backtrail::Watch::never()), Vec::new());
    maze::write(backtrail_problems::Format::Png, &maze, &route.unwrap().unwrap(), &mut png)
        .unwrap();
    assert!(
        (0..1000).filter(|_| Grid::from_png(&damaged(&png, &mut random)).is_err()).count() > 500
    );
}
