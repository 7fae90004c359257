//! A large clique by local search, so that branch and bound starts with a good one to beat.
//!
//! Its random numbers have a fixed seed and its steps are counted, so it always gives one result.
//! That result is a solution of the tree, and any change to it needs a new version.

use super::subgraph::Subgraph;
use crate::graph::cliques::bitset;
use crate::graph::cliques::numbering::Numbering;
use crate::graph::cliques::order::Ordered;
use crate::random::Random;

/// The search keeps to so many vertices from the front of the order, where the graph is densest.
const MOST_VERTICES: usize = 4096;

/// It reads at most so many words of the matrix, which takes about a tenth of a second.
pub const MOST_WORK: u64 = 1 << 27;

/// A vertex that leaves the clique stays out for so many steps, and up to as many more.
const TABU_STEPS: usize = 7;

/// The search starts again from one vertex after so many steps.
const RESTART_STEPS: usize = 1000;

/// A clique by the graph's own numbers. `bounds` limit the cliques that end at each vertex.
pub fn large_clique(
    graph: &Ordered,
    bounds: &[u32],
    work: u64,
    numbering: &mut Numbering,
) -> Vec<u32> {
    // The graph's order starts with a clique.
    let is_joined_to_all = |&vertex: &u32| graph.earlier(vertex).len() == vertex as usize;
    let size = (0..graph.len() as u32).take_while(is_joined_to_all).count();
    let first = graph.originals[..size].to_vec();

    let front = &bounds[..bounds.len().min(MOST_VERTICES)];
    let Some(last) = front.iter().rposition(|&bound| bound as usize > size) else { return first };
    let vertices: Vec<u32> = (0..=last as u32).collect();
    let edges: usize = vertices.iter().map(|&vertex| graph.earlier(vertex).len()).sum();
    // The denser a graph is, the more the exact search gains from a good start.
    let steps = edges * edges / (vertices.len() * vertices.len());
    let enough = front.iter().max().map_or(0, |&bound| bound as usize);

    let front = Subgraph::of(graph, &vertices, numbering);
    let found = tabu_search(&front, steps, work, enough);
    if found.len() > size { found.iter().map(|&it| front.originals[it]).collect() } else { first }
}

/// Each step adds a vertex if it can. If not, it swaps one in, or failing that drops one.
fn tabu_search(graph: &Subgraph, steps: usize, mut work: u64, enough: usize) -> Vec<usize> {
    let (mut random, matrix, all) = (Random::new(0, 0), &graph.matrix, graph.all());
    let (mut clique, mut best, mut moves) = (Vec::new(), Vec::new(), Vec::new());
    let (mut misses_none, mut misses_one) = (all.clone(), all.clone());
    let mut free_from = vec![0; graph.len()];
    for step in 0..steps {
        if step % RESTART_STEPS == 0 {
            clique.clear();
        }
        let Some(left) = work.checked_sub(((clique.len() + 1) * matrix.width) as u64) else {
            break;
        };
        work = left;

        misses_none.copy_from_slice(&all);
        misses_one.fill(0);
        for &member in &clique {
            for ((none, one), row) in
                misses_none.iter_mut().zip(&mut misses_one).zip(matrix.row(member))
            {
                *one = *one & row | *none & !row;
                *none &= row;
            }
        }
        clique.iter().for_each(|&member| bitset::remove(&mut misses_one, member));

        let mut pick = |set: &[u64]| {
            moves.clear();
            moves.extend(bitset::members(set.iter().copied()).filter(|&it| free_from[it] <= step));
            moves.get(random.below(moves.len())).copied()
        };
        let leaver = match pick(&misses_none).or_else(|| pick(&misses_one)) {
            Some(vertex) => {
                let row = matrix.row(vertex);
                let stranger = clique.iter().position(|&it| !bitset::contains(row, it));
                clique.push(vertex);
                stranger
            }
            None => (!clique.is_empty()).then(|| random.below(clique.len())),
        };
        if let Some(at) = leaver {
            free_from[clique.swap_remove(at)] = step + TABU_STEPS + random.below(TABU_STEPS);
        }
        if clique.len() > best.len() {
            best.clone_from(&clique);
        }
        if best.len() == enough {
            break;
        }
    }
    best
}
