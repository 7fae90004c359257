//! The simple paths between two cells of a grid, as a graph that is as small and narrow as is easy.
//!
//! Only the blocks, or biconnected components, that lie between the two cells can hold a path. Their
//! corridors shrink to single edges. The blocks are decided in turn, each in the best of a few orders.

use std::collections::HashMap;

use super::{Ends, Graph, PathCounting, TooLargeToCount};

const UNSEEN: u32 = u32::MAX;

/// The search that counts the simple paths from `start` to `goal`. Cells are numbered in reading
/// order, and each has at most four `neighbours`.
pub(crate) fn simple_paths<N: Iterator<Item = usize>>(
    [rows, columns]: [usize; 2],
    [start, goal]: [usize; 2],
    neighbours: impl Fn(usize) -> N,
) -> Result<PathCounting, TooLargeToCount> {
    let blocks = blocks_between(rows * columns, start, goal, &neighbours);
    if start == goal || blocks[goal] == UNSEEN {
        return Ok(PathCounting::trivial(start == goal));
    }
    let useful = |cell| neighbours(cell).filter(|&next| blocks[next] != UNSEEN);
    let is_junction = |cell| cell == start || cell == goal || useful(cell).count() > 2;
    let mut cells: Vec<usize> =
        (0..blocks.len()).filter(|&cell| blocks[cell] != UNSEEN && is_junction(cell)).collect();
    TooLargeToCount::check(1, cells.len())?;

    let corridor_end = |mut from, mut cell| {
        while !is_junction(cell) {
            (from, cell) = (cell, useful(cell).find(|&next| next != from).expect("a way on"));
        }
        cell
    };
    let junctions = |cell| useful(cell).map(|next| corridor_end(cell, next)).collect();
    let links: Links = cells.iter().map(|&cell| (cell, junctions(cell))).collect();

    let distances = distances_from(start, &links);
    cells.sort_by_key(|&cell| blocks[cell]);
    for block in cells.chunk_by_mut(|&a, &b| blocks[a] == blocks[b]) {
        let keys: [&dyn Fn(usize) -> usize; 3] =
            [&|_| 0, &|cell| cell % columns, &|cell| distances[&cell]];
        let orders = keys.map(|key| {
            let mut order = block.to_vec();
            order.sort_by_cached_key(|&cell| key(cell));
            order
        });
        block.copy_from_slice(
            orders.iter().min_by_key(|order| width(order, &links)).expect("orders"),
        );
    }

    let numbers: HashMap<usize, u32> = cells.iter().copied().zip(0..).collect();
    let later = |cell: &usize| {
        let mut later: Vec<u32> = links[cell].iter().map(|next| numbers[next]).collect();
        later.retain(|&number| number > numbers[cell]);
        later.sort_unstable();
        later
    };
    let ends = Ends::Fixed([numbers[&start], numbers[&goal]]);
    PathCounting::new(&Graph { later: cells.iter().map(later).collect(), ends, visits_all: false })
}

/// The junctions at the far ends of each junction's corridors.
type Links = HashMap<usize, Vec<usize>>;

/// For each cell that is on some path, a number that rises from block to block. A cell where two
/// blocks meet belongs to the earlier, and the start to one of its own.
fn blocks_between<N: Iterator<Item = usize>>(
    cells: usize,
    start: usize,
    goal: usize,
    neighbours: impl Fn(usize) -> N,
) -> Vec<u32> {
    // Tarjan's search: `low` is the earliest cell that an edge from a cell's subtree reaches.
    let mut ranks = vec![UNSEEN; cells];
    let (mut parents, mut low) = (vec![0], vec![0]);
    let mut cell_stack = vec![start as u32];
    ranks[start] = 0;
    while let Some(cell) = cell_stack.last().map(|&cell| cell as usize) {
        let rank = ranks[cell] as usize;
        if let Some(next) = neighbours(cell).find(|&next| ranks[next] == UNSEEN) {
            ranks[next] = parents.len() as u32;
            parents.push(rank as u32);
            low.push(ranks[next]);
            cell_stack.push(next as u32);
        } else {
            low[rank] = neighbours(cell).map(|next| ranks[next]).fold(low[rank], u32::min);
            let parent = parents[rank] as usize;
            low[parent] = low[parent].min(low[rank]);
            cell_stack.pop();
        }
    }

    let mut blocks = low;
    for rank in 1..blocks.len() {
        let parent = parents[rank];
        blocks[rank] = if blocks[rank] >= parent { rank as u32 } else { blocks[parent as usize] };
    }
    let mut is_between = vec![false; blocks.len()];
    let mut rank = ranks[goal];
    while rank != UNSEEN {
        is_between[blocks[rank as usize] as usize] = true;
        rank = if rank == 0 { UNSEEN } else { parents[rank as usize] };
    }
    for rank in ranks.iter_mut().filter(|rank| **rank != UNSEEN) {
        let block = blocks[*rank as usize];
        *rank = if is_between[block as usize] { block } else { UNSEEN };
    }
    ranks
}

fn distances_from(start: usize, links: &Links) -> HashMap<usize, usize> {
    let (mut distances, mut layer) = (HashMap::from([(start, 0)]), vec![start]);
    for distance in 1.. {
        let mut next: Vec<usize> = layer.iter().flat_map(|cell| &links[cell]).copied().collect();
        next.retain(|&cell| {
            !distances.contains_key(&cell) && distances.insert(cell, distance).is_none()
        });
        if next.is_empty() {
            break;
        }
        layer = next;
    }
    distances
}

/// The most cells on the frontier at once, if a block is decided in this order.
fn width(order: &[usize], links: &Links) -> isize {
    let places: HashMap<usize, usize> = order.iter().copied().zip(0..).collect();
    let mut changes = vec![0; order.len()];
    for (place, cell) in order.iter().enumerate() {
        let arrival =
            links[cell].iter().filter_map(|next| places.get(next)).fold(place, |a, &b| a.min(b));
        changes[arrival] += 1;
        changes[place] -= 1;
    }
    changes.iter().fold((0, 0), |(now, most), change| (now + change, most.max(now + change))).1
}
