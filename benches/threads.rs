//! Two threads against one, beside what the machine gives two separate processes.

use std::thread;

use crate::race::{backtrail, race};
use crate::table::{Target, report};

pub fn run() {
    scaling("counting 18 queens", "queens 18 --count", 1.8);
    scaling("sweeping closed 7x8 tours", "knight 7x8 --closed --count", 1.7);
    scaling("listing 15 queens in order", "queens 15 --format columns -o /dev/null", 1.5);
    scaling("listing 12! in order", "permute a b c d e f g h i j k l -o /dev/null", 1.5);
}

fn scaling(work: &str, arguments: &str, factor: f64) {
    compare(work, factor, |threads| backtrail(&format!("{arguments} -j {threads}")));
}

/// `on` runs the work on so many threads.
pub fn compare(work: &str, factor: f64, on: impl Fn(u32) -> String + Sync) {
    let side_by_side = || {
        thread::scope(|scope| {
            scope.spawn(|| on(1));
            on(1)
        })
    };
    let [one, two, both] = race(7, [&|| on(1), &|| on(2), &side_by_side]);
    let work = format!("One thread / two: {work} (two processes: {:.2})", 2.0 * one / both);
    report(&work, one, two, Target::AtLeast(factor));
}
