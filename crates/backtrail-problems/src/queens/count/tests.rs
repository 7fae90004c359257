use std::cell::Cell;

use fastrand::Rng;

use super::half::Lister;
use super::join::Joiner;
use super::kernel::Limits;
use super::list::Buffer;
use super::squares::{Shared, Squares};
use super::subsets::Subsets;
use super::*;
use crate::poll::Poller;
use crate::simd::{Isa, Kernel};

/// OEIS A000170, from n = 0.
const SOLUTIONS: [u64; 15] = [1, 1, 0, 0, 2, 10, 4, 40, 92, 352, 724, 2680, 14200, 73712, 365596];

/// OEIS A002562, after the one empty board.
const CLASSES: [u64; 15] = [1, 1, 0, 0, 1, 2, 1, 6, 12, 46, 92, 341, 1787, 9233, 45752];

/// Limits under which small boards are declined, overflow, get sorted, and poll at every step.
const TINY: Limits =
    Limits { rows: 4, fillings: 9, run_len: 1, unsorted_len: 0, steps_per_poll: 1 };

fn free(n: usize) -> Counting {
    Counting::from_masks(&vec![u64::MAX; n]).unwrap()
}

fn with_limits(mut problem: Counting, limits: Limits) -> Counting {
    problem.counter.limits = limits;
    problem
}

/// The tree in parts, with as many levels of them as a small board can take.
fn with_parts(problem: Counting, levels: usize) -> Counting {
    let mut problem = problem.in_parts();
    problem.position.part_levels = levels;
    problem
}

/// Adds the node itself, if it is a solution, to what `below` finds at each child.
fn sum_children(problem: &mut Counting, mut below: impl FnMut(&mut Counting) -> u64) -> u64 {
    let mut sum = u64::from(problem.is_solution());
    for choice in problem.choices() {
        if problem.is_valid(choice) {
            problem.make(choice);
            sum += below(problem);
            problem.undo(choice);
        }
    }
    sum
}

fn leaves(problem: &mut Counting) -> u64 {
    match problem.count_subtree(&Watch::never()) {
        Some(count) => count.to_u64().unwrap(),
        None => sum_children(problem, leaves),
    }
}

/// Walks the whole tree, and checks the kernel wherever it answers.
fn checked_leaves(problem: &mut Counting) -> u64 {
    let walked = sum_children(problem, checked_leaves);
    if let Some(count) = problem.count_subtree(&Watch::never()) {
        assert_eq!(count, walked, "{problem:?}");
    }
    walked
}

/// The textbook search, sharing nothing with the code under test.
fn brute_force(allowed: &[u64], queens: &mut Vec<usize>) -> u64 {
    let row = queens.len();
    let Some(columns) = allowed.get(row) else { return 1 };
    let mut count = 0;
    for column in (0..allowed.len()).filter(|column| columns >> column & 1 == 1) {
        if queens.iter().enumerate().all(|(r, &c)| c != column && c.abs_diff(column) != row - r) {
            queens.push(column);
            count += brute_force(allowed, queens);
            queens.pop();
        }
    }
    count
}

/// A board with some banned squares and some fixed queens.
fn random_masks(rng: &mut Rng, n: usize) -> Vec<u64> {
    let density = rng.usize(1..5);
    let mut row = |_| match rng.u8(..8) {
        0 => 1 << rng.usize(..n),
        _ => (0..density).fold(0, |mask, _| mask | rng.u64(..)),
    };
    (0..n).map(&mut row).collect()
}

/// Follows random valid choices until the kernel finds a solution below.
fn descend_to_kernel(problem: &Counting, rng: &mut Rng) -> Counting {
    let mut node = problem.clone();
    while node.count_subtree(&Watch::never()).is_none_or(|count| count == 0) {
        let skip = rng.usize(..node.choices().size_hint().0.max(1));
        match node.choices().nth(skip) {
            Some(choice) if node.is_valid(choice) => node.make(choice),
            _ => node = problem.clone(),
        }
    }
    node
}

#[test]
fn counts_are_the_published_ones() {
    for simd in Simd::available() {
        for (n, solutions) in SOLUTIONS.into_iter().enumerate() {
            assert_eq!(leaves(&mut free(n).with_simd(simd)), solutions, "{n} on {simd}");
        }
    }
}

#[test]
fn classes_are_the_published_ones() {
    for (n, classes) in CLASSES.into_iter().enumerate() {
        let mut problem = Counting::distinct(n).unwrap();
        assert_eq!(leaves(&mut problem), classes * problem.copies(), "{n}");
    }
}

#[test]
fn the_kernel_agrees_with_the_plain_walk_at_every_node() {
    for simd in Simd::available() {
        for (n, limits) in (0..=10).flat_map(|n| [(n, Limits::default()), (n, TINY)]) {
            let mut all = with_limits(free(n).with_simd(simd), limits);
            assert_eq!(checked_leaves(&mut all), SOLUTIONS[n]);
            let mut distinct = with_limits(Counting::distinct(n).unwrap().with_simd(simd), limits);
            assert_eq!(checked_leaves(&mut distinct), 8 * CLASSES[n]);
        }
    }
}

#[test]
fn masked_boards_agree_with_brute_force() {
    let mut rng = Rng::with_seed(1);
    for round in 0..135 {
        let allowed = random_masks(&mut rng, 1 + round % 9);
        let expected = brute_force(&allowed, &mut Vec::new());
        for simd in Simd::available() {
            let limits = if rng.bool() { TINY } else { Limits::default() };
            let mut problem =
                with_limits(Counting::from_masks(&allowed).unwrap().with_simd(simd), limits);
            assert_eq!(checked_leaves(&mut problem), expected, "{allowed:x?}");
        }
    }
}

#[test]
fn large_boards_with_most_queens_fixed_agree_with_brute_force() {
    let mut rng = Rng::with_seed(2);
    for n in [22, 30, 34, 48, 64] {
        // Odd columns and then even ones solve a board whose side is 0 or 4 modulo 6.
        let solution: Vec<_> = (1..n).step_by(2).chain((0..n).step_by(2)).collect();
        let mut allowed: Vec<u64> = solution.iter().map(|column| 1 << column).collect();
        let freed = rng.choose_multiple(0..n, 10);
        let columns = freed.iter().fold(0, |columns, &row| columns | allowed[row]);
        freed.iter().for_each(|&row| allowed[row] = columns);

        let expected = brute_force(&allowed, &mut Vec::new());
        assert!(expected > 0);
        assert_eq!(checked_leaves(&mut Counting::from_masks(&allowed).unwrap()), expected);
    }
}

#[test]
fn lists_of_many_blocks_join_as_their_parts_do() {
    let mut rng = Rng::with_seed(3);
    for (n, rows) in [(16, 8), (18, 9), (19, 9), (26, 9), (32, 9), (64, 9)] {
        let limits = |rows| Limits { rows, ..Limits::default() };
        let node = descend_to_kernel(&with_limits(free(n), limits(rows)), &mut rng);
        let expected = leaves(&mut with_limits(node.clone(), limits(7)));
        for simd in Simd::available() {
            assert_eq!(leaves(&mut node.clone().with_simd(simd)), expected, "{n} on {simd}");
        }
    }
}

#[test]
fn parts_add_up_to_the_published_counts() {
    for (simd, n) in Simd::available().flat_map(|simd| (1..=9).map(move |n| (simd, n))) {
        let all = with_parts(free(n).with_simd(simd), 3);
        assert_eq!(checked_leaves(&mut all.clone()), SOLUTIONS[n]);
        assert_eq!(leaves(&mut with_limits(all, TINY)), SOLUTIONS[n]);
        let mut distinct = with_parts(Counting::distinct(n).unwrap().with_simd(simd), 2);
        assert_eq!(checked_leaves(&mut distinct), 8 * CLASSES[n]);
    }
}

#[test]
fn parts_of_record_boards_agree_with_the_plain_walk() {
    let mut rng = Rng::with_seed(5);
    for n in [24, 27, 28] {
        let root = with_parts(free(n), 3);
        let limits = |rows| Limits { rows, ..Limits::default() };
        let mut node = descend_to_kernel(&with_limits(root, limits(8)), &mut rng);
        assert_eq!(leaves(&mut node), leaves(&mut with_limits(node, limits(0))), "{n}");
    }
}

/// Lists a half whose words are wide, and compares with backtracking.
struct CheckWideWords;

impl Kernel for CheckWideWords {
    type Output = ();

    fn run<I: Isa>(self, isa: I) {
        // Spread columns have the most diagonals. Banning squares keeps the list short.
        let (columns, edges, mut rng) = (0xaaa_9555, 1 | 1 << 27, Rng::with_seed(6));
        let mut allowed = [!columns; 28];
        allowed[..14].fill_with(|| (rng.u64(..) & (rng.u64(..) | rng.u64(..)) | edges) & columns);
        let mut position = Position::new(&allowed).unwrap();
        position.top_columns = Some(columns);
        let squares = Squares::new(&position).unwrap();
        assert!(squares.halves[0].is_wide);

        let (watch, mut out) = (Watch::never(), Buffer::default());
        let poller = &mut Poller::start(&watch, 1).unwrap();
        let list = Lister::default().list(isa, &squares.halves[0], &mut out, 1 << 20, poller);
        let expected = count_half(&allowed[..14], 0, 0, 0);
        assert!(expected > 0);
        assert_eq!(list.unwrap().len, expected);
    }
}

fn count_half(rows: &[u64], columns: u64, left: u64, right: u64) -> usize {
    let Some((row, rest)) = rows.split_first() else { return 1 };
    let below = |bit: u64| count_half(rest, columns | bit, (left | bit) << 1, (right | bit) >> 1);
    Bits(row & !(columns | left | right)).map(|column| below(1 << column)).sum()
}

#[test]
fn a_half_with_over_64_diagonals_is_listed_in_full() {
    Simd::available().for_each(|simd| simd.run(CheckWideWords));
}

/// Joins random lists, with every number of shared bits, and compares with trying each pair.
struct CheckJoin;

impl Kernel for CheckJoin {
    type Output = ();

    fn run<I: Isa>(self, isa: I) {
        let (mut rng, mut joiner, watch) = (Rng::with_seed(4), Joiner::default(), Watch::never());
        for bits in 0..=64 {
            let lens = [rng.usize(..300), [0, 1, 511, 512, 513, 1700][rng.usize(..6)]];
            let mut buffers = [Buffer::default(), Buffer::default()];
            for (buffer, len) in buffers.iter_mut().zip(lens) {
                buffer.words_mut(len).fill_with(|| rng.u64(..) & rng.u64(..));
            }
            let [a, b] = [0, 1].map(|i| buffers[i].list(0, lens[i]));

            let marks = if bits >= 2 && rng.bool() { 2 } else { 0 };
            let low = |bits| !u64::MAX.unbounded_shl(bits);
            let is_marked = |word| word & low(bits) > low(bits - marks);
            let pairs = a.words().iter().flat_map(|&a| b.words().iter().map(move |&b| (a, b)));
            let fitting = pairs.filter(|(a, b)| a & b & low(bits) == 0);
            let expected = fitting.map(|(a, b)| 1 + u64::from(is_marked(a) && is_marked(b))).sum();

            for limits in [Limits::default(), TINY] {
                let poller = &mut Poller::start(&watch, 1).unwrap();
                let count = joiner.count(isa, [a, b], Shared { bits, marks }, &limits, poller);
                assert_eq!(count, Some(expected), "{bits} bits, {marks} marks, {lens:?}");
            }
        }
    }
}

#[test]
fn the_join_counts_the_pairs_that_fit() {
    Simd::available().for_each(|simd| simd.run(CheckJoin));
}

#[test]
fn a_kernel_stopped_at_any_poll_leaves_the_state_intact() {
    let mut problem = with_limits(
        Counting::distinct(14).unwrap(),
        Limits { steps_per_poll: 1, ..Limits::default() },
    );
    // A half turn keeps this split, so the symmetric boards are searched too.
    problem.make(Choice(Step::Split(0b01_0101_0101_0101)));
    let (before, expected) = (format!("{problem:?}"), checked_leaves(&mut problem));
    for allowed_polls in 0.. {
        let polls = Cell::new(0);
        let is_due = || polls.replace(polls.get() + 1) == allowed_polls;
        let count = problem.count_subtree(&Watch::new(&is_due));
        assert_eq!(format!("{problem:?}"), before);
        assert_eq!(leaves(&mut problem), expected);
        assert_eq!(count.is_some(), polls.get() <= allowed_polls);
        if count.is_some() {
            return assert!(allowed_polls > 50);
        }
    }
}

#[test]
fn subsets_come_in_rising_order_and_can_be_skipped() {
    let (required, optional) = (0b00_0100_0010, 0b11_1011_0101);
    for size in 0..=10 {
        let is_wanted = |set: &u64| set & !optional == required && set.count_ones() == size;
        let expected: Vec<_> = (0..1 << 10).filter(is_wanted).collect();
        let sets = Subsets::new(required, optional, size);
        assert_eq!(sets.size_hint(), (expected.len(), Some(expected.len())));
        for step in 1..expected.len() + 2 {
            assert!(sets.clone().step_by(step).eq(expected.iter().copied().step_by(step)));
        }
    }
}

#[test]
#[cfg(target_pointer_width = "64")]
fn the_widest_root_reaches_its_last_choice_at_once() {
    let mut choices = free(64).choices();
    let len = choices.size_hint().0;
    assert_eq!(choices.nth(len - 1), Some(Choice(Step::Split(u64::MAX << 32))));
    assert_eq!(choices.next(), None);
}

#[test]
fn a_board_above_the_limit_is_refused() {
    let message = "cannot count on a board of 65 rows, the most is 64";
    assert_eq!(Counting::from_masks(&[1; 65]).unwrap_err().to_string(), message);
    assert!(Counting::distinct(usize::MAX).is_err());
}

/// Saved paths index this tree, so a change to it needs a new version.
#[test]
fn the_tree_is_that_of_version_1() {
    fn fingerprint(problem: &mut Counting) -> u64 {
        let mut hash = 0u32;
        for choice in problem.choices() {
            let mut below = 0;
            if problem.is_valid(choice) {
                problem.make(choice);
                below = 1 + fingerprint(problem);
                problem.undo(choice);
            }
            hash = (hash ^ below as u32).wrapping_mul(0x9e37_79b1).rotate_left(13).wrapping_add(1);
        }
        hash.into()
    }
    let masked = Counting::from_masks(&[0xff, 0xf7, 0x7f, 0x02, 0xff, 0x0f, 0xfd, 0xff]).unwrap();
    let trees = [free(8), free(9), Counting::distinct(5).unwrap(), masked];
    assert_eq!(Counting::VERSION, 1);
    assert_eq!([8, 9].map(|n| fingerprint(&mut free(n).in_parts())), [2621373641, 3720866708]);
    assert_eq!([23, 24, 26, 28].map(|n| free(n).in_parts().position.part_levels), [13, 15, 16, 18]);
    assert_eq!(
        trees.map(|mut tree| fingerprint(&mut tree)),
        [3071245078, 1682339338, 3491287226, 1865047585]
    );
}
