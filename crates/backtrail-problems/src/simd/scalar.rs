//! Vectors in plain Rust: the portable fallback, and the meaning of each operation.

use super::shorts::{Part, Shorts};
use super::vector::{Isa, LANES, Vector, by_register, each_register, operators};

#[derive(Clone, Copy)]
pub(super) struct Scalar;

#[derive(Clone, Copy)]
pub(super) struct Words([u64; LANES]);

#[derive(Clone, Copy)]
pub(super) struct Register(Part);

impl Isa for Scalar {
    type Vector = Words;
    type Shorts = Register;

    #[inline]
    fn enable<T>(self, work: impl FnOnce() -> T) -> T {
        work()
    }

    #[inline(always)]
    fn splat(self, word: u64) -> Words {
        Words([word; LANES])
    }

    #[inline(always)]
    fn shorts(self, value: u16) -> Register {
        Register([value; 8])
    }

    #[inline(always)]
    fn gather(self, part: impl Fn(usize) -> Part) -> Register {
        Register(part(0))
    }
}

operators!(Words, u64::bitand, u64::bitor, u64::bitxor);

impl Vector for Words {
    by_register! {
        shift_left(own; bits) => own << bits;
        shift_right(own; bits) => own >> bits;
        without_lowest(own) => own & own.wrapping_sub(1);
        or_unless(own, other, reject) => own | if reject == 0 { other } else { 0 };
        min_unless(own, other, reject) => own.min(if reject == 0 { other } else { u64::MAX });
        plus(own, other) => own.wrapping_add(other);
        add_ones(own, bits) => own + u64::from(bits.count_ones());
    }

    #[inline(always)]
    fn compress(self, reject: Self, out: &mut [u64; LANES]) -> usize {
        let mut kept = 0;
        each_register!(lane, LANES, {
            // Writing every lane spares a branch that could not be predicted.
            out[kept] = self.0[lane];
            kept += usize::from(reject.0[lane] == 0);
        });
        kept
    }
}

operators!(Register, u16::bitand, u16::bitor, u16::bitxor);
operators!(Register, Add::add = u16::wrapping_add, Sub::sub = u16::wrapping_sub);

impl Shorts for Register {
    const LANES: usize = 8;

    #[inline(always)]
    fn part(self, _: usize) -> Part {
        self.0
    }

    by_register! {
        min(own, other) => own.min(other);
        max(own, other) => own.max(other);
        shift_left(own; bits) => own << bits;
        where_zero(own, test) => if test == 0 { own } else { 0 };
        unless_zero(own, test) => if test == 0 { 0 } else { own };
    }

    #[inline(always)]
    fn interleave(self, other: Self) -> [Self; 2] {
        let (a, b) = (self.0, other.0);
        [
            Self([a[0], b[0], a[1], b[1], a[2], b[2], a[3], b[3]]),
            Self([a[4], b[4], a[5], b[5], a[6], b[6], a[7], b[7]]),
        ]
    }
}
