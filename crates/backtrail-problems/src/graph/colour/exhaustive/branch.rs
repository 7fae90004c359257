//! Choosing what to branch on.

use backtrail::Bits;

use super::domains::{Domains, Set, set_of};

/// No more than so many vertices are compared to settle a tie.
const MOST_TIES: usize = 32;

/// A neighbour with the fewest options counts so much more than one with the next fewest.
const WEIGHT_OF_FEWEST: u32 = 3;

/// Assignments of which every colouring has just one.
#[derive(Clone, Copy)]
pub(super) enum Branch {
    /// The colours below `open`, for one vertex.
    Colours { vertex: u32, open: u32 },
    /// The vertices of a full clique, for one colour.
    Places { clique: u32, colour: u32 },
}

/// A *full* clique has as many vertices as there are colours, so it must have each colour.
struct FullClique {
    vertices: Vec<u32>,
    set: Set,
    /// The colours that it does not have yet.
    missing: u64,
}

pub(super) struct Brancher {
    cliques: Vec<FullClique>,
    cliques_of: Vec<Vec<u32>>,
    /// Whether every vertex is in a full clique, as in a queens graph. A colour then has few ways
    /// to meet them all, so it pays to finish one colour before starting the next.
    goes_by_colour: bool,
    ties: Vec<u32>,
    /// By words, the vertices with the fewest options, and those with one more.
    scarce: Vec<[u64; 2]>,
    pub work: u64,
}

impl Brancher {
    /// There may be `full_cliques` only with up to 64 colours.
    pub fn new(domains: &Domains, full_cliques: Vec<Vec<u32>>) -> Self {
        let mut cliques_of = vec![Vec::new(); domains.options.len()];
        for (clique, number) in full_cliques.iter().zip(0..) {
            clique.iter().for_each(|&vertex| cliques_of[vertex as usize].push(number));
        }
        let full = |vertices: Vec<u32>| FullClique {
            set: set_of(&vertices),
            missing: u64::MAX >> (64 - vertices.len()),
            vertices,
        };
        Self {
            cliques: full_cliques.into_iter().map(full).collect(),
            goes_by_colour: cliques_of.iter().all(|cliques| !cliques.is_empty()),
            cliques_of,
            ties: Vec::new(),
            scarce: vec![[0; 2]; domains.uncoloured.len()],
            work: 0,
        }
    }

    /// The vertex and the colour of a branch's assignment with this index, if it has so many.
    #[inline(always)]
    pub fn assignment(&self, branch: Branch, index: u32) -> Option<(u32, u32)> {
        match branch {
            Branch::Colours { vertex, open } => (index < open).then_some((vertex, index)),
            Branch::Places { clique, colour } => {
                Some((*self.cliques[clique as usize].vertices.get(index as usize)?, colour))
            }
        }
    }

    /// Notes that a vertex has got or lost a colour.
    #[inline(always)]
    pub fn toggle(&mut self, vertex: u32, colour: u32) {
        for &clique in &self.cliques_of[vertex as usize] {
            self.cliques[clique as usize].missing ^= 1 << colour;
        }
    }

    /// A forced step if there is one. Only the colours below `open` are worth trying.
    #[inline(always)]
    pub fn choose(&mut self, domains: &Domains, open: u32) -> Branch {
        let mut fewest = u32::MAX;
        for (word, &bits) in domains.uncoloured.iter().enumerate() {
            self.work += 1 + u64::from(bits.count_ones());
            for vertex in Bits(bits).map(|bit| word as u32 * 64 + bit) {
                let options = domains.options[vertex as usize];
                if options <= 1 {
                    return Branch::Colours { vertex, open };
                }
                fewest = fewest.min(options);
            }
        }
        match self.choose_places(domains) {
            Some(branch) => branch,
            None => Branch::Colours { vertex: self.best_tie(domains, fewest, open), open },
        }
    }

    /// A colour with one place left in a full clique, or none. Going by colour, it is otherwise
    /// the lowest colour that is missing anywhere, in the clique with the fewest places for it.
    #[inline(always)]
    fn choose_places(&mut self, domains: &Domains) -> Option<Branch> {
        let (mut best, mut least) = (None, (u32::MAX, 0));
        for (FullClique { set, missing, .. }, clique) in self.cliques.iter().zip(0..) {
            self.work += 1 + 2 * set.len() as u64 * u64::from(missing.count_ones());
            for colour in Bits(*missing) {
                let mut places = 0;
                for &(word, bits) in set {
                    places += (bits & domains.takers(word, colour)).count_ones();
                }
                if places <= 1 {
                    return Some(Branch::Places { clique, colour });
                } else if self.goes_by_colour && (colour, places) < least {
                    (best, least) = (Some(Branch::Places { clique, colour }), (colour, places));
                }
            }
        }
        best
    }

    /// Of the vertices with the `fewest` options, the one that shares the most with neighbours that
    /// have few themselves. This weights Sewell's rule towards the steps that force others.
    #[inline(always)]
    fn best_tie(&mut self, domains: &Domains, fewest: u32, open: u32) -> u32 {
        self.ties.clear();
        for (word, &bits) in domains.uncoloured.iter().enumerate() {
            let (mut tied, mut next) = (0, 0);
            for bit in Bits(bits) {
                let options = domains.options[word * 64 + bit as usize];
                tied |= u64::from(options == fewest) << bit;
                next |= u64::from(options == fewest + 1) << bit;
            }
            self.scarce[word] = [tied, next];
            self.work += u64::from(bits.count_ones());
            let room = MOST_TIES - self.ties.len();
            self.ties.extend(Bits(tied).map(|bit| word as u32 * 64 + bit).take(room));
        }
        if let [only] = self.ties[..] {
            return only;
        }
        let (mut best, mut most) = (self.ties[0], 0);
        for &vertex in &self.ties {
            let (neighbours, mut shared) = (&domains.neighbours[vertex as usize], 0);
            for colour in (0..open).filter(|&colour| domains.allows(vertex, colour)) {
                for &(word, bits) in neighbours {
                    let (losers, [tied, next]) =
                        (bits & domains.takers(word, colour), self.scarce[word]);
                    shared += WEIGHT_OF_FEWEST * (losers & tied).count_ones()
                        + (losers & next).count_ones();
                }
            }
            self.work += u64::from(open) + 3 * u64::from(fewest) * neighbours.len() as u64;
            if shared > most {
                (best, most) = (vertex, shared);
            }
        }
        best
    }
}
