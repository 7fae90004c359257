//! Whether an end can be reached from a vertex, and by which way.
//!
//! The search is breadth first from both sides, and always extends the side that has cost less. So
//! a failure costs about as much as the smaller side. A success is usually near, since it is enough
//! to meet the witness. Nothing here takes time in proportion to the whole network.

use super::Network;

/// The farthest from a cycle's root that distances are measured.
const MOST_RADIUS: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Mark {
    Free,
    Route,
    Forward,
    Backward,
}

/// What is known of one vertex.
#[derive(Clone, Copy, Debug)]
struct Slot {
    mark: Mark,
    /// How much nearer to the root it is than `radius + 1` edges, or 0.
    nearness: u8,
    /// The vertex from which the search came to it.
    parent: u32,
    /// Its index in the witness, if it is there.
    place: u32,
}

/// One side of the search.
#[derive(Clone, Debug, Default)]
struct Side {
    queue: Vec<u32>,
    /// So many of the queue have been extended, in so many levels.
    done: usize,
    depth: usize,
    /// The edges of the whole queue.
    cost: usize,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Lookahead {
    slots: Vec<Slot>,
    root: u32,
    lowest_end: u32,
    radius: u8,
    /// The root, and the vertices within the radius.
    near: Vec<u32>,
    /// A way from the head to an end, last first.
    witness: Vec<u32>,
    /// For each step: how much of the witness it kept, and where in `dropped` the rest is.
    steps: Vec<(usize, usize)>,
    dropped: Vec<u32>,
    /// The vertex last approved at this node, and how much of the witness follows its `detour`.
    approved: Option<(u32, usize)>,
    detour: Vec<u32>,
    forward: Side,
    backward: Side,
}

impl Lookahead {
    pub fn new(len: usize) -> Self {
        let slot = Slot { mark: Mark::Free, nearness: 0, parent: 0, place: 0 };
        Self { slots: vec![slot; len], ..Self::default() }
    }

    #[inline]
    pub fn witness(&self) -> &[u32] {
        &self.witness
    }

    #[inline]
    pub fn is_free(&self, vertex: u32) -> bool {
        self.slots[vertex as usize].mark == Mark::Free
    }

    /// Whether a vertex is free, and not the next of the witness.
    #[inline]
    pub fn is_new(&self, vertex: u32) -> bool {
        self.is_free(vertex) && self.witness.last() != Some(&vertex)
    }

    #[inline]
    pub fn is_end(&self, vertex: u32) -> bool {
        self.slots[vertex as usize].nearness == self.radius && vertex >= self.lowest_end
    }

    /// Gets ready for the routes of an opening. For short cycles, it measures distances to the root.
    pub fn aim(&mut self, network: &Network, root: u32, first: u32) {
        self.lowest_end = network.lowest_end(root, first);
        if self.near.first() == Some(&root) {
            return;
        }
        self.near.drain(..).for_each(|vertex| self.slots[vertex as usize].nearness = 0);
        let half = network.room / 2 + 1;
        let is_short = !network.is_path && half <= MOST_RADIUS;
        (self.root, self.radius, self.approved) =
            (root, if is_short { half as u8 } else { 1 }, None);
        self.near.push(root);
        let mut level = 0..1;
        for nearness in (1..=self.radius).rev() {
            for at in level.clone() {
                for &vertex in network.backward().of(self.near[at]) {
                    if vertex > root && self.slots[vertex as usize].nearness == 0 {
                        self.slots[vertex as usize].nearness = nearness;
                        self.near.push(vertex);
                    }
                }
            }
            level = level.end..self.near.len();
        }
    }

    /// Whether at most `room` free vertices lead from `start` to an end.
    #[inline]
    pub fn leads_to_end(&mut self, network: &Network, start: u32, room: usize) -> bool {
        if !self.may_fit(start, room) {
            return false;
        }
        self.detour.clear();
        let kept = self.joins(start, room).or_else(|| self.search(network, start, room));
        self.approved = kept.map(|kept| (start, kept));
        kept.is_some()
    }

    /// Steps to a vertex that leads to an end.
    #[inline]
    pub fn enter(&mut self, network: &Network, vertex: u32, room: usize) {
        if self.approved.is_none_or(|(approved, _)| approved != vertex) {
            self.leads_to_end(network, vertex, room);
        }
        let (_, kept) = self.approved.take().expect("only valid choices are made");
        self.slots[vertex as usize].mark = Mark::Route;
        self.steps.push((kept, self.dropped.len()));
        self.dropped.extend(self.witness.drain(kept..));
        extend(&mut self.witness, &mut self.slots, &self.detour);
    }

    /// Takes back the last step.
    #[inline]
    pub fn leave(&mut self, vertex: u32) {
        let (kept, dropped) = self.steps.pop().expect("a step has been made");
        (self.slots[vertex as usize].mark, self.approved) = (Mark::Free, None);
        self.witness.truncate(kept);
        extend(&mut self.witness, &mut self.slots, &self.dropped[dropped..]);
        self.dropped.truncate(dropped);
    }

    #[inline]
    fn may_fit(&self, vertex: u32, room: usize) -> bool {
        usize::from(self.radius - self.slots[vertex as usize].nearness) <= room
    }

    /// How much of the witness leads from `vertex` to an end, if that fits in `room`.
    #[inline]
    fn joins(&self, vertex: u32, room: usize) -> Option<usize> {
        let place = self.slots[vertex as usize].place as usize;
        if place <= room && self.witness.get(place) == Some(&vertex) {
            return Some(place);
        }
        self.is_end(vertex).then_some(0)
    }

    /// Finds a `detour`, and gives how much of the witness follows it.
    fn search(&mut self, network: &Network, start: u32, room: usize) -> Option<usize> {
        self.slots[start as usize].mark = Mark::Forward;
        self.forward.restart(start, network.out.of(start).len());
        self.backward.restart(self.root, network.backward().of(self.root).len());
        let mut kept = None;
        // The forward side knows an end when it sees one, so the first level back is no gain.
        while kept.is_none()
            && self.forward.depth + self.backward.depth.max(1) <= room
            && [&self.forward, &self.backward].iter().all(|side| side.done < side.queue.len())
        {
            kept = match self.forward.cost <= self.backward.cost {
                true => self.extend_forward(network, room),
                false => self.extend_backward(network),
            };
        }
        for &vertex in self.forward.queue.iter().chain(&self.backward.queue) {
            self.slots[vertex as usize].mark = Mark::Free;
        }
        kept
    }

    fn extend_forward(&mut self, network: &Network, room: usize) -> Option<usize> {
        let room = room - self.forward.depth;
        for at in self.forward.next_level() {
            let vertex = self.forward.queue[at];
            for &next in &network.out.items[network.onward(self.root, vertex, room)] {
                match self.slots[next as usize].mark {
                    Mark::Backward => return Some(self.meet(vertex, next)),
                    Mark::Free if self.may_fit(next, room - 1) => {}
                    _ => continue,
                }
                self.slots[next as usize].parent = vertex;
                if let Some(kept) = self.joins(next, room - 1) {
                    self.trace(next, self.forward.queue[0]);
                    return Some(kept);
                }
                self.slots[next as usize].mark = Mark::Forward;
                self.forward.push(next, network.out.of(next).len());
            }
        }
        None
    }

    fn extend_backward(&mut self, network: &Network) -> Option<usize> {
        for at in self.backward.next_level() {
            let vertex = self.backward.queue[at];
            let lowest = if at == 0 { self.lowest_end } else { self.root + 1 };
            for &next in network.backward().of(vertex).iter().rev().take_while(|&&it| it >= lowest)
            {
                let slot = &mut self.slots[next as usize];
                match slot.mark {
                    Mark::Forward => return Some(self.meet(next, vertex)),
                    Mark::Free => (slot.mark, slot.parent) = (Mark::Backward, vertex),
                    _ => continue,
                }
                self.backward.push(next, network.backward().of(next).len());
            }
        }
        None
    }

    /// Makes the detour through an edge between the two sides. It keeps none of the witness.
    fn meet(&mut self, forward: u32, backward: u32) -> usize {
        self.trace(backward, self.root);
        self.detour.reverse();
        self.trace(forward, self.forward.queue[0]);
        0
    }

    fn trace(&mut self, mut vertex: u32, origin: u32) {
        while vertex != origin {
            self.detour.push(vertex);
            vertex = self.slots[vertex as usize].parent;
        }
    }
}

#[inline]
fn extend(witness: &mut Vec<u32>, slots: &mut [Slot], vertices: &[u32]) {
    for &vertex in vertices {
        slots[vertex as usize].place = witness.len() as u32;
        witness.push(vertex);
    }
}

impl Side {
    fn restart(&mut self, origin: u32, edges: usize) {
        self.queue.clear();
        (self.done, self.depth, self.cost) = (0, 0, 0);
        self.push(origin, edges);
    }

    fn push(&mut self, vertex: u32, edges: usize) {
        self.queue.push(vertex);
        self.cost += edges;
    }

    fn next_level(&mut self) -> std::ops::Range<usize> {
        self.depth += 1;
        std::mem::replace(&mut self.done, self.queue.len())..self.queue.len()
    }
}
