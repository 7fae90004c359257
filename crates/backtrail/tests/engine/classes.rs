//! Counts by class.

use backtrail::{Checkpoint, Classes, Classified, Count, Problem, Search, Shard, merge};

use crate::{Uniform, failure, uniform};

/// The class is the sum of the choices, and the kernel takes the last level.
impl Classified for Uniform {
    fn class(&self) -> usize {
        self.path.iter().sum::<u64>() as usize
    }

    fn classify_subtree(&mut self, mut add: impl FnMut(usize, u64)) -> bool {
        let is_taken = self.path.len() + 1 == self.depth && self.path.last() == Some(&0);
        if is_taken {
            self.choices().for_each(|choice| add(self.class() + choice as usize, 1));
        }
        is_taken
    }
}

/// The strings of ten bits, by their number of ones.
fn binomials() -> Classes {
    [1, 10, 45, 120, 210, 252, 210, 120, 45, 10, 1]
        .map(Count::from)
        .into_iter()
        .enumerate()
        .collect()
}

#[test]
fn the_classes_are_the_same_on_any_number_of_threads() {
    assert_eq!(Search::new(uniform(2, 10)).count_by_class().answer().unwrap(), binomials());
    for threads in 1..=3 {
        let outcome = Search::new(uniform(2, 10)).threads(threads).slice_nodes(7).count_by_class();
        assert_eq!(outcome.stats().solutions, 1024);
        assert_eq!(outcome.answer().unwrap(), binomials());
    }
}

#[test]
fn resumed_shards_merge_to_the_whole_of_each_class() {
    let folder = tempfile::tempdir().unwrap();
    let files = [1, 2, 3].map(|number| folder.path().join(number.to_string()));
    for (file, number) in files.iter().zip(1..) {
        let search = || {
            let shard: Shard = format!("{number}/3").parse().unwrap();
            Search::new(uniform(2, 10)).shard(shard).checkpoint(Checkpoint::new(file, "bits", ""))
        };
        let runs =
            (1..).find(|_| search().threads(2).max_nodes(300).count_by_class().is_complete());
        assert!(runs > Some(1));
        assert!(failure(search().count()).contains("its mode is \"count by class\""));
    }
    let merged = merge(&files).unwrap();
    assert_eq!((merged.classes(), merged.count()), (Some(&binomials()), Some(&1024.into())));
}

/// Two children, each of which has more solutions than a word can add to.
struct Huge(bool);

impl Problem for Huge {
    type Choice = u8;
    type Choices = std::ops::Range<u8>;
    type Solution = ();

    fn choices(&self) -> Self::Choices {
        0..2
    }

    fn make(&mut self, _: u8) {
        self.0 = true;
    }

    fn undo(&mut self, _: u8) {
        self.0 = false;
    }

    fn is_solution(&self) -> bool {
        false
    }

    fn solution(&self) {}
}

impl Classified for Huge {
    fn class(&self) -> usize {
        unreachable!("the kernel has every solution")
    }

    fn classify_subtree(&mut self, mut add: impl FnMut(usize, u64)) -> bool {
        if self.0 {
            add(3, u64::MAX);
            add(3, u64::MAX);
        }
        self.0
    }
}

#[test]
fn a_class_never_overflows() {
    let classes = Search::new(Huge(false)).count_by_class().answer().unwrap();
    assert_eq!(classes, Classes::from([(3, Count::from(u64::MAX) * 4.into())]));
}
