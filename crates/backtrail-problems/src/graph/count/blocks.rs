//! The blocks, or biconnected components, of a network, whatever the directions of its edges.
//!
//! A cycle lies in one block. A path crosses a chain of them, entering and leaving each at fixed
//! vertices. So each block is counted alone.

use crate::frontier::network::{FINISHES, Link, Network, STARTS};
use crate::poll::Poller;

const UNSEEN: u32 = u32::MAX;

/// A depth-first search by Tarjan's method. A block is named after its *head*, which is the first
/// vertex that the search reached by one of its edges.
pub(super) struct Blocks<'a> {
    network: &'a Network,
    ranks: Vec<u32>,
    parents: Vec<u32>,
    /// For each vertex, the block of the edge from its parent.
    heads: Vec<u32>,
    /// The edges that were reached, by their blocks.
    edges: Vec<(u32, Link)>,
    /// Scratch space, for a block's own numbers of its vertices.
    numbers: Vec<u32>,
}

impl<'a> Blocks<'a> {
    /// Those that can be reached from `roots`, or `None` if told to stop.
    pub fn new(
        network: &'a Network,
        roots: impl Iterator<Item = u32>,
        poller: &mut Poller<'_>,
    ) -> Option<Self> {
        let unseen = || vec![UNSEEN; network.len()];
        // `low` is the lowest rank that an edge from a vertex's subtree reaches.
        let (mut ranks, mut parents, mut low) = (unseen(), unseen(), unseen());
        let (mut reached, mut stack) = (Vec::new(), Vec::new());
        for root in roots {
            stack.extend(
                (ranks[root as usize] == UNSEEN)
                    .then(|| (root as usize, network.links(root).iter())),
            );
            while let Some((vertex, links)) = stack.last_mut() {
                poller.spend(1)?;
                let vertex = *vertex;
                if ranks[vertex] == UNSEEN {
                    ranks[vertex] = reached.len() as u32;
                    reached.push(vertex);
                }
                match links.next().map(|link| link.to as usize) {
                    Some(next) if ranks[next] == UNSEEN => {
                        parents[next] = vertex as u32;
                        stack.push((next, network.links(next as u32).iter()));
                    }
                    Some(next) => low[vertex] = low[vertex].min(ranks[next]),
                    None => {
                        stack.pop();
                        if let Some(&(parent, _)) = stack.last() {
                            low[parent] = low[parent].min(low[vertex]);
                        }
                    }
                }
            }
        }

        let mut heads = unseen();
        for &vertex in reached.iter().filter(|&&vertex| parents[vertex] != UNSEEN) {
            let parent = parents[vertex] as usize;
            heads[vertex] =
                if low[vertex] >= ranks[parent] { vertex as u32 } else { heads[parent] };
        }
        let mut blocks =
            Self { network, ranks, parents, heads, edges: Vec::new(), numbers: unseen() };
        let mut edges: Vec<_> =
            network.edges().filter(|edge| blocks.head_of(edge) != UNSEEN).collect();
        edges.sort_by_cached_key(|edge| blocks.head_of(edge));
        blocks.edges = edges;
        Some(blocks)
    }

    /// An edge is in the block of its deeper end.
    fn head_of(&self, &(from, link): &(u32, Link)) -> u32 {
        let (from, to) = (from as usize, link.to as usize);
        self.heads[if self.ranks[from] > self.ranks[to] { from } else { to }]
    }

    pub fn heads(&self) -> Vec<u32> {
        self.network.vertices().filter(|&vertex| self.heads[vertex as usize] == vertex).collect()
    }

    /// The blocks between the root and `goal`, each with the vertices at which a path enters and
    /// leaves it.
    pub fn chain_to(&self, mut goal: u32) -> Vec<(u32, [u32; 2])> {
        let mut chain = Vec::new();
        while self.heads[goal as usize] != UNSEEN {
            let head = self.heads[goal as usize];
            let entry = self.parents[head as usize];
            chain.push((head, [entry, goal]));
            goal = entry;
        }
        chain
    }

    /// A block as a network of its own, with a path's `ends` if it has any. `None` if it is one edge.
    pub fn extract(&mut self, head: u32, ends: &[u32]) -> Option<Network> {
        let edges = &self.edges[self.edges.partition_point(|edge| self.head_of(edge) < head)..];
        let edges = &edges[..edges.iter().take_while(|edge| self.head_of(edge) == head).count()];
        if edges.len() == 1 {
            return None;
        }
        // Keeping their order keeps whatever is good about it.
        let mut vertices: Vec<u32> =
            edges.iter().flat_map(|&(from, link)| [from, link.to]).collect();
        vertices.sort_unstable();
        vertices.dedup();
        vertices
            .iter()
            .zip(0..)
            .for_each(|(&vertex, number)| self.numbers[vertex as usize] = number);
        let number = |vertex: u32| self.numbers[vertex as usize];
        let mut roles = vec![0; vertices.len()];
        for (&end, role) in ends.iter().zip([STARTS, FINISHES]) {
            roles[number(end) as usize] = role;
        }
        let renumber =
            |&(from, link): &(u32, Link)| (number(from), Link { to: number(link.to), ..link });
        Some(Network::new(
            self.network.rules,
            roles,
            &edges.iter().map(renumber).collect::<Vec<_>>(),
        ))
    }
}
