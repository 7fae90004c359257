//! Making a layout easy to read: upright, and with room for every vertex.

use super::point::Point;

/// The least length of an edge, in pixels.
const EDGE: f64 = 70.0;

/// The most rounds of pushing vertices apart.
const ROUNDS: usize = 60;

/// How far an edge keeps from the middle of a vertex that it passes, in pixels.
const CLEARANCE: f64 = 28.0;

/// Turns a grid so that its edges are level and upright, and any other graph so that it is wide.
pub fn turn(places: &mut [Point], neighbours: &[Vec<usize>]) {
    // Edges at right angles agree once their angles are multiplied by four.
    let (mut agreement, mut edges) = (Point::default(), 0.0);
    for (&place, neighbours) in places.iter().zip(neighbours) {
        for &neighbour in neighbours {
            agreement = agreement + (places[neighbour] - place).direction().squared().squared();
            edges += 1.0;
        }
    }
    let sum = places.iter().fold(Point::default(), |sum, &place| sum + place);
    let middle = sum * (1.0 / places.len() as f64);
    let extent = places.iter().fold(Point::default(), |sum, &at| sum + (at - middle).squared());
    let mut level = extent.half_angle();
    if agreement.length() > 0.7 * edges {
        let side = agreement.half_angle().half_angle();
        let is_long = side.dot(level).abs() > 0.7;
        level = if is_long { side } else { Point { x: -side.y, y: side.x } };
    }
    for place in places.iter_mut() {
        *place = (*place - middle).times(Point { y: -level.y, ..level });
    }
    // Reading starts at the top left, so the first vertex goes there.
    let first = places[0];
    for Point { x, y } in places {
        (*x, *y) = (*x * -first.x.signum(), *y * -first.y.signum());
    }
}

/// Scales to pixels so that most vertices have their `rooms`, and pushes the others apart.
pub fn spread(places: &mut [Point], rooms: &[Point], neighbours: &[Vec<usize>]) {
    let crowding = |places: &[Point], one: usize, other: usize| {
        let (apart, room) = (places[one] - places[other], rooms[one] + rooms[other]);
        1.0 / Point { x: apart.x / room.x, y: apart.y / room.y }.length().max(1e-3)
    };
    let len = places.len();
    let scale_for = |one| {
        let others = (0..len).filter(|&other| other != one);
        others.map(|other| crowding(places, one, other)).fold(0.0, f64::max)
    };
    let mut scales: Vec<_> = (0..len).map(scale_for).collect();
    scales.sort_by(f64::total_cmp);
    // Twins can land on one spot, which no scale would part.
    let scale = (1.3 * scales[len / 2]).clamp(EDGE, EDGE * (2.0 + (len as f64).sqrt()));
    places.iter_mut().for_each(|place| *place = *place * scale);

    let widest = rooms.iter().map(|room| 2.0 * room.x).fold(0.0, f64::max);
    let mut order: Vec<_> = (0..len).collect();
    // A large or dense graph has too many edges to keep clear of.
    let is_sparse = len <= 200 && neighbours.iter().map(Vec::len).sum::<usize>() <= 6 * len;
    for round in 0..ROUNDS {
        if is_sparse && round < ROUNDS - 10 {
            clear_edges(places, neighbours);
        }
        order.sort_by(|&one, &other| places[one].x.total_cmp(&places[other].x));
        for (at, &one) in order.iter().enumerate() {
            for &other in &order[at + 1..] {
                let apart = places[other] - places[one];
                if apart.x > widest {
                    break;
                }
                let excess = (crowding(places, one, other) - 1.0).max(0.0);
                let shift = apart.direction() * (excess * apart.length().max(0.1) / 2.0).min(12.0);
                places[one] = places[one] - shift;
                places[other] = places[other] + shift;
            }
        }
    }
}

/// Moves each vertex off the edges that pass behind it, which would seem to end there.
fn clear_edges(places: &mut [Point], neighbours: &[Vec<usize>]) {
    for (from, ends) in neighbours.iter().enumerate() {
        for &to in ends.iter().filter(|&&to| from < to) {
            let edge = places[to] - places[from];
            let (along, length) = (edge.direction(), edge.length());
            let across = Point { x: -along.y, y: along.x };
            for vertex in (0..places.len()).filter(|&vertex| vertex != from && vertex != to) {
                let offset = places[vertex] - places[from];
                let aside = offset.dot(across);
                if aside.abs() < CLEARANCE && (0.0..length).contains(&offset.dot(along)) {
                    let shift = across * ((CLEARANCE.copysign(aside) - aside) / 4.0);
                    places[vertex] = places[vertex] + shift;
                    places[from] = places[from] - shift * 0.5;
                    places[to] = places[to] - shift * 0.5;
                }
            }
        }
    }
}
