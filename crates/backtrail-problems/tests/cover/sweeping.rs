//! Counts with few states, against published values.

use backtrail::{Count, Search, Watch};
use backtrail_problems::cover::{Covering, Instance};
use fastrand::Rng;

/// The search of an instance whose items and options are in a random order.
fn shuffled(mut items: Vec<String>, mut options: Vec<String>) -> Covering {
    let mut rng = Rng::with_seed(1);
    rng.shuffle(&mut items);
    rng.shuffle(&mut options);
    let text = format!("{}\n{}", items.join(" "), options.join("\n"));
    Covering::new(&Instance::from_dlx(&text).unwrap())
}

/// Square matrices of 0 and 1, with so many `ones` in each line, in the cells that are allowed.
fn matrices(size: usize, ones: usize, allows: fn(usize, usize) -> bool) -> Covering {
    let items = (0..size).flat_map(|line| [format!("{ones}|r{line}"), format!("{ones}|c{line}")]);
    let cells = (0..size * size).map(|cell| (cell / size, cell % size));
    let options = cells.filter(|&(r, c)| allows(r, c)).map(|(r, c)| format!("r{r} c{c}"));
    shuffled(items.collect(), options.collect())
}

fn dominoes(rows: usize, columns: usize) -> Covering {
    let cells = rows * columns;
    let across = (1..cells).filter(|cell| cell % columns > 0).map(|cell| (cell - 1, cell));
    let down = (columns..cells).map(|cell| (cell - columns, cell));
    let options = across.chain(down).map(|(a, b)| format!("{a} {b}"));
    shuffled((0..cells).map(|cell| cell.to_string()).collect(), options.collect())
}

fn swept(mut root: Covering) -> String {
    root.sweep(1 << 22, 1, &Watch::never()).expect("few states").to_string()
}

#[test]
fn shuffled_instances_are_swept_in_little_memory() {
    assert_eq!(swept(matrices(16, 1, |row, column| row != column)), "7697064251745");
    assert_eq!(swept(matrices(8, 2, |_, _| true)), "187530840");
    assert_eq!(swept(dominoes(12, 12)), "53060477521960000");
}

#[test]
fn a_strip_has_a_fibonacci_number_of_tilings_however_large() {
    let (mut shorter, mut tilings) = (Count::from(0), Count::from(1));
    for _ in 0..700 {
        (shorter, tilings) = (tilings.clone(), shorter + tilings);
    }
    assert_eq!(swept(dominoes(2, 700)), tilings.to_string());
}

#[test]
fn the_matchings_of_trees_are_swept_a_branch_at_a_time() {
    let binary = |vertex: usize| (vertex - 1) / 2;
    let spider = |vertex: usize| vertex.saturating_sub(150);
    let random = |vertex: usize| Rng::with_seed(vertex as u64).usize(..vertex);
    for parent in [binary, spider, random] {
        const VERTICES: usize = 511;
        // The matchings below each vertex: all of them, and those that leave it out.
        let mut below = vec![(Count::from(1), Count::from(1)); VERTICES];
        for vertex in (1..VERTICES).rev() {
            let ((all, free), (own, own_free)) =
                (below[parent(vertex)].clone(), below[vertex].clone());
            below[parent(vertex)] = (all * own.clone() + free.clone() * own_free, free * own);
        }
        let items = (0..VERTICES).map(|vertex| format!("0:1|{vertex}"));
        let edges = (1..VERTICES).map(|vertex| format!("{vertex} {}", parent(vertex)));
        assert_eq!(swept(shuffled(items.collect(), edges.collect())), below[0].0.to_string());
    }
}

#[test]
fn a_sweep_gives_up_without_memory_or_when_told_and_leaves_the_search_whole() {
    let mut root = dominoes(6, 6);
    assert_eq!(root.sweep(500, 1, &Watch::never()), None);
    assert_eq!(root.sweep(1 << 20, 1, &Watch::new(&|| true)), None);
    assert_eq!(Search::new(root).count().answer().unwrap(), 6728);
}

#[test]
fn a_swept_tree_is_counted_at_its_root_and_still_lists() {
    let mut root = dominoes(6, 6);
    assert_eq!(root.sweep(1 << 20, 1, &Watch::never()), Some(6728.into()));
    assert_eq!(Search::new(root.clone()).max_nodes(2).count().answer().unwrap(), 6728);
    assert_eq!(Search::new(root).solutions().count(), 6728);
}
