//! What checkpoints and shards cost, and how good the forecast is.

use std::fs;

use crate::race::{BACKTRAIL, backtrail, command, output_of, race};
use crate::table::{Target, report};

const COUNT: &str = "queens 18 --count -j 1";
const SHARDS: usize = 64;

pub fn run() {
    checkpoints();
    shards();
    forecast(17);
    forecast(18);
}

fn checkpoints() {
    let folder = tempfile::tempdir().expect("a scratch folder");
    let file = folder.path().join("state");
    let saving = || {
        let mut run = command(BACKTRAIL, COUNT);
        let count = output_of(run.args(["--checkpoint-every", "1s", "--checkpoint"]).arg(&file));
        fs::remove_file(&file).expect("the checkpoint was saved");
        count
    };
    let [saving, plain] = race(15, [&saving, &|| backtrail(COUNT)]);
    report("Saving every second / never: 18 queens", saving, plain, Target::AtMost(1.02));
}

fn shards() {
    let (mut times, mut whole) = ([f64::INFINITY; SHARDS], f64::INFINITY);
    for _ in 0..5 {
        whole = whole.min(race(1, [&|| backtrail(COUNT)])[0]);
        for (number, time) in (1..).zip(&mut times) {
            let shard = || backtrail(&format!("{COUNT} --shard {number}/{SHARDS}"));
            *time = time.min(race(1, [&shard])[0]);
        }
    }
    let (total, largest) = (times.iter().sum(), times.into_iter().fold(0.0, f64::max));
    let mean = total / SHARDS as f64;
    report("Largest / mean of 64 shards: 18 queens", largest, mean, Target::AtMost(1.3));
    report("All 64 shards / unsplit: 18 queens", total, whole, Target::AtMost(1.1));
}

fn forecast(n: u32) {
    let count = format!("queens {n} --count -j 1");
    let estimate = backtrail(&format!("{count} --estimate --format json"));
    let estimate: serde_json::Value = serde_json::from_str(&estimate).expect("a JSON forecast");
    let likely = estimate["seconds"]["likely"].as_f64().expect("a time");
    let [actual] = race(1, [&|| backtrail(&count)]);
    report(&format!("Forecast / run: {n} queens"), likely, actual, Target::Near(1.5));
}
