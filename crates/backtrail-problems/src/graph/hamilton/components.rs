//! How a graph hangs together. The depth-first searches keep their own stacks.

use std::cmp::Reverse;

use crate::graph::Graph;

/// The `index`th neighbour of a vertex, whichever way the edge leads.
fn adjacent(graph: &Graph, vertex: u32, index: usize) -> Option<u32> {
    let into = if graph.is_directed() { graph.predecessors(vertex) } else { &[] };
    graph.neighbours(vertex).iter().chain(into).nth(index).copied()
}

/// What a search from vertex 0 learns of a graph without its directions.
pub(super) struct Blocks {
    /// The depth of each vertex in the search, if it was reached.
    pub depths: Vec<Option<u32>>,
    /// The vertices of each biconnected component. One that is in several is a cut vertex.
    pub blocks: Vec<Vec<u32>>,
}

impl Blocks {
    /// By Hopcroft and Tarjan's method. The graph must have a vertex.
    pub fn of(graph: &Graph) -> Self {
        let (mut depths, mut blocks) = (vec![None; graph.len()], Vec::new());
        depths[0] = Some(0);
        // Each vertex on the way down, its next neighbour, and the least depth that it has an edge
        // to from its subtree.
        let mut stack = vec![(0, 0, 0)];
        let mut unassigned = Vec::new();
        while let Some((vertex, index, low)) = stack.pop() {
            let depth = stack.len() as u32;
            if let Some(next) = adjacent(graph, vertex, index) {
                let seen_at = depths[next as usize];
                stack.push((vertex, index + 1, low.min(seen_at.unwrap_or(low))));
                if seen_at.is_none() {
                    depths[next as usize] = Some(depth + 1);
                    stack.push((next, 0, depth + 1));
                    unassigned.push(next);
                }
            } else if let Some((parent, _, parents_low)) = stack.last_mut() {
                *parents_low = low.min(*parents_low);
                if low + 1 >= depth {
                    let start = unassigned.iter().rposition(|&it| it == vertex).unwrap_or(0);
                    blocks.push(unassigned.drain(start..).chain([*parent]).collect());
                }
            }
        }
        Self { depths, blocks }
    }
}

/// The vertices of each strong component. No edge leads to an earlier one.
pub(super) fn strong_components(graph: &Graph) -> Vec<Vec<u32>> {
    let numbers = graph.strong_components();
    let mut vertices = Vec::from_iter(0..graph.len() as u32);
    vertices.sort_by_key(|&vertex| numbers[vertex as usize]);
    let components = vertices.chunk_by(|&a, &b| numbers[a as usize] == numbers[b as usize]);
    components.map(<[u32]>::to_vec).collect()
}

/// The fewest vertices of highest degree whose removal leaves at least `surplus` parts more than
/// their number, and how many parts it leaves. They are put back one by one, to count in one pass.
pub(super) fn scattering_set(graph: &Graph, surplus: usize) -> Option<(Vec<u32>, usize)> {
    let mut removed: Vec<_> = (0..graph.len() as u32).collect();
    let mut parents = removed.clone();
    removed.sort_by_key(|&it| Reverse(graph.neighbours(it).len() + graph.predecessors(it).len()));
    let (mut is_back, mut parts, mut found) = (vec![false; graph.len()], 0, None);
    for (size, &vertex) in removed.iter().enumerate().skip(1).rev() {
        is_back[vertex as usize] = true;
        parts += 1;
        let neighbours = (0..).map_while(|index| adjacent(graph, vertex, index));
        for other in neighbours.filter(|&other| is_back[other as usize]) {
            let root = root_of(&mut parents, other);
            parts -= usize::from(root != vertex);
            parents[root as usize] = vertex;
        }
        if parts >= size + surplus {
            found = Some((size, parts));
        }
    }
    found.map(|(size, parts)| (removed[..size].to_vec(), parts))
}

/// The representative of a set, in a union-find forest.
pub(super) fn root_of(parents: &mut [u32], mut item: u32) -> u32 {
    while parents[item as usize] != item {
        parents[item as usize] = parents[parents[item as usize] as usize];
        item = parents[item as usize];
    }
    item
}
