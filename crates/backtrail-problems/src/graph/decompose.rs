//! Distances, blocks and strong components, without recursion.

use std::collections::VecDeque;

use super::Graph;

/// The distance of a vertex that was not reached.
pub(super) const FAR: u32 = u32::MAX;

/// Finds blocks, which are the largest parts that no one vertex can split, by Hopcroft and Tarjan's
/// method. A cycle stays within one block.
#[derive(Clone, Debug)]
pub(super) struct Blocks {
    /// When each vertex was reached, from 1, or 0.
    times: Vec<u32>,
    reached: Vec<u32>,
    /// The vertices that have been reached and are in no block yet.
    pending: Vec<u32>,
}

impl Blocks {
    pub fn new(len: usize) -> Self {
        Self { times: vec![0; len], reached: Vec::new(), pending: Vec::new() }
    }

    /// Reports each block that `start` leads to, unless an earlier call has: its vertex nearest to
    /// `start`, and the others.
    pub fn explore<I: Iterator<Item = u32>>(
        &mut self,
        start: u32,
        neighbours: impl Fn(u32) -> I,
        mut report: impl FnMut(u32, &[u32]),
    ) {
        if self.times[start as usize] != 0 {
            return;
        }
        // A vertex, the earliest time that its subtree has an edge to, and its place in `pending`.
        let mut stack = vec![(start, self.reach(start), 0, neighbours(start))];
        while let Some((_, earliest, _, rest)) = stack.last_mut() {
            if let Some(next) = rest.next() {
                match self.times[next as usize] {
                    0 => {
                        stack.push((next, self.reach(next), self.pending.len(), neighbours(next)));
                        self.pending.push(next);
                    }
                    time => *earliest = time.min(*earliest),
                }
            } else if let Some((_, earliest, place, _)) = stack.pop()
                && let Some((parent, parents_earliest, ..)) = stack.last_mut()
            {
                *parents_earliest = earliest.min(*parents_earliest);
                if earliest >= self.times[*parent as usize] {
                    report(*parent, &self.pending[place..]);
                    self.pending.truncate(place);
                }
            }
        }
    }

    /// The vertices but `root` of the block that would hold an edge from `root` to `first`. They
    /// are the ones that a path from `first` to `root` can visit, if it ignores directions.
    pub fn between<I: Iterator<Item = u32>>(
        &mut self,
        root: u32,
        first: u32,
        neighbours: impl Fn(u32) -> I,
    ) -> Vec<u32> {
        let mut block = Vec::new();
        let neighbours = |vertex| {
            let others = (vertex != root).then(|| neighbours(vertex));
            (vertex == root).then_some(first).into_iter().chain(others.into_iter().flatten())
        };
        self.explore(root, neighbours, |top, others| {
            if top == root {
                block = others.to_vec();
            }
        });
        self.reached.drain(..).for_each(|vertex| self.times[vertex as usize] = 0);
        block
    }

    fn reach(&mut self, vertex: u32) -> u32 {
        self.reached.push(vertex);
        self.times[vertex as usize] = self.reached.len() as u32;
        self.reached.len() as u32
    }
}

/// The strong component of each vertex, by Kosaraju's method. No arc leads to a lower number.
pub(super) fn strong_components<'a>(
    len: usize,
    out: impl Fn(u32) -> &'a [u32],
    into: impl Fn(u32) -> &'a [u32],
) -> Vec<u32> {
    let (mut is_reached, mut finished, mut stack) = (vec![false; len], Vec::new(), Vec::new());
    for start in 0..len as u32 {
        if !std::mem::replace(&mut is_reached[start as usize], true) {
            stack.push((start, out(start).iter()));
        }
        while let Some((vertex, rest)) = stack.last_mut() {
            if let Some(&next) = rest.find(|&&next| !is_reached[next as usize]) {
                is_reached[next as usize] = true;
                stack.push((next, out(next).iter()));
            } else {
                finished.push(*vertex);
                stack.pop();
            }
        }
    }
    let (mut components, mut stack) = (vec![u32::MAX; len], Vec::new());
    for (number, start) in (0..).zip(finished.into_iter().rev()) {
        stack.push(start);
        while let Some(vertex) = stack.pop() {
            if components[vertex as usize] == u32::MAX {
                components[vertex as usize] = number;
                stack.extend(into(vertex));
            }
        }
    }
    components
}

impl Graph {
    /// The neighbours of a vertex, whichever way the edges lead.
    pub(super) fn either_way(&self, vertex: u32) -> impl Iterator<Item = u32> {
        let into = if self.is_directed() { self.predecessors(vertex) } else { &[] };
        self.neighbours(vertex).iter().chain(into).copied()
    }

    /// The fewest steps by `next` from `start` to each vertex, or [`FAR`] if that is over `most`.
    fn distances<I: Iterator<Item = u32>>(
        &self,
        start: u32,
        most: usize,
        next: impl Fn(u32) -> I,
    ) -> Vec<u32> {
        let (mut distances, mut queue) = (vec![FAR; self.len()], VecDeque::from([start]));
        distances[start as usize] = 0;
        while let Some(vertex) = queue.pop_front()
            && (distances[vertex as usize] as usize) < most
        {
            for other in next(vertex) {
                if distances[other as usize] == FAR {
                    distances[other as usize] = distances[vertex as usize] + 1;
                    queue.push_back(other);
                }
            }
        }
        distances
    }

    /// The distances from `start`, whichever way the edges lead.
    pub(super) fn distances_either_way(&self, start: u32) -> Vec<u32> {
        self.distances(start, usize::MAX, |vertex| self.either_way(vertex))
    }

    /// Each vertex's distances from `from` and to `to`, up to `most`, by ways that pass neither.
    pub(super) fn distances_between(&self, [from, to]: [u32; 2], most: usize) -> [Vec<u32>; 2] {
        let ahead = |it| if it == to { &[] } else { self.neighbours(it) }.iter().copied();
        let behind = |it| if it == from { &[] } else { self.predecessors(it) }.iter().copied();
        [self.distances(from, most, ahead), self.distances(to, most, behind)]
    }

    /// The strong component of each vertex. No edge leads to a lower number.
    pub(super) fn strong_components(&self) -> Vec<u32> {
        strong_components(self.len(), |it| self.neighbours(it), |it| self.predecessors(it))
    }
}
