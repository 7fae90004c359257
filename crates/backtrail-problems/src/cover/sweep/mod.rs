//! Counting by a sweep, which decides the options in a fixed order.
//!
//! An item is *open* from its first option to its last. All that matters about the options taken so
//! far is how they use the open items, so the sets that agree on that share one *state* and a count.
//! Where few items are open at once there are few states, however many solutions there are.

mod allowance;
mod layout;
mod order;
mod states;
mod steps;

use backtrail::Count;

pub(super) use self::allowance::Allowance;
use self::layout::Layout;
use self::states::States;
use self::steps::{Step, Steps};
use super::matrix::Matrix;
use crate::Simd;

/// The most growth in one step that is expected to go on.
const MOST_GROWTH: usize = 16;

/// The number of solutions, or `None` if the allowance or the `memory` runs out.
pub(super) fn count(matrix: &Matrix, memory: usize, allowance: &mut Allowance) -> Option<Count> {
    let order = order::narrow(matrix, allowance)?;
    let layout = Layout::new(matrix, &order)?;
    let mut items = layout.fields.iter().zip(&matrix.items).skip(1);
    if items.any(|(field, item)| field.steps < item.lower as u32) {
        return Some(Count::default());
    }
    allowance.renew();
    match layout.words {
        ..=1 => sweep(&Steps::<1>::new(matrix, &layout), memory, allowance),
        2 => sweep(&Steps::<2>::new(matrix, &layout), memory, allowance),
        _ => sweep(&Steps::<{ layout::MOST_WORDS }>::new(matrix, &layout), memory, allowance),
    }
}

fn sweep<const W: usize>(
    steps: &Steps<W>,
    memory: usize,
    allowance: &mut Allowance,
) -> Option<Count> {
    let waiting = (0..=steps.list.len()).map(|_| States::default()).collect();
    let mut sweep = Sweep { steps, waiting, stored: 0, room: memory };
    sweep.waiting[0].add([0; W], &[1], &mut sweep.room)?;
    sweep.stored = 1;
    let mut stored_before = 1;
    for number in 0..steps.list.len() {
        let states = std::mem::take(&mut sweep.waiting[number]);
        let growth = (sweep.stored / stored_before).clamp(1, MOST_GROWTH);
        allowance.expect(growth * sweep.stored * sweep.state_work(), steps.list.len() - number)?;
        stored_before = sweep.stored.max(1);
        Simd::default().enable(
            #[inline(always)]
            || sweep.decide(number, &states, allowance),
        )?;
        sweep.stored -= states.len();
        sweep.room += states.bytes();
    }
    // No item is open at the end, so there is one state at most.
    let limbs = sweep.waiting.last()?.iter().flat_map(|(_, count)| count);
    Some(Count::from_le_bytes(&limbs.flat_map(|limb| limb.to_le_bytes()).collect::<Vec<_>>()))
}

struct Sweep<'a, const W: usize> {
    steps: &'a Steps<W>,
    /// The states before each step, and after the last.
    waiting: Vec<States<W>>,
    stored: usize,
    /// The bytes that may still be allocated.
    room: usize,
}

impl<const W: usize> Sweep<'_, W> {
    /// What a state costs to store or to find, which is more once they outgrow the CPU's cache.
    #[inline(always)]
    fn state_work(&self) -> usize {
        (self.stored >> 13).clamp(16, 64)
    }

    /// Extends each state by none of a step's options, and by each one that fits.
    #[inline(always)]
    fn decide(
        &mut self,
        number: usize,
        states: &States<W>,
        allowance: &mut Allowance,
    ) -> Option<()> {
        let steps = self.steps;
        let options = steps.list[number].options.clone();
        let (clashes, uses) = (&steps.clashes[options.clone()], &steps.uses[options]);
        for (state, count) in states.iter() {
            let mut children = 1;
            self.pass_on(number, state, count)?;
            for (clashes, uses) in clashes.chunks(64).zip(uses.chunks(64)) {
                let mut fitting = 0;
                for (bit, clash) in clashes.iter().enumerate() {
                    fitting |= u64::from(!steps::meet(&state, clash)) << bit;
                }
                children += fitting.count_ones() as usize;
                while fitting != 0 {
                    let child = uses[fitting.trailing_zeros() as usize].added_to(state);
                    self.pass_on(number, child, count)?;
                    fitting &= fitting - 1;
                }
            }
            allowance.credit(count);
            allowance
                .spend(children * (self.state_work() + count.len()) + clashes.len() * W / 4)?;
        }
        Some(())
    }

    /// Ends a step, and stores the state at the next one that may have an option for it.
    #[inline(always)]
    fn pass_on(&mut self, mut number: usize, mut state: [u64; W], count: &[u64]) -> Option<()> {
        let is_barred = |step: &Step<W>, state: &_| steps::meet(state, &step.barring);
        loop {
            let Some(next) = self.steps.list[number].end(state) else { return Some(()) };
            (state, number) = (next, number + 1);
            if !self.steps.list.get(number).is_some_and(|step| is_barred(step, &state)) {
                let is_new = self.waiting[number].add(state, count, &mut self.room)?;
                self.stored += usize::from(is_new);
                return Some(());
            }
        }
    }
}
