//! Placing the vertices of a graph. Each component is laid out alone, and they are set in rows.

mod point;
mod spacing;
mod stress;

use std::cmp::Reverse;

use backtrail::Network;

use crate::network::Look;
use point::Point;

/// The most vertices that [`network`] places. Its time grows with their square.
pub const MAX_VERTICES: usize = 2000;

/// The most edges that it takes.
pub const MAX_EDGES: usize = 50_000;

/// The space around each component, which holds badges and self-loops.
const MARGIN: f64 = 12.0;

/// A graph with its vertices placed, the same on every run, unless it is too large. Panics if an
/// edge has a vertex without a name.
///
/// ```
/// let triangle = backtrail_view::network(&["a", "b", "c"], vec![(0, 1), (1, 2), (2, 0)], true);
/// let picture = triangle.and_then(backtrail::Picture::of_network).expect("a small graph");
/// assert!(backtrail_view::svg(&[picture]).contains(">b</text>"));
/// ```
pub fn network(names: &[&str], edges: Vec<(usize, usize)>, is_directed: bool) -> Option<Network> {
    if names.len() > MAX_VERTICES || edges.len() > MAX_EDGES {
        return None;
    }
    let mut neighbours = vec![Vec::new(); names.len()];
    for &(from, to) in edges.iter().filter(|(from, to)| from != to) {
        neighbours[from].push(to);
        neighbours[to].push(from);
    }
    for list in &mut neighbours {
        list.sort_unstable();
        list.dedup();
    }
    let look = Look::of(names.iter().copied());
    let room = |vertex: &usize| {
        let [x, y] = look.room(names[*vertex]).map(f64::from);
        Point { x, y }
    };
    let blocks: Vec<_> = components(&neighbours)
        .into_iter()
        .map(|members| {
            let rooms: Vec<_> = members.iter().map(room).collect();
            Block::new(members, &neighbours, &rooms)
        })
        .collect();

    let mut vertices: Vec<_> = names.iter().map(|&name| (name.to_owned(), (0, 0))).collect();
    for (block, corner) in blocks.iter().zip(corners(&blocks)) {
        for (&vertex, &place) in block.members.iter().zip(&block.places) {
            let Point { x, y } = corner + place;
            vertices[vertex].1 = (x.round() as u32, y.round() as u32);
        }
    }
    Some(Network { vertices, edges, is_directed })
}

/// A component, laid out in a box of its own.
struct Block {
    members: Vec<usize>,
    places: Vec<Point>,
    size: Point,
}

impl Block {
    fn new(members: Vec<usize>, neighbours: &[Vec<usize>], rooms: &[Point]) -> Self {
        let inner = |vertex: &usize| members.partition_point(|member| member < vertex);
        let neighbours: Vec<Vec<_>> =
            members.iter().map(|&vertex| neighbours[vertex].iter().map(inner).collect()).collect();
        let mut places = stress::places(&neighbours);
        spacing::turn(&mut places, &neighbours);
        spacing::spread(&mut places, rooms, &neighbours);

        let (mut low, mut high) = (places[0], places[0]);
        for (&place, &room) in places.iter().zip(rooms) {
            let room = room + Point { x: MARGIN, y: MARGIN };
            (low, high) = (low.min(place - room), high.max(place + room));
        }
        Self {
            members,
            places: places.iter().map(|&place| place - low).collect(),
            size: high - low,
        }
    }
}

/// The vertices of each component, ascending, with the largest component first.
fn components(neighbours: &[Vec<usize>]) -> Vec<Vec<usize>> {
    let (mut components, mut is_seen) = (Vec::new(), vec![false; neighbours.len()]);
    for root in 0..neighbours.len() {
        let (mut members, mut waiting) = (Vec::new(), vec![root]);
        while let Some(vertex) = waiting.pop() {
            if !std::mem::replace(&mut is_seen[vertex], true) {
                members.push(vertex);
                waiting.extend(&neighbours[vertex]);
            }
        }
        members.sort_unstable();
        components.push(members);
    }
    components.retain(|members| !members.is_empty());
    components.sort_by_key(|members| Reverse(members.len()));
    components
}

/// The top left of each block, in rows that make the whole about three wide for two high.
fn corners(blocks: &[Block]) -> Vec<Point> {
    let area: f64 = blocks.iter().map(|block| block.size.x * block.size.y).sum();
    let width = blocks.iter().map(|block| block.size.x).fold((2.0 * area).sqrt(), f64::max);
    let (mut corners, mut next, mut bottom) = (Vec::new(), Point::default(), 0.0_f64);
    for block in blocks {
        if next.x + block.size.x > width {
            next = Point { x: 0.0, y: bottom };
        }
        corners.push(next);
        bottom = bottom.max(next.y + block.size.y);
        next.x += block.size.x;
    }
    corners
}
