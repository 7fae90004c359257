//! Counting queens against the fastest other programs, as whole processes on one thread.

use std::path::PathBuf;
use std::process::Command;

use backtrail_problems::Simd;

use crate::race::{BACKTRAIL, backtrail, command, output_of, peak_megabytes, race};
use crate::table::{Target, report, skip};

#[derive(clap::Args)]
#[group(skip)]
pub struct Peers {
    /// A half-board joiner that takes the size and a number of key bits
    #[arg(long, value_name = "BINARY")]
    queens_join: Option<PathBuf>,
    /// Kluev's counter, built for size 17
    #[arg(long, value_name = "BINARY")]
    kluev_17: Option<PathBuf>,
    /// Kluev's counter, built for size 18
    #[arg(long, value_name = "BINARY")]
    kluev_18: Option<PathBuf>,
}

pub fn race_peers(peers: &Peers) {
    for (n, kluev) in [(17, &peers.kluev_17), (18, &peers.kluev_18)] {
        let ours = || backtrail(&format!("queens {n} --count -j 1"));
        let over_kluev = match (n, Simd::default().name()) {
            (18, "avx512") => 10.0,
            (18, "avx2") => 6.0,
            _ => 3.0,
        };
        let rivals = [
            ("Half-board joiner", &peers.queens_join, format!("{n} 8"), 1.5),
            ("Kluev", kluev, "1".to_owned(), over_kluev),
        ];
        for (name, binary, arguments, factor) in rivals {
            let work = format!("{name} / ours: counting {n} queens");
            let Some(binary) = binary else {
                skip(&work, "a binary");
                continue;
            };
            let [theirs, ours] = race(3, [&|| count_from(command(binary, &arguments)), &ours]);
            report(&work, theirs, ours, Target::Beats(factor));
        }
    }
    let small = nanoseconds_per_solution(20);
    for n in [24, 27] {
        let work = format!("Estimated ns per solution: {n} queens / 20 queens");
        report(&work, nanoseconds_per_solution(n), small, Target::AtMost(0.8));
    }
}

fn nanoseconds_per_solution(n: usize) -> f64 {
    let estimate = backtrail(&format!("queens {n} --count --estimate -j 1 --format json"));
    let estimate: serde_json::Value = serde_json::from_str(&estimate).expect("an estimate in JSON");
    let likely = |figure: &str| estimate[figure]["likely"].as_f64().expect("a number");
    1e9 * likely("seconds") / likely("solutions")
}

/// The count, which a peer prints alone or after `Result:`.
fn count_from(mut peer: Command) -> String {
    let output = output_of(&mut peer);
    let rest = output.split_once("Result:").map_or(output.as_str(), |(_, rest)| rest);
    rest.split_whitespace().next().unwrap_or_default().to_owned()
}

pub fn measure_memory() {
    let peak = peak_megabytes(&mut command(BACKTRAIL, "queens 20 --count"));
    report("Peak MB / allowance: counting 20 queens, all cores", peak, 256.0, Target::AtMost(1.0));
}
