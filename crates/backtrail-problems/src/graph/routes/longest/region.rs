//! The vertices that a route can still use.

use crate::graph::decompose::Blocks;
use crate::graph::routes::lists::Lists;
use crate::graph::routes::{Large, Network};

/// How many tests a vertex has passed.
const LEADS_TO_AN_END: u8 = 1;
const IS_REACHED: u8 = 2;
const IS_INSIDE: u8 = 3;

/// Those that lead to an end, can be reached, and lie in the chain of blocks from the head to the root.
#[derive(Clone, Debug)]
pub(super) struct Region {
    pub vertices: Vec<u32>,
    passed: Vec<u8>,
    touched: Vec<u32>,
    blocks: Blocks,
}

impl Region {
    pub fn new(len: usize) -> Self {
        Self {
            vertices: Vec::new(),
            passed: vec![0; len],
            touched: Vec::new(),
            blocks: Blocks::new(len),
        }
    }

    #[inline]
    pub fn contains(&self, vertex: u32) -> bool {
        self.passed[vertex as usize] == IS_INSIDE
    }

    /// Becomes the region of the route that `large` is at, which goes from `root` to `head`.
    pub fn find(&mut self, network: &Network, large: &Large, root: u32, head: u32) {
        self.touched.drain(..).for_each(|vertex| self.passed[vertex as usize] = 0);
        let is_allowed = |last, it| large.is_free(it) && (last != root || large.is_end(it));
        self.touched =
            self.flood(network.backward(), root, large.room(), LEADS_TO_AN_END, is_allowed);
        self.flood(&network.out, head, large.room(), IS_REACHED, |_, _| true);
        let passed = &self.passed;
        let neighbours = |vertex| {
            network.either_way(vertex).filter(move |&it| {
                passed[it as usize] == IS_REACHED
                    || it == head
                    || (it == root && large.is_end(vertex))
            })
        };
        self.vertices = self.blocks.between(root, head, neighbours);
        self.vertices.retain(|&vertex| vertex != head);
        self.vertices.iter().for_each(|&vertex| self.passed[vertex as usize] = IS_INSIDE);
    }

    /// Lets the vertices within `levels` edges of `start` pass `test`, if they passed the one before.
    fn flood(
        &mut self,
        lists: &Lists,
        start: u32,
        levels: usize,
        test: u8,
        is_allowed: impl Fn(u32, u32) -> bool,
    ) -> Vec<u32> {
        let (mut queue, mut level, mut depth) = (vec![start], 0..1, 0);
        while depth < levels && !level.is_empty() {
            for at in level.clone() {
                for &next in lists.of(queue[at]) {
                    if self.passed[next as usize] == test - 1 && is_allowed(queue[at], next) {
                        self.passed[next as usize] = test;
                        queue.push(next);
                    }
                }
            }
            (level, depth) = (level.end..queue.len(), depth + 1);
        }
        queue
    }
}
