//! Keeping a sum within its limits: each of its variables is filtered as soon as the one before it
//! is assigned, by the least and the most that those after it can add.

use super::linear::{Linear, Weights};
use super::state::{Link, State};
use crate::model::domain::Domain;
use crate::model::expression::{Comparison, Expression, Kind};

/// Beyond any sum, and far from overflow.
const NO_LIMIT: i64 = 1 << 62;

/// The limits of the sum of the terms.
pub struct Limited {
    pub linear: Linear,
    pub limits: [i64; 2],
}

pub struct SumStep {
    /// The words that hold the sum without and with the variable just assigned, and its weights.
    pub before: usize,
    pub after: usize,
    pub own: Weights,
    pub next: Weights,
    /// The limits of the sum up to and with the next variable.
    pub limits: [i64; 2],
}

impl Limited {
    pub fn new(condition: &Expression, domains: &[Domain]) -> Option<Self> {
        let Kind::Compare(left, rest, None) = &condition.kind else { return None };
        let [(comparison, right)] = &rest[..] else { return None };
        let limits = match comparison {
            Comparison::Equal => [0, 0],
            Comparison::Less => [-NO_LIMIT, -1],
            Comparison::AtMost => [-NO_LIMIT, 0],
            Comparison::Greater => [1, NO_LIMIT],
            Comparison::AtLeast => [0, NO_LIMIT],
            Comparison::Unequal => return None,
        };
        let linear = Linear::new(&[(1.0, left), (-1.0, right)], domains)?;
        let [low, high] = limits.map(|limit| limit - linear.constant);
        Some(Self { limits: [low - linear.error, high + linear.error], linear })
    }
}

impl SumStep {
    #[inline(never)]
    pub fn narrow(&self, state: &mut State, link: Link, position: usize) -> bool {
        let sum = state.words[self.before] as i64 + self.own.at(position);
        state.words[self.after] = sum as u64;
        let [low, high] = self.limits.map(|limit| limit - sum);
        match &self.next {
            Weights::List(list) => state.narrow(link, |_, number, _| {
                let weights = list[64 * number..].iter().take(64).enumerate();
                weights.fold(0, |kept, (bit, weight)| {
                    kept | u64::from((low..=high).contains(weight)) << bit
                })
            }),
            &Weights::Even { first, step } => {
                let [low, high] = if step < 0 {
                    [first - high, first - low]
                } else {
                    [low - first, high - first]
                };
                let [start, end] = match step.abs() {
                    0 => [0, if low <= 0 && high >= 0 { NO_LIMIT } else { 0 }],
                    step => [-(-low).div_euclid(step), high.div_euclid(step) + 1],
                };
                keep_run(
                    state,
                    link,
                    [start, end].map(|end| end.clamp(0, 64 * link.to.len as i64) as usize),
                )
            }
        }
    }
}

/// Keeps the positions from `start` up to `end`.
#[inline]
fn keep_run(state: &mut State, link: Link, [start, end]: [usize; 2]) -> bool {
    let below = |limit: usize, word: usize| {
        u64::MAX.unbounded_shr((64 * word + 64).saturating_sub(limit) as u32)
    };
    state.narrow_within(link, start / 64..end.div_ceil(64), |_, word, _| {
        below(end, word) & !below(start, word)
    })
}
