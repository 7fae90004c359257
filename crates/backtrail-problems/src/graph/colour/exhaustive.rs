//! DSATUR on bitsets, for a set number of colours. It can pause, and it never opens a colour
//! while a lower one is unused.

use backtrail::{Bits, Watch};

use super::WORK_PER_LOOK;
use super::adjacency::Adjacency;

/// No more than so many vertices are compared to settle a tie.
const MOST_TIES: usize = 32;

/// Why a search returned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Step {
    Solution,
    Exhausted,
    Paused,
}

#[derive(Clone, Copy)]
struct Level {
    vertex: u32,
    colour: u32,
    /// The colours in use before it, and the length of the trail.
    used: u32,
    trail: usize,
}

pub(super) struct Exhaustive {
    k: u32,
    /// The first vertices to colour.
    clique: Vec<u32>,
    /// The neighbours of each vertex, as the words of a bitset that are not 0, with their indices.
    rows: Vec<Box<[(usize, u64)]>>,
    uncoloured: Vec<u64>,
    /// For each word of vertices and each colour, those that no neighbour keeps from it.
    allowed: Vec<u64>,
    /// For each vertex, the number of those colours.
    options: Vec<u32>,
    levels: Vec<Level>,
    /// The vertices that lost a colour, by words.
    trail: Vec<(usize, u64)>,
    ties: Vec<u32>,
    /// Whether there is nothing more to see below this node.
    is_at_leaf: bool,
    work: u64,
}

impl Exhaustive {
    pub fn new(graph: &Adjacency, k: u32, clique: &[u32]) -> Self {
        let words = |vertices: &[u32]| -> Box<[(usize, u64)]> {
            let word =
                |run: &[u32]| (run[0] as usize / 64, run.iter().map(|it| 1 << (it % 64)).sum());
            vertices.chunk_by(|one, other| one / 64 == other / 64).map(word).collect()
        };
        let all = words(&graph.vertices().collect::<Vec<_>>());
        Self {
            k,
            clique: clique.to_vec(),
            rows: graph.vertices().map(|vertex| words(graph.of(vertex))).collect(),
            uncoloured: all.iter().map(|it| it.1).collect(),
            allowed: vec![u64::MAX; all.len() * k as usize],
            options: vec![k; graph.len()],
            levels: Vec::new(),
            trail: Vec::new(),
            ties: Vec::new(),
            is_at_leaf: false,
            work: 0,
        }
    }

    /// Goes on to the next colouring, and takes its steps from `work`.
    pub fn run(&mut self, work: &mut u64, watch: &Watch<'_>) -> Step {
        let until = self.work.saturating_add(*work);
        let step = loop {
            if self.is_at_leaf {
                let Some(Level { vertex, colour, .. }) = self.undo() else { break Step::Exhausted };
                self.try_from(vertex, colour + 1);
                continue;
            }
            if self.levels.len() == self.rows.len() {
                self.is_at_leaf = true;
                break Step::Solution;
            }
            let before = self.work;
            let vertex = self.select();
            let is_look_due = before / WORK_PER_LOOK != self.work / WORK_PER_LOOK;
            if before >= until || (is_look_due && watch.should_stop()) {
                break Step::Paused;
            }
            self.try_from(vertex, 0);
        };
        *work = until.saturating_sub(self.work);
        step
    }

    /// The colours that were chosen on the way to where it paused.
    pub fn path(&self) -> Vec<u32> {
        self.levels.iter().map(|level| level.colour).collect()
    }

    /// Goes from the root to where an earlier search paused.
    pub fn replay(&mut self, path: &[u32]) {
        for &colour in path.iter().take(self.rows.len()) {
            if !self.is_at_leaf {
                let vertex = self.select();
                self.try_from(vertex, colour);
            }
        }
    }

    /// The colour of each vertex, at a solution.
    pub fn colours(&self) -> Vec<u32> {
        let mut colours = vec![0; self.rows.len()];
        self.levels.iter().for_each(|level| colours[level.vertex as usize] = level.colour);
        colours
    }

    /// The number of colours in use.
    pub fn used(&self) -> u32 {
        self.levels.last().map_or(0, |level| level.used.max(level.colour + 1))
    }

    /// A vertex with the fewest options. Sewell's rule settles a tie: it is the one that shares
    /// the most options with its neighbours.
    fn select(&mut self) -> u32 {
        self.work += 20;
        if let Some(&vertex) = self.clique.get(self.levels.len()) {
            return vertex;
        }
        let mut fewest = u32::MAX;
        for (word, &bits) in self.uncoloured.iter().enumerate() {
            self.work += 1 + u64::from(bits.count_ones());
            for vertex in Bits(bits).map(|bit| word as u32 * 64 + bit) {
                let options = self.options[vertex as usize];
                if options <= 1 {
                    return vertex;
                } else if options < fewest {
                    fewest = options;
                    self.ties.clear();
                }
                if options == fewest && self.ties.len() < MOST_TIES {
                    self.ties.push(vertex);
                }
            }
        }
        if let [only] = self.ties[..] {
            return only;
        }
        let open = self.k.min(self.used() + 1) as usize;
        let (mut best, mut most) = (self.ties[0], 0);
        for &vertex in &self.ties {
            let (row, mut shared) = (&self.rows[vertex as usize], 0);
            for colour in (0..open).filter(|&colour| self.allows(vertex, colour as u32)) {
                for &(word, bits) in row {
                    let allowed = self.allowed[word * self.k as usize + colour];
                    shared += (bits & self.uncoloured[word] & allowed).count_ones();
                }
            }
            self.work += (open + 2 * fewest as usize * row.len()) as u64;
            if shared > most {
                (best, most) = (vertex, shared);
            }
        }
        best
    }

    #[inline]
    fn allows(&self, vertex: u32, colour: u32) -> bool {
        self.allowed[vertex as usize / 64 * self.k as usize + colour as usize] >> (vertex % 64) & 1
            == 1
    }

    /// Gives `vertex` its lowest colour from `first` on, if it has one.
    fn try_from(&mut self, vertex: u32, first: u32) {
        let used = self.used();
        let colour = (first..self.k.min(used + 1)).find(|&colour| self.allows(vertex, colour));
        self.is_at_leaf = colour.is_none();
        let Some(colour) = colour else { return };
        self.levels.push(Level { vertex, colour, used, trail: self.trail.len() });
        self.uncoloured[vertex as usize / 64] ^= 1 << (vertex % 64);
        for &(word, bits) in &self.rows[vertex as usize] {
            let allowed = &mut self.allowed[word * self.k as usize + colour as usize];
            let losers = bits & *allowed & self.uncoloured[word];
            *allowed ^= losers;
            self.trail.push((word, losers));
            for bit in Bits(losers) {
                let options = &mut self.options[word * 64 + bit as usize];
                *options -= 1;
                self.is_at_leaf |= *options == 0;
            }
        }
    }

    fn undo(&mut self) -> Option<Level> {
        let level = self.levels.pop()?;
        self.uncoloured[level.vertex as usize / 64] ^= 1 << (level.vertex % 64);
        for (word, losers) in self.trail.drain(level.trail..) {
            self.allowed[word * self.k as usize + level.colour as usize] ^= losers;
            Bits(losers).for_each(|bit| self.options[word * 64 + bit as usize] += 1);
        }
        Some(level)
    }
}
