//! Placing a connected graph so that distances in the plane match those along its edges.
//!
//! The stress of a layout is the sum of the squared relative errors of those distances. Stochastic
//! gradient descent lowers it: each pair of vertices in turn is moved towards its right distance,
//! all the way at first, and by less in each later round.

use fastrand::Rng;

use super::point::Point;

/// The moves of a pair that small graphs get, spent on several starts and a slow descent.
const MOVES: usize = 2_000_000;

/// Two vertices, and the number of edges on a shortest path between them.
type Pair = (u16, u16, u16);

/// The place of each vertex, where an edge is about 1 long.
pub fn places(neighbours: &[Vec<usize>]) -> Vec<Point> {
    let (mut pairs, mut rng) = (pairs(neighbours), Rng::with_seed(1));
    let rounds = MOVES / pairs.len().max(1);
    let starts = (rounds / 100).clamp(1, 6);
    let shrink = if rounds >= 100 { 0.93 } else { 0.65 };
    let layouts = (0..starts).map(|_| {
        rng.shuffle(&mut pairs);
        let places = descend(neighbours.len(), &pairs, shrink, &mut rng);
        (stress(&places, &pairs), places)
    });
    layouts.min_by(|one, other| one.0.total_cmp(&other.0)).expect("there is a start").1
}

fn pairs(neighbours: &[Vec<usize>]) -> Vec<Pair> {
    let mut pairs = Vec::new();
    for source in 0..neighbours.len() {
        let (mut distances, mut queue) = (vec![u16::MAX; neighbours.len()], vec![source]);
        distances[source] = 0;
        let mut next = 0;
        while queue.len() < neighbours.len() {
            let vertex = queue[next];
            next += 1;
            for &neighbour in &neighbours[vertex] {
                if distances[neighbour] == u16::MAX {
                    distances[neighbour] = distances[vertex] + 1;
                    queue.push(neighbour);
                }
            }
        }
        pairs.extend((0..source).map(|other| (source as u16, other as u16, distances[other])));
    }
    pairs
}

/// Descends from a random layout. The step is multiplied by `shrink` after each round.
fn descend(len: usize, pairs: &[Pair], shrink: f64, rng: &mut Rng) -> Vec<Point> {
    let mut places: Vec<_> = (0..len).map(|_| Point { x: rng.f64(), y: rng.f64() }).collect();
    let diameter = f64::from(pairs.iter().map(|pair| pair.2).max().unwrap_or(0));
    let mut step = diameter * diameter;
    while step > 0.005 {
        for &(one, other, distance) in pairs {
            let (one, other, distance) = (one as usize, other as usize, f64::from(distance));
            let apart = places[one] - places[other];
            let share = (step / (distance * distance)).min(1.0) / 2.0;
            let shift = apart * (share * (1.0 - distance / apart.length().max(1e-9)));
            places[one] = places[one] - shift;
            places[other] = places[other] + shift;
        }
        step *= shrink;
    }
    places
}

fn stress(places: &[Point], pairs: &[Pair]) -> f64 {
    let error = |&(one, other, distance): &Pair| {
        (places[one as usize] - places[other as usize]).length() / f64::from(distance) - 1.0
    };
    pairs.iter().map(error).map(|error| error * error).sum()
}
