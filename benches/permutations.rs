//! Visiting and writing permutations, on one thread.

use std::hint::black_box;
use std::io::{self, BufWriter, Write};

use backtrail::{Output, Search};
use backtrail_problems::Format;
use backtrail_problems::arrangements::{Arrangement, ItemPrinter, Permutations};
use permutohedron::LexicalPermutation;

use crate::race::race;
use crate::table::{Target, report};

pub fn run() {
    visiting("handing each to `black_box`", |items| {
        black_box(items);
        0
    });
    visiting("the same, and counting in memory", |items| black_box(items).len() as u64);
    visiting("weighing all 12 items", |items| {
        u64::from(items.iter().zip(1..).map(|(&item, place)| u32::from(item) * place).sum::<u32>())
    });
    writing(b"");
    writing(b" ");
}

/// The orders differ, so `score` is summed over all permutations.
fn visiting(how: &str, score: impl Fn(&[u8]) -> u64) {
    let items = || (0..black_box(12)).collect::<Vec<u8>>();
    let ours = || {
        let mut sum = 0;
        let visited =
            Search::new(Permutations::new(items())).visit(|state| sum += score(state.current()));
        visited.answer().map(|_| sum).ok()
    };
    let theirs = || {
        let mut sum = 0;
        permutohedron::heap_recursive(&mut items(), |items| sum += score(items));
        Some(sum)
    };
    let [theirs, ours] = race(3, [&theirs, &ours]);
    report(&format!("permutohedron / ours: visiting 12!, {how}"), theirs, ours, Target::Beats(2.0));
}

/// An output that only measures what it is given.
struct Meter(usize);

impl Write for Meter {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0 += black_box(bytes).len();
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn writing(separator: &[u8]) {
    let letters = || black_box(b"abcdefghijk").to_vec();
    let ours = || {
        let items = letters().into_iter().map(|letter| char::from(letter).to_string());
        let (printer, mut out) = (
            ItemPrinter::new(Format::Text, &String::from_utf8_lossy(separator), items.collect()),
            Meter(0),
        );
        let written = Search::new(Permutations::new(0..letters().len()))
            .write(printer, Output::stream(&mut out));
        written.answer().map(|_| out.0).ok()
    };
    let theirs = || next_permutation_loop(letters(), separator.first().copied()).ok();
    let [theirs, ours] = race(7, [&theirs, &ours]);
    let spacing = if separator.is_empty() { "unspaced" } else { "spaced" };
    let work = format!("Next-permutation loop / ours: writing 11! {spacing} lines");
    report(&work, theirs, ours, Target::Beats(2.0));
}

fn next_permutation_loop(mut letters: Vec<u8>, separator: Option<u8>) -> io::Result<usize> {
    let mut out = BufWriter::with_capacity(1 << 16, Meter(0));
    let mut spaced = vec![separator.unwrap_or_default(); 2 * letters.len() - 1];
    loop {
        if separator.is_some() {
            spaced.iter_mut().step_by(2).zip(&letters).for_each(|(place, &letter)| *place = letter);
        }
        out.write_all(if separator.is_some() { &spaced } else { &letters })?;
        out.write_all(b"\n")?;
        if !letters.next_permutation() {
            return Ok(out.into_inner()?.0);
        }
    }
}
