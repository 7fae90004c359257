//! The limits on expansion.
//!
//! Reaching a limit takes seconds, so a loop that has done a fair amount is judged by its pace: it is
//! refused at once if the rest of it, and of the loops around it, would pass a limit at that rate.

use super::{Expanded, Expander, Object};
use crate::model::domain::MOST_VALUES;

/// The most variables in all arrays.
pub const MOST_CELLS: usize = 2_000_000;

/// The most parts of expressions that are worked out, and items that are gone through.
const MOST_STEPS: usize = 300_000_000;

/// The most nodes of expressions and items of lists that are held.
const MOST_SIZE: usize = 30_000_000;

/// A loop's pace is trusted once it has used this share of a limit.
const TRIAL: usize = 50;

/// What a model has used.
#[derive(Clone, Copy, Default)]
pub struct Budget {
    pub(super) steps: usize,
    pub(super) size: usize,
    /// How many more times the loops that are under way will come to this point.
    pub(super) repeats: f64,
}

impl Budget {
    /// Other objects share what is inside them.
    #[inline]
    pub(super) fn copy(&mut self, object: &Object) -> Object {
        self.count_copy(object);
        object.clone()
    }

    #[inline]
    pub(super) fn count_copy(&mut self, object: &Object) {
        if let Object::Term(term) = object {
            let size = term.size();
            self.size += size;
            self.steps += size;
        }
    }
}

impl Expander<'_> {
    /// Refuses a list or a loop of so many items.
    pub(super) fn check_length(&self, len: usize) -> Expanded<()> {
        if len > MOST_VALUES {
            return self
                .fail(format!("this has more than {MOST_VALUES} items, which is the limit"));
        }
        Ok(())
    }

    /// Accounts for a list of `len` items, before it is made.
    pub(super) fn afford(&mut self, len: usize) -> Expanded<()> {
        self.check_length(len)?;
        self.budget.size += len;
        self.spend(len)
    }

    pub(super) fn spend(&mut self, steps: usize) -> Expanded<()> {
        self.budget.steps += steps;
        self.check(self.budget.steps as f64, self.budget.size as f64)
    }

    /// Runs `body` on the numbers below `len`, until it returns false. Returns whether it never did.
    pub(super) fn repeat(
        &mut self,
        len: usize,
        mut body: impl FnMut(&mut Self, usize) -> Expanded<bool>,
    ) -> Expanded<bool> {
        self.check_length(len)?;
        let (before, mut goes_on) = (self.budget, true);
        for at in 0..len {
            let left = (len - at - 1) as f64 + len as f64 * before.repeats;
            self.budget.repeats = left;
            self.budget.steps += 1;
            goes_on = body(self, at)?;
            if !goes_on {
                break;
            }
            let expected = |before: usize, now: usize, most: usize| match now.saturating_sub(before)
            {
                used if used > most / TRIAL => now as f64 + used as f64 / (at + 1) as f64 * left,
                _ => now as f64,
            };
            let steps = expected(before.steps, self.budget.steps, MOST_STEPS);
            self.check(steps, expected(before.size, self.budget.size, MOST_SIZE))?;
        }
        self.budget.repeats = before.repeats;
        Ok(goes_on)
    }

    #[inline]
    fn check(&self, steps: f64, size: f64) -> Expanded<()> {
        let (most, what) = match (steps > MOST_STEPS as f64, size > MOST_SIZE as f64) {
            (_, true) => (MOST_SIZE, "terms and items"),
            (true, _) => (MOST_STEPS, "steps"),
            _ => return Ok(()),
        };
        self.fail(format!(
            "the model is too large: it would expand to more than {most} {what}, which is the limit"
        ))
    }
}
