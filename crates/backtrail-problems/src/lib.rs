//! The classic backtracking problems, each a plain [`backtrail::Problem`] with its tuning next door.

pub mod arrangements;
pub mod queens;
pub mod sudoku;

mod frontier;
mod simd;
mod square;

pub use frontier::{PathCounting, TooWideError};
pub use simd::{Simd, UnknownSimdError};
pub use square::{Square, SquareError};
/// TEMP
pub fn temp_knight(w: usize, l: usize, closed: bool) -> PathCounting {
    let later = (0..w * l)
        .map(|v| {
            [(1, -2), (1, 2), (2, -1), (2, 1)]
                .into_iter()
                .filter_map(|(a, b): (usize, isize)| {
                    let c = (v % w).checked_add_signed(b)?;
                    (c < w && v / w + a < l).then_some(((v / w + a) * w + c) as u32)
                })
                .collect()
        })
        .collect();
    let ends = if closed {
        frontier::Ends::None
    } else {
        frontier::Ends::Free(
            (0..w * l)
                .map(|v| {
                    let c = (v / w + v % w) % 2;
                    if w * l % 2 == 0 {
                        1 << c
                    } else if c == 0 {
                        3
                    } else {
                        0
                    }
                })
                .collect(),
        )
    };
    PathCounting::new(&frontier::Graph { later, ends, visits_all: true }).unwrap()
}
/// TEMP
pub fn temp_grid(n: usize) -> PathCounting {
    let later = (0..n * n)
        .map(|v| {
            [(v % n + 1 < n).then_some(v as u32 + 1), (v / n + 1 < n).then_some((v + n) as u32)]
                .into_iter()
                .flatten()
                .collect()
        })
        .collect();
    PathCounting::new(&frontier::Graph {
        later,
        ends: frontier::Ends::Fixed([0, (n * n - 1) as u32]),
        visits_all: false,
    })
    .unwrap()
}
