//! A short look for a solution of each part after the first.
//!
//! A search would find out that such a part has none once for every solution of the parts before it.

use backtrail::Watch;

use super::domain::Domain;
use super::plan::{Level, Plan, State};

/// The work allowed for a part, in words touched: this much, and a few descents.
const BUDGET: usize = 1 << 22;
const DESCENTS: usize = 4;

pub fn impossible_part<'a>(
    plan: &'a Plan,
    domains: &[Domain],
    state: &mut State,
    watch: &Watch<'_>,
) -> Option<&'a [Level]> {
    let mut parts = plan.parts.iter().skip(1).map(|part| &plan.levels[part.clone()]);
    parts.find(|part| is_refuted(part, domains, state, watch))
}

fn is_refuted(part: &[Level], domains: &[Domain], state: &mut State, watch: &Watch<'_>) -> bool {
    let costs: Vec<_> = part.iter().map(Level::cost).collect();
    let mut budget = BUDGET + DESCENTS * costs.iter().sum::<usize>();
    let mut stack = vec![state.live(part[0].live).iter()];
    while let Some(choices) = stack.last_mut() {
        let Some(position) = choices.next() else {
            stack.pop();
            continue;
        };
        let depth = stack.len() - 1;
        let (Some(left), Some(next)) = (budget.checked_sub(costs[depth]), part.get(depth + 1))
        else {
            return false;
        };
        budget = left;
        if watch.should_stop() {
            return false;
        }
        if part[depth].assign(domains, state, position as usize, watch) {
            stack.push(state.live(next.live).iter());
        }
    }
    true
}
