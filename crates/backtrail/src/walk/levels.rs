//! Finding the level at which to cut a tree into shards.

use std::time::Duration;

use web_time::Instant;

use super::{
    Collector, Cursor, Findings, Goal, Kernel, NodePath, Pacer, SliceBudget, SliceEnd, SliceInput,
};
use crate::cancel::StopCondition;
use crate::task::Task;
use crate::{Problem, Stop};

/// The depth of the first level with `width` nodes or more, if there is one.
pub(crate) fn first_level_as_wide_as(
    width: u64,
    cursor: &mut dyn Cursor,
    stop_condition: &StopCondition,
) -> Result<Option<usize>, Stop> {
    // Doubling the depth keeps the work linear in it, even down a long corridor.
    let mut depth = 1;
    loop {
        let mut counter = LevelCounter { width, levels: vec![0; depth + 1], wide: None };
        counter.walk(cursor, stop_condition)?;
        if counter.wide.is_some() || counter.levels[depth] == 0 {
            cursor.go_to(&[])?;
            return Ok(counter.wide);
        }
        depth *= 2;
    }
}

/// Counts the nodes of each level, down to the one above the shallowest that is known to be wide.
pub(crate) struct LevelCounter {
    width: u64,
    levels: Vec<u64>,
    wide: Option<usize>,
}

impl LevelCounter {
    fn walk(
        &mut self,
        cursor: &mut dyn Cursor,
        stop_condition: &StopCondition,
    ) -> Result<(), Stop> {
        let mut pacer = Pacer::new();
        cursor.start(&Task::whole_tree())?;
        loop {
            stop_condition.check()?;
            let mut budget = SliceBudget::new(u64::MAX, Instant::now() + Duration::from_millis(10));
            let end =
                pacer.walk(&mut budget, &|| false, |limits| cursor.count_levels(self, limits));
            if end == SliceEnd::Finished || self.wide == Some(1) {
                return Ok(());
            }
            if let Some(wide) = self.wide.filter(|&wide| wide < self.levels.len()) {
                // The rest of the wide level may be endless, so leave its parent.
                self.levels.truncate(wide);
                let mut rest = cursor.rest();
                if rest.path.len() >= wide {
                    rest.path.truncate(wide - 1);
                    rest.path[wide - 2] += 1;
                }
                cursor.start(&rest)?;
            }
        }
    }
}

impl<P: Problem> Goal<P> for LevelCounter {
    fn prunes(&mut self, _: &P, depth: usize) -> bool {
        self.levels[depth] += 1;
        if self.levels[depth] == self.width {
            self.wide = Some(self.wide.map_or(depth, |wide| wide.min(depth)));
        }
        depth + 1 == self.levels.len()
    }

    /// Every node counts, whatever is below it.
    fn kernel(&mut self, _: &mut P, _: usize, _: &dyn Fn() -> bool) -> Kernel {
        Kernel::Declined
    }

    fn found(&mut self, _: &P, _: NodePath<'_, P>) {}
}

impl Collector for LevelCounter {
    fn begin(&mut self, _: SliceInput) {}

    fn is_full(&self) -> bool {
        self.wide.is_some_and(|wide| wide < self.levels.len())
    }

    fn end(&mut self) -> Findings {
        Findings::default()
    }
}
