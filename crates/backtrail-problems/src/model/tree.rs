//! Planning a model's search tree, which only some questions need.

use std::sync::OnceLock;

use backtrail::{Count, Watch};

use super::compiled::{Compiled, Definition};
use super::domain::MOST_VALUES;
use super::error::quoted;
use super::plan::{self, Failure, Impossible, Plan, State};
use super::{Error, Model, probe};

/// A message names so many variables.
const MOST_NAMED: usize = 6;

/// What all the nodes of a tree share.
#[derive(Default)]
pub(super) struct Tree {
    pub plan: Plan,
    pub obstacle: Option<String>,
    /// The combinations of the variables that follow the last part.
    pub unlinked: OnceLock<Count>,
}

impl Tree {
    /// The tree and the state at its root, or `None` if told to stop.
    pub fn plan(model: &Model, watch: &Watch<'_>) -> Option<Result<(Self, State), Error>> {
        let Compiled { definition, simd } = &*model.0;
        let Definition { names, domains, conditions, .. } = definition;
        let name = |variable: usize| quoted(&names.in_order[variable]);
        let blocked = |why| {
            let tree = Self { obstacle: Some(why), ..Self::default() };
            Some(Ok((tree, State::new(domains.len(), *simd))))
        };
        if let Some(empty) = domains.iter().position(|domain| domain.len() == 0) {
            return blocked(format!("the variable {} has no values", name(empty)));
        }
        if let Some(wide) = domains.iter().position(|domain| domain.len() > MOST_VALUES) {
            return Some(Err(Error::new(format!(
                "the variable {} has more than {MOST_VALUES} values, which is the limit for a \
                 question that needs the search tree",
                name(wide)
            ))));
        }
        let (plan, mut root) = match plan::plan(domains, conditions.clone(), *simd, watch) {
            Ok(planned) => planned,
            Err(Failure::Refused(error)) => return Some(Err(error)),
            Err(Failure::Stopped) => return None,
            Err(Failure::Impossible(Impossible { origin, variable })) => {
                let constraint = quoted(&definition.instance(origin).to_string());
                return blocked(variable.map_or(format!("{constraint} cannot hold"), |variable| {
                    format!("{constraint} leaves {} with no value", name(variable))
                }));
            }
        };
        let impossible = probe::impossible_part(&plan, domains, &mut root, watch);
        if watch.should_stop() {
            return None;
        }
        let Some(part) = impossible else {
            return Some(Ok((Self { plan, ..Self::default() }, root)));
        };
        let named: Vec<_> =
            part.iter().take(MOST_NAMED).map(|level| name(level.variable)).collect();
        let more = if part.len() > MOST_NAMED { " and more" } else { "" };
        blocked(format!("the constraints on {}{more} cannot all hold", named.join(", ")))
    }
}
