//! Tabu search, after Hertz and de Werra: recolour one vertex at a time until no edge clashes.

use backtrail::Watch;

use super::adjacency::Adjacency;
use super::{UNCOLOURED, WORK_PER_LOOK};

/// A move looks at no more than so many of the clashing vertices.
const MOST_CANDIDATES: usize = 64;

/// A search for a colouring with `k` colours, which cannot show that there is none.
///
/// Its tables have `k` cells a vertex, which is linear where each has at least `k` neighbours.
pub(super) struct Tabu {
    pub colours: Vec<u32>,
    k: usize,
    /// For each vertex and colour, the neighbours that have it.
    neighbours_with: Vec<i32>,
    /// For each vertex and colour, the move until which it may not go back to that.
    banned_until: Vec<u64>,
    /// The vertices that share a colour with a neighbour, and the place of each among them.
    clashing: Vec<u32>,
    places: Vec<Option<u32>>,
    clashes: i64,
    fewest_clashes: i64,
    moves: u64,
    random: fastrand::Rng,
}

impl Tabu {
    /// Starts from `colours`, where those from `k` up are replaced.
    pub fn new(graph: &Adjacency, k: u32, colours: &[u32], seed: u64) -> Self {
        let cells = graph.len() * k as usize;
        let mut new = Self {
            colours: vec![UNCOLOURED; graph.len()],
            k: k as usize,
            neighbours_with: vec![0; cells],
            banned_until: vec![0; cells],
            clashing: Vec::new(),
            places: vec![None; graph.len()],
            clashes: 0,
            fewest_clashes: i64::MAX,
            moves: 0,
            random: fastrand::Rng::with_seed(seed),
        };
        for vertex in graph.vertices().filter(|&it| colours[it as usize] < k) {
            new.recolour(graph, vertex, colours[vertex as usize]);
        }
        for vertex in graph.vertices().filter(|&it| colours[it as usize] >= k) {
            let rarest = (0..k).min_by_key(|&colour| new.neighbours_with[new.cell(vertex, colour)]);
            new.recolour(graph, vertex, rarest.expect("there is a colour"));
        }
        new
    }

    /// Goes on for about so much work, and says whether its colouring is proper.
    pub fn run(&mut self, graph: &Adjacency, work: u64, watch: &Watch<'_>) -> bool {
        let (mut done, mut next_look) = (0, WORK_PER_LOOK);
        while self.clashes > 0 && done < work {
            if done > next_look {
                next_look = done + WORK_PER_LOOK;
                if watch.should_stop() {
                    break;
                }
            }
            self.moves += 1;
            self.fewest_clashes = self.fewest_clashes.min(self.clashes);
            let candidates = self.clashing.len().min(MOST_CANDIDATES);
            done += (20 + candidates * (self.k + 4) / 2) as u64;
            if let Some((vertex, colour)) = self.best_move(candidates) {
                // Longer bans now and then let it leave a plateau that short ones would circle.
                let spread = 10 << ((self.moves >> 11) % 4);
                let ban = self.random.u64(1..=spread) + candidates as u64 * 3 / 5;
                let old = self.cell(vertex, self.colours[vertex as usize]);
                self.banned_until[old] = self.moves + ban;
                self.recolour(graph, vertex, colour);
                done += graph.of(vertex).len() as u64;
            }
        }
        self.clashes == 0
    }

    /// A move that removes the most clashes. A banned one counts only if it would set a record.
    fn best_move(&mut self, candidates: usize) -> Option<(u32, u32)> {
        let (mut best, mut least, mut ties) = (None, i32::MAX, 0);
        let first = self.random.u32(..=(self.clashing.len() - candidates) as u32) as usize;
        for &vertex in &self.clashing[first..][..candidates] {
            let (row, own) = (self.cell(vertex, 0), self.colours[vertex as usize] as usize);
            let counts = &self.neighbours_with[row..][..self.k];
            for (colour, count) in counts.iter().enumerate() {
                let change = count - counts[own];
                if change > least || colour == own {
                    continue;
                }
                let is_record = self.clashes + i64::from(change) < self.fewest_clashes;
                if self.banned_until[row + colour] < self.moves || is_record {
                    ties = if change < least { 1 } else { ties + 1 };
                    least = change;
                    if self.random.u32(..ties) == 0 {
                        best = Some((vertex, colour as u32));
                    }
                }
            }
        }
        best
    }

    fn recolour(&mut self, graph: &Adjacency, vertex: u32, new: u32) {
        let old = std::mem::replace(&mut self.colours[vertex as usize], new);
        for &neighbour in graph.of(vertex) {
            let row = self.cell(neighbour, 0);
            self.neighbours_with[row + new as usize] += 1;
            if old != UNCOLOURED {
                self.neighbours_with[row + old as usize] -= 1;
            }
            let colour = self.colours[neighbour as usize];
            if colour == new || (colour == old && old != UNCOLOURED) {
                self.clashes += if colour == new { 1 } else { -1 };
                self.update_clashing(neighbour);
            }
        }
        self.update_clashing(vertex);
    }

    fn update_clashing(&mut self, vertex: u32) {
        let is_clashing =
            self.neighbours_with[self.cell(vertex, self.colours[vertex as usize])] > 0;
        match self.places[vertex as usize] {
            None if is_clashing => {
                self.places[vertex as usize] = Some(self.clashing.len() as u32);
                self.clashing.push(vertex);
            }
            Some(place) if !is_clashing => {
                self.places[self.clashing[self.clashing.len() - 1] as usize] = Some(place);
                self.places[vertex as usize] = None;
                self.clashing.swap_remove(place as usize);
            }
            _ => {}
        }
    }

    #[inline]
    fn cell(&self, vertex: u32, colour: u32) -> usize {
        vertex as usize * self.k + colour as usize
    }
}
