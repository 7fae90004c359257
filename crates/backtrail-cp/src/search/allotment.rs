//! How much of a round's work each strategy gets. Those that make headway get more.

use super::strategy::Kind;

/// Shares are in sixteenths of the steady strategy's work.
pub(super) const FULL: u64 = 16;

/// The share of a relaxation that is favoured.
pub(super) const FAVOURED: u64 = 8 * FULL;

/// Closing so small a part of the gap in a round is creeping, which earns nothing.
const CREEPING: i64 = 50;

/// What a strategy achieved in a round.
#[derive(Clone, Copy)]
pub(super) struct Headway {
    pub has_improved: bool,
    /// How far it raised the bound, if no other strategy raised it further.
    pub rise: i64,
    /// The gap between the best cost and the bound before the round.
    pub gap: i64,
}

pub(super) fn first_share(kind: Kind) -> u64 {
    match kind {
        Kind::Neighbourhoods | Kind::Bisection => FULL / 2,
        _ => FULL,
    }
}

pub(super) fn next_share(kind: Kind, share: u64, headway: Headway) -> u64 {
    let Headway { has_improved, rise, gap } = headway;
    let (least, most, is_rewarded) = match kind {
        Kind::Steady | Kind::Suggested | Kind::Restless => return share,
        Kind::Neighbourhoods => (FULL / 8, FULL, has_improved),
        Kind::Bisection => (FULL / 8, FULL, rise > gap / CREEPING),
        Kind::Relaxed | Kind::Cores => (FULL / 5, 4 * FULL, rise > gap / CREEPING),
    };
    let share = match is_rewarded {
        true => 2 * share,
        false if rise > 0 || has_improved => share - share / 16,
        false => share - share.div_ceil(6),
    };
    share.clamp(least, most)
}
