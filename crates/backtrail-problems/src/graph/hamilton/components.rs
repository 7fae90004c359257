//! How a graph hangs together.

use std::cmp::Reverse;

use crate::graph::Graph;
use crate::graph::decompose::Blocks;

/// The vertices of each block of a connected graph. One that is in several is a cut vertex.
pub(super) fn blocks(graph: &Graph) -> Vec<Vec<u32>> {
    let mut blocks = Vec::new();
    let keep = |top, others: &[u32]| blocks.push([others, &[top]].concat());
    Blocks::new(graph.len()).explore(0, |vertex| graph.either_way(vertex), keep);
    blocks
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
        for other in graph.either_way(vertex).filter(|&other| is_back[other as usize]) {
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
