//! `kill -9` at random moments. `BACKTRAIL_KILLS` sets how many must land on running processes.

use std::os::unix::process::ExitStatusExt;
use std::time::{Duration, Instant};
use std::{env, thread};

use fastrand::Rng;

use crate::graph::complete;
use crate::harness::{Folder, assert_same_text, wait_until};

const SEARCHES: [&str; 9] = [
    "queens 15 --count",
    "queens 12",
    "permute a b c d e f g h i --format json",
    "queens 16 --count --fix c5",
    "queens 12 --by columns --format json",
    "subsets a b c d e f g h i j k l m n o p q r s",
    "queens 15 --count --distinct",
    "graph cycles k11 --count --by-length",
    "graph paths k11 --from 0 --to 1 --format csv",
];

const KILLS_PER_RUN: usize = 3;
const SIGKILL: i32 = 9;

fn folder() -> Folder {
    let folder = Folder::new();
    folder.write("k11", complete(11));
    folder
}

/// A search, with what it writes and how long it takes when left alone.
struct Reference {
    line: &'static str,
    output: String,
    time: Duration,
}

impl Reference {
    fn of(line: &'static str) -> Self {
        let (folder, started) = (folder(), Instant::now());
        folder.run(&format!("{line} -o out")).prints("");
        Self { line, time: started.elapsed(), output: folder.read("out") }
    }

    fn with_checkpoint(&self, random: &mut Rng) -> String {
        let (every, threads) = (random.u32(1..=5), random.u32(1..=4));
        format!("{} -o out --checkpoint state --checkpoint-every {every}ms -j {threads}", self.line)
    }

    /// Starts or resumes the search and kills it. Returns false if it had ended by then.
    fn kill(&self, folder: &Folder, random: &mut Rng) -> bool {
        let nodes = folder.saved_nodes("state");
        let mut running = folder.start(&self.with_checkpoint(random));
        // Most kills follow some saved progress. The rest may hit the start-up.
        if random.u8(..4) > 0 {
            wait_until(|| {
                folder.saved_nodes("state") > nodes || running.child.try_wait().unwrap().is_some()
            });
        }
        thread::sleep(self.time.mul_f64(random.f64() / KILLS_PER_RUN as f64));
        running.child.kill().unwrap();
        let has_landed = running.child.wait().unwrap().signal() == Some(SIGKILL);
        if !has_landed {
            running.finish().prints("");
        }
        has_landed
    }
}

#[test]
fn killed_searches_resume_to_the_exact_answer() {
    let wanted = env::var("BACKTRAIL_KILLS").map_or(18, |kills| kills.parse().unwrap());
    let (references, mut random) = (SEARCHES.map(Reference::of), Rng::with_seed(9));
    let (mut kills, mut part_way) = (0, 0);
    for (run, reference) in references.iter().cycle().enumerate() {
        if kills >= wanted && run >= references.len() {
            break;
        }
        let folder = folder();
        for _ in 0..KILLS_PER_RUN {
            if reference.kill(&folder, &mut random) {
                kills += 1;
                let has_begun = folder.saved_nodes("state") > 0;
                part_way += u32::from(has_begun && folder.state("state")["tasks"][0].is_object());
            }
        }
        folder.run(&reference.with_checkpoint(&mut random)).prints("");
        assert_same_text(&folder.read("out"), &reference.output, reference.line);
    }
    println!("{kills} kills landed, of which {part_way} left a part-way checkpoint");
    assert!(part_way > 0, "no kill left anything to resume");
}
