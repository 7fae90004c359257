//! Counts by a key.

use std::fmt::Debug;
use std::ops::Range;

use backtrail::{Checkpoint, Count, Problem, Search, Shard, Tally, TallyKey, merge};
use serde::{Deserialize, Serialize};

use crate::{Uniform, failure, uniform};

fn ones(tree: &Uniform) -> usize {
    tree.path.iter().sum::<u64>() as usize
}

/// The strings of ten bits, by their number of ones.
fn binomials() -> Tally {
    (0..).zip([1, 10, 45, 120, 210, 252, 210, 120, 45, 10, 1].map(Count::from)).collect()
}

#[test]
fn a_tally_is_the_same_on_any_number_of_threads() {
    assert_eq!(Search::new(uniform(2, 10)).tally(ones).answer().unwrap(), binomials());
    for threads in 1..=3 {
        let outcome = Search::new(uniform(2, 10)).threads(threads).slice_nodes(7).tally(ones);
        assert_eq!(outcome.stats().solutions, 1024);
        assert_eq!(outcome.answer().unwrap(), binomials());
    }
}

/// Tallies in three shards that are each resumed, and gives the keys of the merged table.
fn merged_keys<K: TallyKey + Debug + Send>(key: fn(&Uniform) -> K) -> Vec<String> {
    let mut expected = Tally::new();
    let add = |tree: &Uniform| *expected.entry(key(tree)).or_default() += Count::from(1);
    Search::new(uniform(2, 10)).visit(add).answer().unwrap();

    let folder = tempfile::tempdir().unwrap();
    let files = [1, 2, 3].map(|number| folder.path().join(number.to_string()));
    for (file, number) in files.iter().zip(1..) {
        let search = || {
            let shard = Shard::new(number, 3).unwrap();
            Search::new(uniform(2, 10)).shard(shard).checkpoint(Checkpoint::new(file, "bits", ""))
        };
        assert!(
            (1..).find(|_| search().threads(2).max_nodes(500).tally(key).is_complete()) > Some(1)
        );
        assert!(failure(search().count()).contains("its mode is \"tally\""));
    }
    let merged = merge(&files).unwrap();
    assert_eq!((merged.tally().unwrap(), merged.count()), (expected, Some(&1024.into())));
    merged.table().unwrap().1.into_iter().map(|(key, _)| key).collect()
}

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
enum Parity {
    Even,
    Odd { ones: u8 },
}

#[test]
fn keys_of_every_kind_are_resumed_merged_and_sorted_by_value() {
    let texts = |keys: Range<i128>| Vec::from_iter(keys.map(|key| key.to_string()));
    assert_eq!(merged_keys(|tree| ones(tree) as i8 - 12), texts(-12..-1));
    assert_eq!(
        merged_keys(|tree| i128::MIN + ones(tree) as i128),
        texts(i128::MIN..i128::MIN + 11)
    );
    assert_eq!(
        merged_keys(|tree| tree.path.iter().fold(0, |sum, bit| 2 * sum + bit)),
        texts(0..1024)
    );
    assert_eq!(merged_keys(|tree| format!("\"é{}", ones(tree)))[9..], [r#""\"é9""#, r#""\"é10""#]);
    assert_eq!(merged_keys(|tree| (ones(tree) > 8, ones(tree)))[9..], ["[true,9]", "[true,10]"]);
    let parity = |tree: &Uniform| match ones(tree) as u8 {
        ones if ones % 2 == 1 => Parity::Odd { ones },
        _ => Parity::Even,
    };
    assert_eq!(merged_keys(parity).len(), 6);
}

#[test]
fn a_checkpoint_of_another_key_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let search = |name| {
        let checkpoint = Checkpoint::new(folder.path().join("file"), "bits", "").tally_by(name);
        Search::new(uniform(2, 4)).checkpoint(checkpoint)
    };
    search("ones").tally(ones).answer().unwrap();
    assert!(failure(search("zeros").tally(ones)).contains("its mode is \"tally by ones\""));
    assert!(failure(search("ones").tally(|_| true)).contains("of another type"));
}

#[test]
fn a_limit_and_a_key_that_json_would_change_are_refused() {
    assert!(failure(Search::new(uniform(2, 4)).limit(3).tally(ones)).contains("no limit"));
    let search = Search::new(uniform(2, 4)).threads(2);
    assert!(failure(search.tally(|_| Some(None::<u8>))).contains("does not read back"));
}

/// The numbers from -3 to 3 without 0, where a number and its negative are copies of one thing.
struct Signed(i8);

impl Problem for Signed {
    type Choice = i8;
    type Choices = Vec<i8>;
    type Solution = i8;

    fn choices(&self) -> Vec<i8> {
        if self.0 == 0 { vec![-3, -2, -1, 1, 2, 3] } else { Vec::new() }
    }

    fn make(&mut self, number: i8) {
        self.0 = number;
    }

    fn undo(&mut self, _: i8) {
        self.0 = 0;
    }

    fn is_solution(&self) -> bool {
        self.0 != 0
    }

    fn solution(&self) -> i8 {
        self.0
    }

    fn copies(&self) -> u64 {
        2
    }
}

#[test]
fn each_row_is_divided_by_the_copies() {
    let is_odd = |number: &Signed| number.0 % 2 != 0;
    let expected = Tally::from([(false, 1.into()), (true, 2.into())]);
    assert_eq!(Search::new(Signed(0)).tally(is_odd).answer().unwrap(), expected);
    assert!(failure(Search::new(Signed(0)).tally(|number| number.0 > 0)).contains("no multiple"));

    let folder = tempfile::tempdir().unwrap();
    let files = [1, 2].map(|number| {
        let file = folder.path().join(number.to_string());
        let search = Search::new(Signed(0)).shard(Shard::new(number, 2).unwrap());
        search.checkpoint(Checkpoint::new(&file, "signed", "")).tally(is_odd).answer().unwrap();
        file
    });
    assert_eq!(merge(files).unwrap().tally().unwrap(), expected);
}
