//! A graph as the sweep takes it: its edges may be parallel, and may stand for whole corridors.

/// The *role* of a vertex is a set of these. It may be the start of the path.
pub(crate) const MAY_START: u8 = 1;
pub(crate) const MAY_FINISH: u8 = 2;
/// It must be the start of the path.
pub(crate) const STARTS: u8 = 4;
pub(crate) const FINISHES: u8 = 8;

/// An edge, as seen from one of its ends.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Link {
    pub to: u32,
    pub length: u32,
    /// Whether a path may take it towards `to`.
    pub leads_out: bool,
    /// Whether a path may take it from `to`.
    pub leads_in: bool,
}

impl Link {
    /// An edge of length 1, with no direction.
    pub fn plain(to: u32) -> Self {
        Self { to, length: 1, leads_out: true, leads_in: true }
    }

    /// The same edge from its other end, where this end is `from`.
    fn reversed(self, from: u32) -> Self {
        Self { to: from, leads_out: self.leads_in, leads_in: self.leads_out, ..self }
    }
}

/// What is counted in a network.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Rules {
    pub is_cycle: bool,
    /// Without it, no end of a path may be left free.
    pub visits_all: bool,
    pub is_directed: bool,
}

#[derive(Debug)]
pub(crate) struct Network {
    pub rules: Rules,
    /// One for each vertex.
    pub roles: Vec<u8>,
    starts: Vec<usize>,
    links: Vec<Link>,
}

impl Network {
    /// Each edge is given once, from either end.
    pub fn new(rules: Rules, roles: Vec<u8>, edges: &[(u32, Link)]) -> Self {
        let mut starts = vec![0; roles.len() + 1];
        for &(from, link) in edges {
            starts[from as usize] += 1;
            starts[link.to as usize] += 1;
        }
        for vertex in 1..starts.len() {
            starts[vertex] += starts[vertex - 1];
        }
        let mut links = vec![Link::default(); 2 * edges.len()];
        for &(from, link) in edges.iter().rev() {
            for (from, link) in [(from, link), (link.to, link.reversed(from))] {
                starts[from as usize] -= 1;
                links[starts[from as usize]] = link;
            }
        }
        Self { rules, roles, starts, links }
    }

    pub fn len(&self) -> usize {
        self.roles.len()
    }

    pub fn edge_count(&self) -> usize {
        self.links.len() / 2
    }

    pub fn vertices(&self) -> std::ops::Range<u32> {
        0..self.len() as u32
    }

    #[inline]
    pub fn links(&self, vertex: u32) -> &[Link] {
        &self.links[self.starts[vertex as usize]..self.starts[vertex as usize + 1]]
    }

    #[inline]
    pub fn degree(&self, vertex: u32) -> u32 {
        self.links(vertex).len() as u32
    }

    /// The links to vertices with higher numbers.
    pub fn later(&self, vertex: u32) -> impl Iterator<Item = Link> {
        self.links(vertex).iter().copied().filter(move |link| link.to > vertex)
    }

    /// Each edge once, from its lower end.
    pub fn edges(&self) -> impl Iterator<Item = (u32, Link)> {
        self.vertices().flat_map(|from| self.later(from).map(move |link| (from, link)))
    }

    /// The same network, with its vertices numbered in this order.
    pub fn renumbered(&self, order: &[u32]) -> Self {
        let mut numbers = vec![0; self.len()];
        order.iter().zip(0..).for_each(|(&vertex, number)| numbers[vertex as usize] = number);
        let renumber = |(from, link): (u32, Link)| {
            (numbers[from as usize], Link { to: numbers[link.to as usize], ..link })
        };
        let roles = order.iter().map(|&vertex| self.roles[vertex as usize]).collect();
        Self::new(self.rules, roles, &self.edges().map(renumber).collect::<Vec<_>>())
    }

    /// The vertices that links join to `start`, nearest first, and the distance of each vertex.
    pub fn breadth_first(&self, start: u32) -> (Vec<u32>, Vec<u32>) {
        let (mut distances, mut order, mut head) = (vec![u32::MAX; self.len()], vec![start], 0);
        distances[start as usize] = 0;
        while let Some(&vertex) = order.get(head) {
            head += 1;
            for link in self.links(vertex) {
                if distances[link.to as usize] == u32::MAX {
                    distances[link.to as usize] = distances[vertex as usize] + 1;
                    order.push(link.to);
                }
            }
        }
        (order, distances)
    }
}
