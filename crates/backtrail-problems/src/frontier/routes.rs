//! The simple paths between two cells of a grid, as a graph that is as small and narrow as is easy.
//!
//! Only the blocks, or biconnected components, that lie between the two cells can hold a path. Their
//! corridors shrink to single edges. The blocks are decided in turn, each in the best of a few orders.

use backtrail::Watch;
use foldhash::HashMap;

use super::{Ends, Graph, PathCounting, check_size};
use crate::Error;
use crate::poll::{Poller, poll};

const UNSEEN: u32 = u32::MAX;
const STEPS_PER_POLL: usize = 1 << 16;

/// The search that counts the simple paths from `start` to `goal`, or `None` if told to stop. Cells
/// are numbered in reading order, and each has at most four `neighbours`.
pub(crate) fn simple_paths<N: Iterator<Item = usize>>(
    [rows, columns]: [usize; 2],
    [start, goal]: [usize; 2],
    neighbours: impl Fn(usize) -> N,
    watch: &Watch<'_>,
) -> Option<Result<PathCounting, Error>> {
    let mut poller = Poller::start(watch, STEPS_PER_POLL)?;
    let blocks = blocks_between(rows * columns, start, goal, &neighbours, &mut poller)?;
    if start == goal || blocks[goal] == UNSEEN {
        return Some(Ok(PathCounting::trivial(start == goal)));
    }
    let useful = |cell| neighbours(cell).filter(|&next| blocks[next] != UNSEEN);
    let is_junction = |cell| cell == start || cell == goal || useful(cell).count() > 2;
    let mut cells = Vec::new();
    for (cell, &block) in blocks.iter().enumerate() {
        poller.spend(1)?;
        if block != UNSEEN && is_junction(cell) {
            cells.push(cell);
        }
    }
    if let Err(error) = check_size(1, cells.len()) {
        return Some(Err(error));
    }

    let mut corridor_end = |mut from, mut cell| {
        while !is_junction(cell) {
            poller.spend(1)?;
            (from, cell) = (cell, useful(cell).find(|&next| next != from).expect("a way on"));
        }
        poller.spend(1).map(|()| cell)
    };
    let mut links = Links::default();
    for &cell in &cells {
        let ends = useful(cell).map(|next| corridor_end(cell, next));
        links.insert(cell, ends.collect::<Option<_>>()?);
    }

    let distances = distances_from(start, &links);
    cells.sort_by_key(|&cell| blocks[cell]);
    for block in cells.chunk_by_mut(|&a, &b| blocks[a] == blocks[b]) {
        let keys: [&dyn Fn(usize) -> usize; 3] =
            [&|_| 0, &|cell| cell % columns, &|cell| distances[&cell]];
        let mut orders = Vec::new();
        for key in keys {
            poll(watch)?;
            let mut order = block.to_vec();
            order.sort_by_cached_key(|&cell| key(cell));
            orders.push((width(&order, &links), order));
        }
        let (_, narrowest) = orders.iter().min_by_key(|(width, _)| width).expect("three orders");
        block.copy_from_slice(narrowest);
    }

    let numbers: HashMap<usize, u32> = cells.iter().copied().zip(0..).collect();
    let later = |cell: &usize| {
        let mut later: Vec<u32> = links[cell].iter().map(|next| numbers[next]).collect();
        later.retain(|&number| number > numbers[cell]);
        later.sort_unstable();
        later
    };
    let ends = Ends::Fixed([numbers[&start], numbers[&goal]]);
    let graph = Graph { later: cells.iter().map(later).collect(), ends, visits_all: false };
    poll(watch).map(|()| PathCounting::new(&graph))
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
    poller: &mut Poller<'_>,
) -> Option<Vec<u32>> {
    // Tarjan's search: `low` is the earliest cell that an edge from a cell's subtree reaches.
    let mut ranks = vec![UNSEEN; cells];
    let (mut parents, mut low) = (vec![0], vec![0]);
    let mut cell_stack = vec![start as u32];
    ranks[start] = 0;
    while let Some(cell) = cell_stack.last().map(|&cell| cell as usize) {
        poller.spend(1)?;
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
        poller.spend(1)?;
        let parent = parents[rank];
        blocks[rank] = if blocks[rank] >= parent { rank as u32 } else { blocks[parent as usize] };
    }
    let mut is_between = vec![false; blocks.len()];
    let mut rank = ranks[goal];
    while rank != UNSEEN {
        poller.spend(1)?;
        is_between[blocks[rank as usize] as usize] = true;
        rank = if rank == 0 { UNSEEN } else { parents[rank as usize] };
    }
    for rank in ranks.iter_mut().filter(|rank| **rank != UNSEEN) {
        poller.spend(1)?;
        let block = blocks[*rank as usize];
        *rank = if is_between[block as usize] { block } else { UNSEEN };
    }
    Some(ranks)
}

fn distances_from(start: usize, links: &Links) -> HashMap<usize, usize> {
    let (mut distances, mut layer) = (HashMap::from_iter([(start, 0)]), vec![start]);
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
