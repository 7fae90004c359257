//! A kernel that sees, from degrees alone, that a frontier cannot lead to a path through every vertex.
//!
//! The next 64 vertices are the bits of a word. On a board, edges span only a few distances in the
//! order of the vertices, so all the edges of one span are a word too. A vertex with no edge to spare
//! must use all that it has, which may leave its neighbours with fewer. Most frontiers end that way.

use std::cmp::Ordering;

use super::plan::Graph;

const SPANS: usize = 4;

/// The degrees so far of the next vertices, with the first at bit 0.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Degrees {
    pub one_or_two: u64,
    pub two: u64,
}

impl Degrees {
    /// The same, from the next vertex on.
    #[inline]
    pub fn moved_on(self) -> Self {
        Self { one_or_two: self.one_or_two >> 1, two: self.two >> 1 }
    }
}

#[derive(Debug)]
pub(super) struct DegreeCheck {
    spans: [u32; SPANS],
    views: Vec<View>,
}

/// The graph as it looks from one vertex on.
#[derive(Clone, Copy, Debug, Default)]
struct View {
    /// For each span, the vertices with an edge to the one so much later.
    edges: [u64; SPANS],
    /// The vertices whose edges are all in view.
    inner: u64,
    fixed_ends: u64,
    /// The vertices that may take each of the free ends.
    may_end: [u64; 2],
}

impl DegreeCheck {
    /// `None` unless the path must visit every vertex, and the edges have few spans and short ones.
    pub fn new(graph: &Graph) -> Option<Self> {
        let spans_at =
            |vertex: usize| graph.later[vertex].iter().map(move |&next| next - vertex as u32);
        let mut spans: Vec<u32> = (0..graph.later.len()).flat_map(spans_at).collect();
        spans.sort_unstable();
        spans.dedup();
        let longest = *spans.last().filter(|&&span| graph.visits_all && span < 32)?;
        (spans.len() <= SPANS).then(|| spans.resize(SPANS, 0))?;

        let (mut views, mut view) = (Vec::new(), View::default());
        for vertex in (0..graph.later.len()).rev() {
            let push = |set: &mut u64, is_in: bool| *set = *set << 1 | u64::from(is_in);
            for (edges, &span) in view.edges.iter_mut().zip(&spans) {
                push(edges, spans_at(vertex).any(|own| own == span));
            }
            for (end, may_end) in view.may_end.iter_mut().enumerate() {
                push(may_end, graph.ends.may_end(vertex) >> end & 1 == 1);
            }
            push(&mut view.fixed_ends, graph.ends.fixed().contains(&(vertex as u32)));
            push(&mut view.inner, true);
            let is_cut_off = views.len() >= 64;
            views.push(View { inner: view.inner >> if is_cut_off { longest } else { 0 }, ..view });
        }
        views.reverse();
        Some(Self { spans: spans.try_into().ok()?, views })
    }

    /// Whether the vertices from `vertex` on cannot all get their edges.
    #[inline]
    pub fn is_infeasible(&self, vertex: u32, degrees: Degrees, free_ends: u64) -> bool {
        let (view, spans) = (&self.views[vertex as usize], self.spans);
        let has_one = degrees.one_or_two | view.fixed_ends;
        let open = !(degrees.two | degrees.one_or_two & view.fixed_ends);
        let may_end = [0, 1].map(|end| view.may_end[end] * (free_ends >> end & 1));
        let mut flexible = may_end[0] | may_end[1];
        let mut edges: [u64; SPANS] =
            std::array::from_fn(|span| view.edges[span] & open & !(!open >> spans[span]));
        loop {
            // How many edges each vertex could have in the end, and how many it must.
            let [one, two, three] = at_least(has_one, edges, spans);
            let (checked, lacks_one) = (view.inner & open, view.inner & open & !two);
            if checked & !one != 0 || lacks_one & !flexible != 0 {
                return true;
            }
            // Each of those takes a free end, which may be the last.
            if lacks_one != 0 {
                let ends = may_end.iter().filter(|&&vertices| vertices != 0).count() as u32;
                match lacks_one.count_ones().cmp(&ends) {
                    Ordering::Greater => return true,
                    Ordering::Equal => flexible = lacks_one,
                    Ordering::Less => {}
                }
            }
            let tight = checked & !three & !flexible | lacks_one;
            let forced: [u64; SPANS] =
                std::array::from_fn(|span| edges[span] & (tight | tight >> spans[span]));
            let [_, is_full, is_overfull] = at_least(has_one, forced, spans);
            if is_overfull & open != 0 {
                return true;
            }
            let before = edges;
            for span in 0..SPANS {
                edges[span] &= forced[span] | !(is_full | is_full >> spans[span]);
            }
            if edges == before {
                return false;
            }
        }
    }
}

/// The vertices that have at least one, two and three edges, counting one for those in `has_one`.
#[inline]
fn at_least(has_one: u64, edges: [u64; SPANS], spans: [u32; SPANS]) -> [u64; 3] {
    let [mut one, mut two, mut three] = [has_one, 0, 0];
    for (edges, span) in edges.into_iter().zip(spans) {
        for ends in [edges, edges << span] {
            (one, two, three) = (one | ends, two | one & ends, three | two & ends);
        }
    }
    [one, two, three]
}
