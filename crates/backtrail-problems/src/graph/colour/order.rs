//! Orders of the vertices for counting. The *frontier* is the vertices so far that have a later
//! neighbour, and a count's work grows exponentially with its size.

use std::collections::BinaryHeap;

use super::adjacency::{Adjacency, places};

/// The narrowest of a few orders.
pub(super) fn narrow(graph: &Adjacency) -> Vec<u32> {
    let mut order = Vec::new();
    for vertices in graph.components(vec![true; graph.len()]) {
        let component = graph.induced(&vertices);
        let from = |start| component.breadth_first(start, &mut vec![true; vertices.len()]);
        let farthest = |start| from(start)[vertices.len() - 1];
        let start = farthest(farthest(0));
        let candidates = [
            component.vertices().collect(),
            from(start),
            most_neighbours_first(&component, &[start], 1),
            most_neighbours_first(&component, &[start], -1),
        ];
        // In a grid, these are the other corners.
        let ends = component.by_degree().into_iter().rev().filter(|&end| end != start).take(3);
        let candidates =
            candidates.into_iter().chain(ends.map(|end| between(&component, start, end)));
        let best = candidates.min_by_key(|order| cost(&component, order));
        order.extend(best.into_iter().flatten().map(|vertex| vertices[vertex as usize]));
    }
    order
}

/// By how much nearer a vertex is to `start` than to `end`. Along a side of a grid, that is row by row.
fn between(graph: &Adjacency, start: u32, end: u32) -> Vec<u32> {
    let [near, far] = [start, end].map(|from| {
        let mut distances = vec![i64::MAX; graph.len()];
        for vertex in graph.breadth_first(from, &mut vec![true; graph.len()]) {
            let nearest = graph.of(vertex).iter().map(|&it| distances[it as usize]).min();
            distances[vertex as usize] = nearest.filter(|_| vertex != from).map_or(0, |it| it + 1);
        }
        distances
    });
    let mut order: Vec<u32> = graph.vertices().collect();
    order.sort_by_key(|&it| (near[it as usize] - far[it as usize], near[it as usize]));
    order
}

/// Maximum cardinality search. A tie goes to the vertex reached last if `recency` is 1, and first if -1.
pub(super) fn most_neighbours_first(graph: &Adjacency, starts: &[u32], recency: i64) -> Vec<u32> {
    let (mut order, mut is_placed) = (Vec::new(), vec![false; graph.len()]);
    let mut queue: BinaryHeap<_> = starts.iter().map(|&start| (u32::MAX, 0, start)).collect();
    let mut placed_neighbours = vec![0; graph.len()];
    while let Some((_, _, vertex)) = queue.pop() {
        if std::mem::replace(&mut is_placed[vertex as usize], true) {
            continue;
        }
        order.push(vertex);
        for &next in graph.of(vertex).iter().filter(|&&it| !is_placed[it as usize]) {
            placed_neighbours[next as usize] += 1;
            queue.push((placed_neighbours[next as usize], recency * order.len() as i64, next));
        }
    }
    order
}

/// For each vertex, the last place in `order` of itself and its neighbours.
fn last_places(graph: &Adjacency, order: &[u32]) -> Vec<u32> {
    let places = places(order);
    let last = |vertex| {
        let around = graph.of(vertex).iter().map(|&it| places[it as usize]);
        around.fold(places[vertex as usize], u32::max)
    };
    graph.vertices().map(last).collect()
}

/// The weight of the heaviest frontier, and then that of all. An edge within a frontier leaves it
/// fewer colourings, and takes a third of a vertex off its weight.
fn cost(graph: &Adjacency, order: &[u32]) -> (i64, i64) {
    let (places, last) = (places(order), last_places(graph, order));
    let mut changes = vec![(0, 0); order.len()];
    for (vertex, (&enters, &leaves)) in places.iter().zip(&last).enumerate() {
        changes[enters as usize].0 += 1;
        changes[leaves as usize].0 -= 1;
        for &other in graph.of(vertex as u32).iter().filter(|&&it| places[it as usize] < enters) {
            changes[enters as usize].1 += 1;
            changes[leaves.min(last[other as usize]) as usize].1 -= 1;
        }
    }
    let (mut vertices, mut edges, mut heaviest, mut total) = (0, 0, 0, 0);
    for change in changes {
        (vertices, edges) = (vertices + change.0, edges + change.1);
        let weight: i64 = 3 * vertices - i64::min(edges, vertices);
        (heaviest, total) = (heaviest.max(weight), total + weight);
    }
    (heaviest, total)
}

/// The frontier after each number of vertices, unless one has more than `widest`.
pub(super) fn frontiers(
    graph: &Adjacency,
    order: &[u32],
    widest: usize,
) -> Option<Vec<Box<[u32]>>> {
    let last = last_places(graph, order);
    let (mut all, mut frontier) = (vec![Box::default()], Vec::new());
    for (&vertex, place) in order.iter().zip(0..) {
        frontier.push(vertex);
        frontier.retain(|&it| last[it as usize] > place);
        if frontier.len() > widest {
            return None;
        }
        all.push(frontier[..].into());
    }
    Some(all)
}
