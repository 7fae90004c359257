//! Deciding one vertex, for a batch of frontiers.
//!
//! A path passes a vertex by, or passes through it by two of its *sides*: the piece that ends there
//! already, an edge to a later vertex, or a free end of the whole path. The work goes by pairs of
//! sides and not by frontiers, so that it has few branches to mispredict.

use backtrail::Bits;

use super::forcing::Forcing;
use super::key::{END, FULL, Key, Layout};
use super::lanes::{AtLeast, LANES, Lanes};
use super::step::Step;

/// With fewer records in a level, forcing costs more than it saves.
const LEAST_TO_FORCE: usize = 200;

/// Takes what comes of a batch. A lane is a frontier's place in it.
pub(super) trait Sink<K> {
    fn child(&mut self, key: K, lane: usize);
    fn solution(&mut self, length: u32, lane: usize);
}

#[derive(Clone, Copy, Debug)]
struct Side {
    /// The frontiers in which the path can come from here, can go on to here, and must do either.
    from: Lanes,
    to: Lanes,
    must: Lanes,
    /// Those in which it leads to an unused vertex.
    unused: Lanes,
    /// The field that holds its far end: [`END`] for the vertex's own piece, [`FULL`] for a free end.
    code: u32,
    length: u32,
    /// The free end that it takes.
    end: u32,
}

#[derive(Debug)]
pub(super) struct Expander<K> {
    most_length: Option<u32>,
    forcing: Option<Forcing>,
    sides: Vec<Side>,
    /// The frontiers with the arriving vertices, and with the vertex's own field moved to [`END`].
    before: Vec<K>,
    /// What they become if the vertex gets no new edge.
    after: Vec<K>,
}

impl<K: Key> Expander<K> {
    pub fn new(most_length: Option<u32>) -> Self {
        Self {
            most_length,
            forcing: None,
            sides: Vec::new(),
            before: Vec::new(),
            after: Vec::new(),
        }
    }

    pub fn start(&mut self, step: &Step<'_, K>, records: usize) {
        self.forcing = None;
        if step.network.rules.visits_all && records >= LEAST_TO_FORCE {
            self.forcing = Forcing::new(step);
        }
    }

    /// Decides the step's vertex in up to [`LANES`] frontiers.
    #[inline(always)]
    pub fn expand(&mut self, step: &Step<'_, K>, keys: &[K], sink: &mut impl Sink<K>) {
        debug_assert!(keys.len() <= LANES);
        let (layout, rules) = (step.layout, step.network.rules);
        self.before.clear();
        self.before.extend(keys.iter().map(|key| key.plus(step.own_arrival)));
        let mut free = [Lanes::NONE; 2];
        for end in Bits(step.free_ends.into()) {
            free[end as usize] = Lanes::of(keys, |key| key.bits_from(end) & 1 == 0);
        }
        let alive = match &mut self.forcing {
            Some(forcing) => forcing.run(step, &self.before, free),
            None => Lanes::first(keys.len()),
        };
        let is_full = self.find_sides(step, free);

        self.after.clear();
        self.after.extend(self.before.iter().map(|key| key.without(layout.field(END))));
        for &code in &step.unusable {
            // To call such a vertex full lets more frontiers be equal.
            for key in &mut self.after {
                let is_unused = layout.get(*key, code) == code;
                *key = key.without(if is_unused { layout.field(code) } else { K::ZERO });
            }
        }

        let mut musts = AtLeast::default();
        for side in &self.sides {
            musts.add(side.must);
        }
        let passed_by = alive & !musts.one & (is_full | alive.when(!rules.visits_all));
        for (word, &lanes) in passed_by.0.iter().enumerate() {
            for lane in Bits(lanes).map(|bit| 64 * word + bit as usize) {
                sink.child(self.after[lane], lane);
            }
        }

        let open = alive & !is_full & !musts.three;
        for (index, a) in self.sides.iter().enumerate() {
            for b in &self.sides[index + 1..] {
                let leaves_out = musts.one & !(a.must | b.must) | musts.two & !(a.must & b.must);
                let mut lanes = open & !leaves_out;
                if a.code == b.code {
                    lanes = lanes & a.unused;
                }
                if let Some(most) = self.most_length.filter(|_| !lanes.is_empty()) {
                    let room = i64::from(most) - i64::from(a.length) - i64::from(b.length);
                    lanes = lanes & Lanes::of(keys, |key| i64::from(layout.length(key)) <= room);
                }
                for is_reversed in
                    [false, true].into_iter().take(1 + usize::from(rules.is_directed))
                {
                    let suits = if is_reversed { b.from & a.to } else { a.from & b.to };
                    if !(lanes & suits).is_empty() {
                        self.join(step, [a, b], is_reversed, lanes & suits, sink);
                    }
                }
            }
        }
    }

    /// Also moves the vertex off the frontier. Returns the frontiers in which it was full.
    #[inline(always)]
    fn find_sides(&mut self, step: &Step<'_, K>, free: [Lanes; 2]) -> Lanes {
        let (layout, rules, vertex) = (step.layout, step.network.rules, step.frontier[0]);
        let code = step.code(vertex);
        let (own, is_full) = side_at(layout, &self.before, code);
        let is_end = !is_full & !own.unused;
        self.sides.clear();
        let (from, to) = (own.from & is_end, own.to & is_end);
        self.sides.push(Side { from, to, must: is_end, code: END, ..own });
        for key in &mut self.before {
            let moved = layout.only(END, layout.get(*key, code));
            *key = key.without(layout.field(code)).plus(step.arrivals).plus(moved);
        }

        let free_for = |ends: u8| [free[0].when(ends & 1 != 0), free[1].when(ends & 2 != 0)];
        for (index, edge) in step.edges.iter().enumerate() {
            let (mut side, is_full) = side_at(layout, &self.before, edge.code);
            let mut can = !Lanes::NONE;
            if edge.is_last {
                let [start, finish] = free_for(edge.may_end);
                can = !side.unused | start | finish;
                side.must = !is_full & !side.unused & !(start | finish);
                side.must = side.must | side.unused.when(rules.visits_all);
            }
            if let Some(forcing) = &self.forcing {
                can = can & forcing.edges[index].can;
                side.must = side.must | forcing.edges[index].must;
            }
            side.from = (side.from & can).when(edge.link.leads_in);
            side.to = (side.to & can).when(edge.link.leads_out);
            side.length = if self.most_length.is_some() { edge.link.length } else { 0 };
            self.sides.push(side);
        }

        if step.may_end(vertex) != 0 {
            let [start, finish] = free_for(step.may_end(vertex));
            // With no direction, an end can be on either side, and the start is taken first.
            let ends = match rules.is_directed {
                true => [(start, Lanes::NONE), (Lanes::NONE, finish)],
                false => [(start, start), (finish & !start, finish & !start)],
            };
            for ((from, to), end) in ends.into_iter().zip([1, 2]) {
                self.sides.push(Side { from, to, unused: Lanes::NONE, code: FULL, end, ..own });
            }
        }
        is_full
    }

    /// Passes through the vertex from one side to the other.
    #[inline(always)]
    fn join(
        &self,
        step: &Step<'_, K>,
        [a, b]: [&Side; 2],
        is_reversed: bool,
        lanes: Lanes,
        sink: &mut impl Sink<K>,
    ) {
        let layout = step.layout;
        let filled = |side: &Side| if side.end == 0 { layout.field(side.code) } else { K::ZERO };
        let (filled_a, filled_b) = (filled(a), filled(b));
        let added = K::shifted(a.length + b.length, layout.length_shift);
        let added = added.plus(layout.only(FULL, a.end | b.end));
        let [mark_a, mark_b] =
            if is_reversed { [0, layout.needs_in] } else { [layout.needs_in, 0] };
        // Only the later side can be a free end.
        let (mask_b, end_b) = if b.end == 0 { (layout.code_mask, 0) } else { (0, END) };
        let loop_code = if b.end == 0 { b.code } else { u32::MAX };

        for (word, &lanes) in lanes.0.iter().enumerate() {
            for lane in Bits(lanes).map(|bit| 64 * word + bit as usize) {
                let far_a = layout.get(self.before[lane], a.code) & layout.code_mask;
                let far_b = layout.get(self.before[lane], b.code) & mask_b | end_b;
                let rest = self.after[lane].without(filled_a).without(filled_b).plus(added);
                let is_loop = far_a == loop_code;
                if is_loop | (far_a | far_b == END) {
                    if is_loop == step.network.rules.is_cycle && step.is_whole(rest) {
                        sink.solution(layout.length(rest), lane);
                    }
                    continue;
                }
                let child = layout.set(rest, far_a, far_b | mark_a);
                let child = layout.set(child, far_b, far_a | mark_b);
                sink.child(child.without(layout.field(END)), lane);
            }
        }
    }
}

/// The side that leads to the vertex with this code, and the frontiers in which that one is full.
#[inline(always)]
fn side_at<K: Key>(layout: Layout, keys: &[K], code: u32) -> (Side, Lanes) {
    let is_full = Lanes::of(keys, |key| layout.get(key, code) == FULL);
    let unused = Lanes::of(keys, |key| layout.get(key, code) == code);
    let (mut from, mut to) = (!is_full, !is_full);
    if layout.needs_in != 0 {
        let needs_in = Lanes::of(keys, |key| layout.get(key, code) & layout.needs_in != 0);
        (from, to) = (from & !needs_in, needs_in | unused);
    }
    (Side { from, to, must: Lanes::NONE, unused, code, length: 0, end: 0 }, is_full)
}
