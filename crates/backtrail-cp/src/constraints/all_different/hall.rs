//! Hall intervals: if `k` variables lie within `k` values in a row, no other can take one of those.
//!
//! The variables are taken by rising upper bound, and each is put in the first free slot from its
//! lower bound on. A run of full slots that ends at the upper bound in hand is a Hall interval
//! (López-Ortiz, Quimper, Tromp and van Beek, 2003). Upper bounds are those of the negatives.

use super::Backoff;
use crate::engine::{Conflict, Cost, Domains, Past, Propagator};
use crate::{Lit, Var};

#[derive(Clone)]
pub(super) struct HallIntervals {
    /// The variables, and their negatives.
    sides: [Side; 2],
    slots: Vec<Slot>,
    /// The first and last values of the intervals found so far, ascending.
    intervals: Vec<(i64, i64)>,
    /// Present if clauses enforce the constraint too.
    backoff: Option<Backoff>,
}

#[derive(Clone)]
struct Side {
    vars: Vec<Var>,
    /// Bounds with the places of their variables. They stay nearly sorted from one call to the next.
    lowers: Vec<(i64, usize)>,
    uppers: Vec<(i64, usize)>,
    /// For each variable, the slot of its lower bound.
    first_slots: Vec<usize>,
}

#[derive(Clone, Copy)]
struct Slot {
    value: i64,
    /// Itself while it is free, and then a later slot with none free between.
    next: usize,
    /// While it is free, where the run of full slots before it starts.
    run_start: usize,
}

impl HallIntervals {
    pub(super) fn new(vars: &[Var], backoff: Option<Backoff>) -> Self {
        let order: Vec<_> = (0..vars.len()).map(|at| (0, at)).collect();
        let sides = [vars.to_vec(), vars.iter().map(|&var| -var).collect()].map(|vars| Side {
            first_slots: vec![0; vars.len()],
            vars,
            lowers: order.clone(),
            uppers: order.clone(),
        });
        Self { sides, slots: Vec::new(), intervals: Vec::new(), backoff }
    }

    /// Makes a slot for each value that will be filled, and one that stays free after each run.
    fn lay_out_slots(&mut self, side: usize, domains: &Domains) {
        let (Side { vars, lowers, uppers, first_slots }, slots) =
            (&mut self.sides[side], &mut self.slots);
        lowers.iter_mut().for_each(|(bound, at)| *bound = domains.lower(vars[*at]));
        uppers.iter_mut().for_each(|(bound, at)| *bound = domains.upper(vars[*at]));
        lowers.sort_by_key(|&(bound, _)| bound);
        uppers.sort_by_key(|&(bound, _)| bound);

        let add = |slots: &mut Vec<Slot>, value| {
            slots.push(Slot { value, next: slots.len(), run_start: slots.len() });
        };
        slots.clear();
        let mut value = i64::MIN;
        for &(lower, at) in lowers.iter() {
            if lower > value {
                add(slots, value);
                value = lower;
            }
            first_slots[at] = slots.len() - (value - lower) as usize;
            add(slots, value);
            value += 1;
        }
        add(slots, value);
    }

    /// Moves lower bounds out of Hall intervals, and says whether it moved any.
    fn raise(&mut self, side: usize, domains: &mut Domains) -> Result<bool, Conflict> {
        self.lay_out_slots(side, domains);
        let Self { sides, slots, intervals, .. } = self;
        let Side { vars, uppers, first_slots, .. } = &sides[side];
        domains.work += 10 * vars.len() as u64;
        intervals.clear();
        let mut has_inferred = false;
        for &(upper, at) in uppers {
            let lower = slots[first_slots[at]].value;
            let around = intervals.get(intervals.partition_point(|&(_, last)| last < lower));
            if let Some(&(_, last)) = around.filter(|&&(first, _)| first <= lower) {
                let note = 2 * (last - lower) as u32 + side as u32;
                domains.set_lazily(vars[at].at_least(last + 1), note)?;
                has_inferred = true;
            }
            let filled = first_free(slots, first_slots[at]);
            slots[filled].next = filled + 1;
            let end = first_free(slots, filled);
            slots[end].run_start = slots[filled].run_start;
            if slots[end - 1].value == upper {
                let first = slots[slots[end].run_start].value;
                intervals.truncate(intervals.partition_point(|interval| interval.0 < first));
                intervals.push((first, upper));
            }
        }
        Ok(has_inferred)
    }
}

fn first_free(slots: &mut [Slot], mut slot: usize) -> usize {
    while slots[slot].next != slot {
        slots[slot].next = slots[slots[slot].next].next;
        slot = slots[slot].next;
    }
    slot
}

impl Propagator for HallIntervals {
    fn watched(&self) -> Vec<Var> {
        self.sides.iter().flat_map(|side| &side.vars).copied().collect()
    }

    fn cost(&self) -> Cost {
        Cost::Costly
    }

    fn propagate(&mut self, domains: &mut Domains, _: &[u32]) -> Result<(), Conflict> {
        if self.backoff.as_mut().is_some_and(|backoff| backoff.should_skip(domains)) {
            return Ok(());
        }
        let result = self.raise(0, domains).and_then(|raised| Ok(self.raise(1, domains)? | raised));
        if let Some(backoff) = &mut self.backoff {
            backoff.after_run(!matches!(result, Ok(false)));
        }
        result.map(drop)
    }

    /// The note has the side, and how far the interval went past the old bound. The reason is the
    /// shortest Hall interval that ends there and covers that bound.
    fn explain(&self, literal: Lit, note: u32, past: &Past<'_>, reason: &mut Vec<Lit>) {
        let (raised, distance) = (literal.var(), note as usize / 2);
        let last = past.lower(raised) + distance as i64;
        let vars = self.sides[note as usize % 2].vars.iter();
        let below = vars.filter(|&&var| var != raised && past.is_true(var.at_most(last)));
        let mut gaps: Vec<_> = below.map(|&var| (last - past.lower(var), var)).collect();
        gaps.sort_unstable();
        let width = (distance..gaps.len()).find(|&width| gaps[width].0 <= width as i64);
        let width = width.expect("the interval was full");
        let first = last - width as i64;
        reason.push(raised.at_least(first));
        for &(_, var) in &gaps[..=width] {
            reason.extend([var.at_least(first), var.at_most(last)]);
        }
    }
}
