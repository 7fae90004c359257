//! Deciding the edges of one vertex.

use super::degrees::Degrees;
use super::plan::{END, FULL, Plan, Step, UNUSED};
use super::ways::{self, STOP, WAYS};

/// What came of a way.
pub(super) enum Outcome {
    Open,
    Whole,
    Dead,
}

impl Plan {
    #[inline(always)]
    pub(super) fn is_infeasible(&self, vertex: u32, frontier: &[u64], degrees: Degrees) -> bool {
        let Some(degree_check) = &self.degree_check else { return false };
        degree_check.is_infeasible(vertex, degrees, !self.ends_taken.get(frontier))
    }

    /// The ways at a vertex that overfill none of its later neighbours, and strand none.
    #[inline(always)]
    pub(super) fn ways(&self, step: &Step, frontier: &[u64]) -> u64 {
        let free_ends = !self.ends_taken.get(frontier);
        let degree = |mate: u64| mate.min(END) as usize;
        let mut ways = step.ways[degree(step.own.get(frontier))];
        if step.may_end & free_ends == 0 {
            ways &= !ways::using(STOP);
        }
        for edge in &self.edges[step.edges.clone()] {
            let mate = edge.fresh.unwrap_or_else(|| edge.field.get(frontier));
            ways &= edge.ways[usize::from(edge.may_end & free_ends != 0)][degree(mate)];
        }
        ways
    }

    /// Gives a vertex the edges of `way`, and takes it off the frontier.
    #[inline(always)]
    pub(super) fn take(
        &self,
        step: &Step,
        way: u32,
        frontier: &mut [u64],
        degrees: &mut Degrees,
    ) -> Outcome {
        let (edges, own) = (&self.edges[step.edges.clone()], step.own.get(frontier));
        step.own.set(frontier, UNUSED);
        for &(field, mate) in &step.arrivals {
            field.set(frontier, mate);
        }
        let [first, second] = WAYS[way as usize];
        let Some(first) = first else { return Outcome::Open };

        // Follows an edge to the far end of what it joins. That is no longer an end itself.
        let mut follow = |edge: u8| {
            let Some(edge) = edges.get(usize::from(edge)) else {
                let (taken, free) =
                    (self.ends_taken.get(frontier), step.may_end & !self.ends_taken.get(frontier));
                self.ends_taken.set(frontier, taken | free & free.wrapping_neg());
                return [END, END];
            };
            let mate = edge.field.get(frontier);
            edge.field.set(frontier, FULL);
            degrees.two |= degrees.one_or_two & edge.bit;
            degrees.one_or_two |= edge.bit;
            [edge.code, if mate == UNUSED { edge.code } else { mate }]
        };
        let [near, one_end] = follow(first);
        let other_end = second.map_or(own, |second| follow(second)[1]);

        if other_end == near && near != END {
            return if self.is_cycle { self.judge(step, frontier) } else { Outcome::Dead };
        }
        if one_end == END && other_end == END {
            return self.judge(step, frontier);
        }
        for (end, mate) in [(one_end, other_end), (other_end, one_end)] {
            if end != END {
                self.fields[end as usize].set(frontier, mate);
            }
        }
        Outcome::Open
    }

    /// Whether a path that has just been finished leaves no other piece, and misses no vertex that
    /// it must visit.
    fn judge(&self, step: &Step, frontier: &[u64]) -> Outcome {
        let mates = || self.fields[END as usize + 1..].iter().map(|field| field.get(frontier));
        let is_whole =
            mates().all(|mate| mate <= FULL) && mates().sum::<u64>() >= step.left_to_visit;
        if is_whole { Outcome::Whole } else { Outcome::Dead }
    }
}
