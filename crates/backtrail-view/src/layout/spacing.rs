//! Making a layout easy to read: upright, and with room for every vertex.

use super::point::Point;

/// The least length of an edge, in pixels.
const EDGE: f64 = 70.0;

/// The most rounds of pushing vertices apart.
const ROUNDS: usize = 60;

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
        let is_long = (side.x * level.x + side.y * level.y).abs() > 0.7;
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
pub fn spread(places: &mut [Point], rooms: &[Point]) {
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
    for _ in 0..ROUNDS {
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
