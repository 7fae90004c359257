//! What is fixed before a count starts: each vertex's field in the frontier, and the ways that its
//! neighbours allow.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

use super::check_size;
use super::degrees::DegreeCheck;
use super::network::{FINISHES, Link, Network, Rules, STARTS};
use super::ways::{MOST_EDGES, NONE, PAIRS, SINGLES, using};
use crate::Error;

/// A vertex's *mate* is one of these three, or the code of the field at the other end of its piece.
pub(super) const UNUSED: u64 = 0;
pub(super) const FULL: u64 = 1;
/// The other end of its piece is an end of the whole path.
pub(super) const END: u64 = 2;

/// A graph whose vertices are numbered in the order in which to decide them.
pub(crate) struct Graph {
    /// The later neighbours of each vertex, once for each edge.
    pub later: Vec<Vec<u32>>,
    pub ends: Ends,
    pub visits_all: bool,
}

pub(crate) enum Ends {
    /// The path is a cycle.
    None,
    Fixed([u32; 2]),
    /// Each of the two ends is at a vertex that has its bit. A path counts in both directions.
    Free(Vec<u8>),
    /// One end is at this vertex, and the other at any that has a bit, which must be the same bit.
    From(u32, Vec<u8>),
}

/// Some bits of a frontier.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Field {
    word: u32,
    shift: u32,
    mask: u64,
}

#[derive(Debug, Default)]
pub(super) struct Plan {
    pub steps: Vec<Step>,
    pub edges: Vec<Edge>,
    /// By their code.
    pub fields: Vec<Field>,
    pub vertex: Field,
    pub ends_taken: Field,
    pub words: usize,
    pub first_frontier: Vec<u64>,
    pub degree_check: Option<DegreeCheck>,
    pub is_cycle: bool,
    pub has_two_directions: bool,
}

#[derive(Debug)]
pub(super) struct Step {
    pub own: Field,
    /// The ways that give it a right degree, by its mate: `UNUSED`, `FULL` or any other.
    pub ways: [u64; 3],
    pub may_end: u64,
    pub edges: Range<usize>,
    /// The fixed ends that join the frontier after it has left.
    pub arrivals: Vec<(Field, u64)>,
    pub left_to_visit: u64,
}

#[derive(Debug)]
pub(super) struct Edge {
    pub field: Field,
    pub code: u64,
    /// The neighbour among the next 64 vertices, or 0.
    pub bit: u64,
    /// The neighbour's mate, if this step is what brings it to the frontier.
    pub fresh: Option<u64>,
    pub may_end: u64,
    /// The ways that suit the neighbour, by whether it may still be an end, and by its mate.
    pub ways: [[u64; 3]; 2],
}

impl Graph {
    /// The same, as the sweep takes it.
    pub(super) fn network(&self) -> Network {
        let mut roles: Vec<u8> =
            (0..self.later.len()).map(|it| self.ends.may_end(it) as u8).collect();
        for (&end, role) in self.ends.fixed().iter().zip([STARTS, FINISHES]) {
            roles[end as usize] = role;
        }
        let mut edges = Vec::new();
        for (later, from) in self.later.iter().zip(0..) {
            edges.extend(later.iter().map(|&to| (from, Link::plain(to))));
        }
        let is_cycle = matches!(self.ends, Ends::None);
        Network::new(
            Rules { is_cycle, visits_all: self.visits_all, is_directed: false },
            roles,
            &edges,
        )
    }
}

impl Field {
    /// A frontier that is known to be one word can then stay in a register.
    #[inline(always)]
    fn word_in(self, frontier: &[u64]) -> usize {
        if frontier.len() == 1 { 0 } else { self.word as usize }
    }

    #[inline]
    pub fn get(self, frontier: &[u64]) -> u64 {
        frontier[self.word_in(frontier)] >> self.shift & self.mask
    }

    #[inline]
    pub fn set(self, frontier: &mut [u64], value: u64) {
        let word = &mut frontier[self.word_in(frontier)];
        *word = *word & !(self.mask << self.shift) | value << self.shift;
    }
}

impl Plan {
    pub fn new(graph: &Graph) -> Result<Self, Error> {
        let count = graph.later.len();
        let (codes, arrival) = assign_codes(graph);
        let most_code = codes.iter().copied().max().unwrap_or(END);
        check_size((most_code - END) as usize, count)?;
        let mut plan = Self::with_fields(most_code, count, &graph.ends);

        let mut edges_left = vec![0; count];
        for (vertex, later) in graph.later.iter().enumerate() {
            edges_left[vertex] += later.len();
            later.iter().for_each(|&neighbour| edges_left[neighbour as usize] += 1);
        }
        for (vertex, later) in graph.later.iter().enumerate() {
            assert!(later.len() <= MOST_EDGES, "a knight has the most moves");
            let first_edge = plan.edges.len();
            later.iter().for_each(|&neighbour| edges_left[neighbour as usize] -= 1);
            let mut possible = !(later.len()..MOST_EDGES).fold(0, |ways, edge| ways | using(edge));
            for &neighbour in later {
                let parallel =
                    || (0..later.len()).filter(|&edge| later[edge] == neighbour).map(using);
                let touching = parallel().fold(0, |ways, using| ways | using);
                // Two edges to one neighbour would make a loop.
                possible &= !touching | parallel().fold(0, |ways, using| ways ^ using);
                let (code, left) = (codes[neighbour as usize], edges_left[neighbour as usize]);
                plan.edges.push(Edge {
                    field: plan.fields[code as usize],
                    code,
                    bit: 1_u64.unbounded_shl(neighbour - vertex as u32),
                    fresh: (arrival[neighbour as usize] == vertex + 1)
                        .then(|| graph.ends.first_mate(neighbour)),
                    may_end: graph.ends.may_end(neighbour as usize),
                    ways: [left, left + 1].map(|left| suiting(touching, left, graph.visits_all)),
                });
            }
            let unused = if graph.visits_all { PAIRS } else { PAIRS | NONE };
            plan.steps.push(Step {
                own: plan.fields[codes[vertex] as usize],
                ways: [unused, NONE, SINGLES].map(|ways| ways & possible),
                may_end: graph.ends.may_end(vertex),
                edges: first_edge..plan.edges.len(),
                arrivals: Vec::new(),
                left_to_visit: if graph.visits_all { (count - vertex - 1) as u64 } else { 0 },
            });
        }
        for &end in graph.ends.fixed() {
            let field = plan.fields[codes[end as usize] as usize];
            match arrival[end as usize].checked_sub(1) {
                Some(step) => plan.steps[step].arrivals.push((field, END)),
                None => field.set(&mut plan.first_frontier, END),
            }
        }
        Ok(Self { degree_check: DegreeCheck::new(graph), ..plan })
    }

    fn with_fields(most_code: u64, vertices: usize, ends: &Ends) -> Self {
        let mut used_bits = 0_u64;
        let mut field_for = |most: u64| {
            let bits = u64::from(u64::BITS - most.leading_zeros());
            if used_bits % 64 + bits > 64 {
                used_bits = used_bits.next_multiple_of(64);
            }
            let (word, shift) = ((used_bits / 64) as u32, (used_bits % 64) as u32);
            used_bits += bits;
            Field { word, shift, mask: (1 << bits) - 1 }
        };
        let (ends_taken, vertex) = (field_for(0b11), field_for(vertices as u64));
        let fields = (0..=most_code)
            .map(|code| if code > END { field_for(most_code) } else { Field::default() })
            .collect();
        let words = used_bits.div_ceil(64) as usize;
        Self {
            fields,
            vertex,
            ends_taken,
            words,
            first_frontier: vec![0; words],
            is_cycle: matches!(ends, Ends::None),
            has_two_directions: matches!(ends, Ends::Free(_)),
            ..Self::default()
        }
    }
}

/// Gives each vertex the lowest code that is free when it joins the frontier. Returns the codes,
/// and how many vertices are decided by then.
fn assign_codes(graph: &Graph) -> (Vec<u64>, Vec<usize>) {
    let count = graph.later.len();
    let (mut codes, mut arrival) = (vec![UNUSED; count], vec![0; count]);
    let (mut free, mut most) = (BinaryHeap::new(), END);
    for decided in 0..count {
        let mut arriving = vec![decided];
        if let Some(last) = decided.checked_sub(1) {
            free.push(Reverse(codes[last]));
            arriving.extend(graph.later[last].iter().map(|&neighbour| neighbour as usize));
        }
        for vertex in arriving {
            if codes[vertex] == UNUSED {
                codes[vertex] = free.pop().map_or(most + 1, |Reverse(code)| code);
                (arrival[vertex], most) = (decided, most.max(codes[vertex]));
            }
        }
    }
    (codes, arrival)
}

/// The ways that suit a neighbour with so many edges `left` after those in `touching`, by its mate.
fn suiting(touching: u64, left: usize, must_be_visited: bool) -> [u64; 3] {
    let unused = match (left, must_be_visited) {
        (0, true) => 0,
        (0, false) => !touching,
        (1, true) => touching,
        _ => u64::MAX,
    };
    [unused, !touching, if left == 0 { touching } else { u64::MAX }]
}

impl Ends {
    pub(super) fn fixed(&self) -> &[u32] {
        match self {
            Self::Fixed(ends) => ends,
            Self::From(start, _) => std::slice::from_ref(start),
            Self::None | Self::Free(_) => &[],
        }
    }

    /// A fixed end starts as if an edge led to it from outside.
    fn first_mate(&self, vertex: u32) -> u64 {
        if self.fixed().contains(&vertex) { END } else { UNUSED }
    }

    pub(super) fn may_end(&self, vertex: usize) -> u64 {
        match self {
            Self::Free(bits) | Self::From(_, bits) => bits[vertex].into(),
            Self::None | Self::Fixed(_) => 0,
        }
    }
}
