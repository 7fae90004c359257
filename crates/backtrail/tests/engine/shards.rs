use backtrail::{Checkpoint, Search, Shard, merge};

use crate::uniform;

fn shard(number: u64, of: u64) -> Shard {
    Shard::new(number, of).unwrap()
}

#[test]
fn shards_are_even_and_repeat_little() {
    let whole = Search::new(uniform(5, 9)).count().stats().nodes;
    let stats = (1..=7)
        .map(|number| Search::new(uniform(5, 9)).shard(shard(number, 7)).count().stats().clone());
    let (nodes, solutions): (Vec<_>, Vec<_>) =
        stats.map(|stats| (stats.nodes, stats.solutions)).unzip();
    assert_eq!(solutions.into_iter().sum::<backtrail::Count>(), 5u64.pow(9));
    assert!(nodes.iter().all(|&nodes| nodes < whole / 6), "{nodes:?}");
}

#[test]
fn there_may_be_more_shards_than_nodes() {
    let shards = (1..=50).map(|number| Search::new(uniform(2, 2)).shard(shard(number, 50)));
    let mut found: Vec<_> = shards.flat_map(|search| search.solutions()).collect();
    found.sort();
    assert_eq!(found, [[0, 0], [0, 1], [1, 0], [1, 1]]);
}

#[test]
fn a_level_too_wide_to_walk_can_be_cut() {
    let first =
        Search::new(uniform(u64::MAX, 3)).shard(shard(2, 3)).first().answer().unwrap().unwrap();
    assert!(first[0] < 3 && first[1..] == [0, 0]);
}

#[test]
fn only_possible_shards_parse() {
    for text in ["0/4", "5/4", "1/0", "3", "-1/4", "1/2/3", ""] {
        assert!(text.parse::<Shard>().is_err(), "{text}");
    }
}

#[test]
fn merging_names_every_shard_that_is_wrong() {
    let folder = tempfile::tempdir().unwrap();
    let run = |name: &str, input, shard, nodes| {
        let file = folder.path().join(name);
        let search = Search::new(uniform(3, 4)).shard(shard).max_nodes(nodes);
        let _ = search.checkpoint(Checkpoint::new(&file, "uniform", input)).count();
        file
    };
    let files = [
        run("a", "3x4", shard(1, 9), 999),
        run("b", "3x4", shard(1, 9), 999),
        run("c", "3x4", shard(3, 9), 5),
        run("d", "other", shard(4, 9), 999),
        run("e", "3x4", shard(5, 8), 999),
        run("f", "3x4", shard(8, 9), 999),
    ];
    let message = merge(files).unwrap_err().to_string();
    let folder = format!("{}{}", folder.path().display(), std::path::MAIN_SEPARATOR);
    assert_eq!(
        message.replace(&folder, "").lines().collect::<Vec<_>>(),
        [
            "shard 1/9 is repeated: a and b",
            "shard 3/9 is unfinished: c; run its command again",
            r#"d is of another search than a: its input is "other", not "3x4""#,
            "e is of another search than a: it is shard 5/8, not one of 9",
            "missing, of 9 shards: 2, 4-7, 9",
        ]
    );
}
