use backtrail::{Count, Objective, Problem, Watch, check, check_objective};

#[derive(Clone, Copy, PartialEq)]
enum Fault {
    None,
    Reorders,
    ForgetsTheSum,
    Miscounts,
    BoundsTooHigh,
}

/// Orderings of 1 to 4, with a running sum.
#[derive(Clone)]
struct Orderings {
    unused: Vec<u32>,
    used: Vec<u32>,
    sum: u32,
    fault: Fault,
}

fn with(fault: Fault) -> Orderings {
    Orderings { unused: vec![1, 2, 3, 4], used: Vec::new(), sum: 0, fault }
}

impl Problem for Orderings {
    type Choice = u32;
    type Choices = Vec<u32>;
    type Solution = Vec<u32>;

    fn choices(&self) -> Vec<u32> {
        self.unused.clone()
    }
    fn make(&mut self, item: u32) {
        self.unused.retain(|&other| other != item);
        self.used.push(item);
        self.sum += item;
    }
    fn undo(&mut self, item: u32) {
        self.used.pop();
        self.unused.push(item);
        if self.fault != Fault::Reorders {
            self.unused.sort_unstable();
        }
        if self.fault != Fault::ForgetsTheSum || item != 2 {
            self.sum -= item;
        }
    }
    fn is_solution(&self) -> bool {
        self.sum == 10
    }
    fn solution(&self) -> Vec<u32> {
        self.used.clone()
    }
    fn count_subtree(&mut self, _: &Watch<'_>) -> Option<Count> {
        (self.unused.len() == 2).then(|| Count::from(2 + u64::from(self.fault == Fault::Miscounts)))
    }
}

impl Objective for Orderings {
    type Cost = u32;

    fn cost(&self) -> u32 {
        self.used[0]
    }
    fn bound(&self) -> Option<u32> {
        self.used
            .first()
            .map(|first| first + u32::from(self.fault == Fault::BoundsTooHigh && *first == 3))
    }
}

#[test]
fn a_sound_problem_passes() {
    assert_eq!(check_objective(with(Fault::None)), Ok(()));
    assert_eq!(check(crate::uniform(3, 100_000)), Ok(()));
    assert_eq!(check(crate::uniform(u64::MAX, 3)), Ok(()));
}

#[test]
fn an_undo_that_reorders_is_named() {
    assert_eq!(
        check(with(Fault::Reorders)).unwrap_err().to_string(),
        "after choices [1, 2]: `undo(3)` does not restore the state: the order of the choices is \
         [4, 3], and should be [3, 4]"
    );
}

#[test]
fn damage_that_shows_only_further_down_is_traced_to_its_undo() {
    let message = check(with(Fault::ForgetsTheSum)).unwrap_err().to_string();
    assert!(message.starts_with("after choices [1]: `undo(2)` does not restore"), "{message}");
}

#[test]
fn a_wrong_kernel_or_bound_is_named() {
    let message = check(with(Fault::Miscounts)).unwrap_err().to_string();
    assert_eq!(message, "after choices [1, 2]: `count_subtree` gives 3, but the walk finds 2");
    let message = check_objective(with(Fault::BoundsTooHigh)).unwrap_err().to_string();
    assert!(message.contains("`bound` is worse than the cost of [3, 1, 2, 4]"), "{message}");
}
