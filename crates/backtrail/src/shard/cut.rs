//! Finding the level at which to cut a tree into shards.

use std::time::{Duration, Instant};

use crate::cancel::Brake;
use crate::task::Task;
use crate::walk::{Brief, Budget, Goal, Harvest, Pace, Place, Walker};
use crate::{Problem, Stop};

/// The depth of the first level with `width` nodes or more, if there is one.
pub(super) fn first_level_as_wide_as<P: Problem>(
    width: u64,
    walker: &mut Walker<P>,
    brake: &Brake,
) -> Result<Option<usize>, Stop> {
    // Doubling the depth keeps the work linear in it, even down a long corridor.
    let mut depth = 1;
    loop {
        let mut census = Census { width, levels: vec![0; depth + 1], wide: None };
        census.take(walker, brake)?;
        if census.wide.is_some() || census.levels[depth] == 0 {
            walker.go_to(&[])?;
            return Ok(census.wide);
        }
        depth *= 2;
    }
}

/// Counts the nodes of each level, down to the one above the shallowest that is known to be wide.
struct Census {
    width: u64,
    levels: Vec<u64>,
    wide: Option<usize>,
}

impl Census {
    fn take<P: Problem>(&mut self, walker: &mut Walker<P>, brake: &Brake) -> Result<(), Stop> {
        let mut pace = Pace::new();
        walker.start(&Task::whole_tree())?;
        loop {
            brake.check()?;
            let budget =
                Budget { nodes: u64::MAX, end: Instant::now() + Duration::from_millis(10) };
            let finished = pace.walk(walker, self, budget, &|| false) == Some(true);
            if finished || self.wide == Some(1) {
                return Ok(());
            }
            if let Some(wide) = self.wide.filter(|&wide| wide < self.levels.len()) {
                // The rest of the wide level may be endless, so leave its parent.
                self.levels.truncate(wide);
                let mut rest = walker.rest();
                if rest.path.len() >= wide {
                    rest.path.truncate(wide - 1);
                    rest.path[wide - 2] += 1;
                }
                walker.start(&rest)?;
            }
        }
    }
}

impl<P: Problem> Goal<P> for Census {
    type Batch = ();

    fn begin(&mut self, _: Brief<()>) {}

    fn prunes(&mut self, _: &P, depth: usize) -> bool {
        self.levels[depth] += 1;
        if self.levels[depth] == self.width {
            self.wide = Some(self.wide.map_or(depth, |wide| wide.min(depth)));
        }
        depth + 1 == self.levels.len()
    }

    fn found(&mut self, _: &P, _: Place<'_, P>) {}

    fn is_full(&self) -> bool {
        self.wide.is_some_and(|wide| wide < self.levels.len())
    }

    fn end(&mut self) -> Harvest<()> {
        Harvest::default()
    }
}
