use std::array;

use super::*;

/// Checks every operation against the same on single words.
struct CheckOperations;

impl Kernel for CheckOperations {
    type Output = ();

    fn run<I: Isa>(self, isa: I) {
        let mut rng = fastrand::Rng::with_seed(1);
        let lanes = |lane: &dyn Fn(usize) -> u64| Line(array::from_fn(lane));
        for keep in 0..1u32 << LANES {
            let [a, b] = [(); 2].map(|()| array::from_fn(|_| rng.u64(..)));
            let (x, y) = (isa.load(&Line(a)), isa.load(&Line(b)));
            let bits = keep % 64;
            assert_eq!(isa.splat(a[0]).to_line(), lanes(&|_| a[0]));
            assert_eq!((x & y).to_line(), lanes(&|i| a[i] & b[i]));
            assert_eq!((x | y).to_line(), lanes(&|i| a[i] | b[i]));
            assert_eq!((x ^ y).to_line(), lanes(&|i| a[i] ^ b[i]));
            assert_eq!(x.shift_left(bits).to_line(), lanes(&|i| a[i] << bits));
            assert_eq!(x.shift_right(bits).to_line(), lanes(&|i| a[i] >> bits));
            assert_eq!(x.without_lowest().to_line(), lanes(&|i| a[i] & a[i].wrapping_sub(1)));
            assert_eq!(x.plus(y).to_line(), lanes(&|i| a[i].wrapping_add(b[i])));
            let sums = x.shift_right(1).add_ones(y).to_line();
            assert_eq!(sums, lanes(&|i| a[i] / 2 + u64::from(b[i].count_ones())));
            let mut sums = isa.splat(a[0]);
            let carries = sums.add_with_carry(x, y);
            assert_eq!(sums.to_line(), lanes(&|i| a[0] ^ a[i] ^ b[i]));
            assert_eq!(carries.to_line(), lanes(&|i| a[0] & (a[i] | b[i]) | a[i] & b[i]));

            let reject = lanes(&|i| u64::from(!keep >> i & 1) << (b[i] % 64));
            let (low, other) = (x.shift_right(32), y.shift_right(32));
            let offered = |i: usize| if keep >> i & 1 == 1 { b[i] } else { u64::MAX };
            let least = low.min_unless(other, isa.load(&reject));
            assert_eq!(least.to_line(), lanes(&|i| a[i].min(offered(i)) >> 32));
            assert_eq!(Some(u64::from(low.least())), a.iter().min().map(|least| least >> 32));
            let joined = x.or_unless(y, isa.load(&reject)).to_line();
            assert_eq!(joined, lanes(&|i| a[i] | (b[i] * u64::from(keep >> i & 1))));
            let few = x & y & x.shift_left(1);
            assert_eq!(few.union(), few.to_line().0.iter().fold(0, |all, lane| all | lane));
            let selected = (0..64).rev().filter(|bit| b[0] >> bit & 1 == 1);
            let packed = selected.fold(0, |packed, bit| packed << 1 | a[0] >> bit & 1);
            assert_eq!(isa.extract(a[0], b[0]), packed);

            let expected: Vec<_> =
                (0..LANES).filter(|i| keep >> i & 1 == 1).map(|i| a[i]).collect();
            let mut out = [0; LANES];
            let kept = x.compress(isa.load(&reject), &mut out);
            assert_eq!(out[..kept], expected);
        }
    }
}

#[test]
fn vectors_behave_as_their_lanes_do() {
    Simd::available().for_each(|simd| simd.run(CheckOperations));
}

#[test]
fn a_cap_selects_its_own_level_in_any_letter_case() {
    for simd in Simd::available() {
        assert_eq!(Simd::at_most(simd.name()), Ok(simd));
        assert_eq!(Simd::at_most(&simd.name().to_uppercase()), Ok(simd));
    }
}

#[test]
fn the_highest_cap_gives_the_best_that_the_cpu_has() {
    assert_eq!(Simd::at_most("avx512"), Ok(Simd::best()));
}

#[test]
fn an_unknown_cap_is_an_error_that_lists_the_known() {
    assert_eq!(
        Simd::at_most("sse2").unwrap_err().to_string(),
        r#"BACKTRAIL_SIMD is "sse2", expected scalar, avx2, avx512 or neon"#
    );
}

struct CheckShorts;

impl Kernel for CheckShorts {
    type Output = ();

    fn run<I: Isa>(self, isa: I) {
        let mut rng = fastrand::Rng::with_seed(2);
        let check = |vector: I::Shorts, lane: &dyn Fn(usize) -> u16| {
            let expected = array::from_fn(|i| if i < I::Shorts::LANES { lane(i) } else { 0 });
            assert_eq!(vector.to_array(), expected);
        };
        for bits in (0..16).cycle().take(64) {
            let a: [u16; MOST_SHORTS] = array::from_fn(|_| rng.u16(..));
            let b: [u16; MOST_SHORTS] = array::from_fn(|_| rng.u16(..1 << 15) * rng.u16(..2));
            let [x, y] = [a, b].map(|lanes| isa.gather(|part| lanes.as_chunks().0[part]));
            check(isa.shorts(a[0]), &|_| a[0]);
            check((x & y) ^ (x | y), &|i| a[i] ^ b[i]);
            check(x + y, &|i| a[i].wrapping_add(b[i]));
            check(x - y, &|i| a[i].wrapping_sub(b[i]));
            check(x.without(y), &|i| a[i] & !b[i]);
            check(x.min(y), &|i| a[i].min(b[i]));
            check(x.max(y), &|i| a[i].max(b[i]));
            check(x.shift_left(bits), &|i| a[i] << bits);
            check(x.where_zero(y), &|i| if b[i] == 0 { a[i] } else { 0 });
            check(x.unless_zero(y), &|i| if b[i] == 0 { 0 } else { a[i] });
            for (half, vector) in x.interleave(y).into_iter().enumerate() {
                check(vector, &|i| [a, b][i % 2][i / 8 * 8 + 4 * half + i % 8 / 2]);
            }
        }
    }
}

#[test]
fn every_instruction_set_agrees_with_single_shorts() {
    Simd::available().for_each(|simd| simd.run(CheckShorts));
}
