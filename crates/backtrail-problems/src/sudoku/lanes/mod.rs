//! The 9 × 9 kernel: dozens of depth-first searches at once, one in each lane of a vector.
//!
//! A search's current grid waits either to be swept or to be split by a guess. There are twice as
//! many searches as lanes, so one of the two queues can always fill a vector. What happens to a
//! grid depends on that grid alone, so every instruction set walks the same tree.

mod grid;
mod pick;
mod pool;
mod sweep;

pub(super) use grid::Grid;
pub(super) use pool::{Jobs, Lanes};

/// A loop over `0..9` that is sure to be unrolled, so that every index in it is a constant.
macro_rules! nine_times {
    (|$index:ident| $body:block) => {
        nine_times!($index, $body, 0 1 2 3 4 5 6 7 8)
    };
    ($index:ident, $body:block, $($number:literal)*) => {
        $({
            let $index: usize = $number;
            $body
        })*
    };
}

use nine_times;
