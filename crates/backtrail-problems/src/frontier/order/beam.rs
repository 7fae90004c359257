//! Builds orders vertex by vertex, and keeps only the most promising few of each length.

use foldhash::HashSet;

use super::cost::{states, weight};
use crate::frontier::Network;
use crate::frontier::sweep::MOST_WIDTH;
use crate::poll::Poller;
use crate::random::Random;

const DECIDED: u32 = u32::MAX;

/// A vertex with more edges is too dear to look past at every step.
const HUB_DEGREE: u32 = 32;

/// A prefix is judged as if its frontier would last so many more steps.
const STEPS_AHEAD: f64 = 16.0;

/// The start of an order.
#[derive(Clone, Default)]
struct Prefix {
    /// For each vertex, its edges to undecided vertices, or [`DECIDED`].
    left: Vec<u32>,
    /// Oldest first, which settles ties.
    frontier: Vec<u32>,
    weight: i32,
    cost: f64,
    /// Of the set of decided vertices.
    hash: u64,
    /// How many vertices at the start of the guide are decided.
    guided: usize,
    /// Its last vertex's place in the history.
    last: usize,
}

/// A way to make a prefix longer.
struct Move {
    score: f64,
    prefix: usize,
    vertex: u32,
}

/// An order that starts as `guide` does, found with so many prefixes at a time. The inner result is
/// `None` if they all grew too wide, and the outer if told to stop.
pub(super) fn search(
    network: &Network,
    guide: &[u32],
    breadth: usize,
    poller: &mut Poller<'_>,
) -> Option<Option<Vec<u32>>> {
    let left = network.vertices().map(|vertex| network.degree(vertex)).collect();
    let mut beam = vec![Prefix { left, ..Prefix::default() }];
    let (mut history, mut moves, mut next) = (Vec::new(), Vec::new(), Vec::new());
    let (mut seen, mut candidates, mut uses) = (HashSet::default(), Vec::new(), Vec::new());
    for _ in guide {
        moves.clear();
        for (index, prefix) in beam.iter_mut().enumerate() {
            prefix.candidates(network, guide, &mut candidates);
            poller.spend(candidates.len())?;
            moves.extend(candidates.iter().map(|&vertex| {
                let score =
                    prefix.cost + STEPS_AHEAD * states(prefix.weight_after(network, vertex));
                Move { score, prefix: index, vertex }
            }));
        }
        moves.sort_by(|a, b| a.score.total_cmp(&b.score));
        seen.clear();
        moves.retain(|it| {
            seen.len() < breadth && seen.insert(beam[it.prefix].hash ^ hash(it.vertex))
        });

        // The last move from a prefix takes it over, so a beam of one copies nothing.
        uses.clear();
        uses.resize(beam.len(), 0);
        moves.iter().for_each(|it| uses[it.prefix] += 1);
        for &Move { prefix, vertex, .. } in &moves {
            uses[prefix] -= 1;
            let mut prefix = match uses[prefix] {
                0 => std::mem::take(&mut beam[prefix]),
                _ => beam[prefix].clone(),
            };
            prefix.decide(network, vertex);
            history.push((std::mem::replace(&mut prefix.last, history.len()), vertex));
            next.extend((prefix.frontier.len() < MOST_WIDTH as usize).then_some(prefix));
        }
        beam.clear();
        beam.append(&mut next);
        if beam.is_empty() {
            return Some(None);
        }
    }
    let (mut order, mut at) = (vec![0; guide.len()], beam[0].last);
    for vertex in order.iter_mut().rev() {
        (at, *vertex) = history[at];
    }
    Some(Some(order))
}

fn hash(vertex: u32) -> u64 {
    Random::new(0, vertex.into()).next()
}

impl Prefix {
    /// The frontier, its neighbours, and the guide's next vertex, which may be a hub's neighbour.
    fn candidates(&mut self, network: &Network, guide: &[u32], candidates: &mut Vec<u32>) {
        let is_hub = |vertex| network.degree(vertex) > HUB_DEGREE;
        let is_new = |&vertex: &u32| self.left[vertex as usize] == network.degree(vertex);
        candidates.clear();
        candidates
            .extend(self.frontier.iter().filter(|&&it| !is_hub(it) || self.left[it as usize] < 3));
        for &vertex in self.frontier.iter().filter(|&&vertex| !is_hub(vertex)) {
            let neighbours = network.links(vertex).iter().map(|link| link.to);
            candidates.extend(neighbours.filter(|it| is_new(it) && !is_hub(*it)));
        }
        while guide
            .get(self.guided)
            .is_some_and(|&it| self.left[it as usize] == DECIDED || is_hub(it))
        {
            self.guided += 1;
        }
        candidates.extend(guide.get(self.guided));
        if candidates.is_empty() {
            candidates.push(*self.frontier.first().unwrap_or(&guide[0]));
        }
    }

    /// It takes parallel edges for one, which matters little.
    fn weight_after(&self, network: &Network, vertex: u32) -> i32 {
        let mut total = self.weight - weight(network, vertex, self.left[vertex as usize]);
        for link in network.links(vertex) {
            let left = self.left[link.to as usize];
            if left != DECIDED {
                total += weight(network, link.to, left - 1) - weight(network, link.to, left);
            }
        }
        total.max(0)
    }

    fn decide(&mut self, network: &Network, vertex: u32) {
        let own = std::mem::replace(&mut self.left[vertex as usize], DECIDED);
        self.weight -= weight(network, vertex, own);
        self.frontier.retain(|&other| other != vertex);
        for link in network.links(vertex) {
            let left = &mut self.left[link.to as usize];
            if *left != DECIDED {
                self.frontier.extend((*left == network.degree(link.to)).then_some(link.to));
                self.weight +=
                    weight(network, link.to, *left - 1) - weight(network, link.to, *left);
                *left -= 1;
            }
        }
        self.cost += states(self.weight);
        self.hash ^= hash(vertex);
    }
}
