//! Which words of the state a subtree's count depends on.
//!
//! Those are the words written above a node and read at or below it. Between two independent parts
//! there are none, so the later part is counted once, and the counts multiply. Inside a part they are
//! often few, which makes a chain or a sum quick to count too.

use std::collections::BTreeSet;

use super::Plan;
use super::state::Slot;

pub const LONGEST_KEY: usize = 64;

/// A slot that is written at one depth, and last read at a greater one.
pub struct Lifetime {
    pub slot: Slot,
    pub written: usize,
    pub read: usize,
}

pub fn assign(plan: &mut Plan, mut lifetimes: Vec<Lifetime>) {
    lifetimes.retain(|lifetime| lifetime.read > lifetime.written);
    lifetimes.sort_by_key(|lifetime| lifetime.written);
    let (mut lifetimes, mut open, mut width) =
        (lifetimes.into_iter().peekable(), BTreeSet::new(), 0);
    for part in &plan.parts {
        for depth in part.start..part.end.min(plan.tail) {
            while let Some(Lifetime { slot, read, .. }) =
                lifetimes.next_if(|next| next.written < depth)
            {
                open.insert((read, slot.at, slot.len));
                width += slot.len;
            }
            while open.first().is_some_and(|&(read, ..)| read < depth) {
                width -= open.pop_first().map_or(0, |(.., len)| len);
            }
            plan.levels[depth].key = if width <= LONGEST_KEY {
                Some(open.iter().flat_map(|&(_, at, len)| at as u32..(at + len) as u32).collect())
            } else if depth - part.start <= LONGEST_KEY {
                // The path within the part finds no equal there, but is met again under earlier parts.
                Some(
                    plan.levels[part.start..depth]
                        .iter()
                        .map(|level| level.variable as u32)
                        .collect(),
                )
            } else {
                None
            };
        }
    }
}
