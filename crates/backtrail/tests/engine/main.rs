//! What the engine promises beyond the right answers, which the conformance suite checks.

mod bounds;
mod checker;
mod checkpoints;
mod contract;
mod forecasts;
mod limits;
mod samples;
mod shards;
mod sharing;
mod strategies;
mod tallies;
mod visits;

use backtrail::Problem;

/// A tree with `width` children at every node above `depth`. Its leaves are the solutions.
#[derive(Clone)]
struct Uniform {
    width: u64,
    depth: usize,
    path: Vec<u64>,
    on_make: fn(&[u64]),
}

fn uniform(width: u64, depth: usize) -> Uniform {
    Uniform { width, depth, path: Vec::new(), on_make: |_| {} }
}

fn endless() -> Uniform {
    uniform(10, 30)
}

impl Problem for Uniform {
    type Choice = u64;
    type Choices = std::ops::Range<u64>;
    type Solution = Vec<u64>;

    fn choices(&self) -> Self::Choices {
        0..if self.is_solution() { 0 } else { self.width }
    }

    fn make(&mut self, choice: u64) {
        self.path.push(choice);
        (self.on_make)(&self.path);
    }

    fn undo(&mut self, _: u64) {
        self.path.pop();
    }

    fn is_solution(&self) -> bool {
        self.path.len() == self.depth
    }

    fn solution(&self) -> Vec<u64> {
        self.path.clone()
    }
}

fn print_path(tree: &Uniform, out: &mut Vec<u8>) {
    out.extend(format!("{:?}\n", tree.path).bytes());
}

/// The message of a search that failed.
fn failure<T: std::fmt::Debug>(outcome: backtrail::Outcome<T>) -> String {
    match outcome.answer() {
        Err(backtrail::Stop::Failed(error)) => error.to_string(),
        other => panic!("expected a failure, got {other:?}"),
    }
}
