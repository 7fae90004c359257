//! Moving a walker to a path by replaying choices, and reading its position off as a task.

use std::iter;
use std::ops::Range;

use super::levels::LevelCounter;
use super::{Advanced, Frame, TickLimits, Walker};
use crate::shard::{ShardCut, ShardFilter};
use crate::task::Task;
use crate::{Count, Error, Problem, Watch};

/// How many of a wide node's choices a random step looks at.
const SAMPLES: u64 = 64;

/// Above this depth a path may lead to a slow kernel, which other threads should not wait for.
const DEEP: usize = 8;

/// All that a [`Walker`] can do without a goal, whatever the type of its problem.
pub(crate) trait Cursor {
    /// The number of choices that are made.
    fn depth(&self) -> usize;

    /// Their indexes.
    fn path(&self) -> Vec<u64>;

    /// Gets ready to walk `task`, and returns false if a slow choice was told to stop on the way.
    /// Going on with the task that was paused replays nothing.
    fn start_until(&mut self, task: &Task, watch: &Watch<'_>) -> Result<bool, Error>;

    /// What is left of the task, after a walk that did not finish it.
    fn rest(&self) -> Task;

    /// Whether the current node has the choice that the walker is to try next.
    fn has_next(&self) -> bool;

    /// The index at which the choices at depth `level` end, as far as their iterator tells.
    fn level_end(&self, level: usize) -> u64;

    /// Puts the problem in the state that `path` leads to.
    fn go_to(&mut self, path: &[u64]) -> Result<(), Error>;

    /// Keeps the first `depth` choices that are made, and follows `tail` from there.
    fn branch_off(&mut self, depth: usize, tail: &[u64]) -> Result<(), Error>;

    /// Backs up to the root, and fails at a node whose choices are no longer what they were.
    fn check_order(&mut self) -> Result<(), Error>;

    /// Draws one of the valid choices whose index is `among` those given. Returns the index, and
    /// an unbiased estimate of how many there were to draw from.
    fn draw_choice(
        &self,
        among: Range<u64>,
        random: &mut fastrand::Rng,
        watch: &Watch<'_>,
    ) -> Option<(u64, f64)>;

    /// [`Problem::count_subtree`], at the current node.
    fn count_subtree(&mut self, watch: &Watch<'_>) -> Option<Count>;

    /// [`Problem::take_kernel_nodes`].
    fn take_kernel_nodes(&mut self) -> u64;

    /// [`Problem::shard_depth`].
    fn shard_depth(&self) -> Option<usize>;

    /// Keeps later walks inside `share`. The walker must be at the root.
    fn set_shard(&mut self, share: ShardCut);

    /// [`Walk::advance`](super::Walk::advance), with `counter` as the goal.
    fn count_levels(&mut self, counter: &mut LevelCounter, limits: &TickLimits<'_>) -> Advanced;
}

impl dyn Cursor + '_ {
    /// Gets ready to walk `task`, however long that takes.
    pub fn start(&mut self, task: &Task) -> Result<(), Error> {
        self.start_until(task, &Watch::never()).map(drop)
    }

    /// What is left of a task that began at `start`, in pieces for other workers.
    ///
    /// It is cut at the shallowest level where the walk has moved on. Each of the `ranges` pieces has
    /// as many children as the walk passed there, and so should take about as long again. The
    /// `long_ranges` after those double in length, to keep workers busy until more has been cut.
    pub fn rest_in_pieces(&self, start: &[u64], [ranges, long_ranges]: [usize; 2]) -> Vec<Task> {
        let rest = self.rest();
        // Until the first descent or a deep one backs up, others could only repeat it.
        let is_leftmost = rest.path.iter().all(|&index| index == 0);
        let has_only_descended = rest.path.starts_with(start)
            && rest.path[start.len()..].iter().all(|&index| index == 0);
        if ranges == 0 || is_leftmost || (has_only_descended && rest.path.len() > DEEP) {
            return vec![rest];
        }
        let shared = start.iter().zip(&rest.path).take_while(|(from, to)| from == to).count();
        let level = shared.min(rest.path.len() - 1).max(rest.floor);
        let width = (rest.path[level] - start.get(level).copied().unwrap_or(0)).max(1);
        let longer =
            (0..long_ranges).map(|doublings| width.saturating_mul((ranges as u64) << doublings));
        rest.split(level, iter::repeat_n(width, ranges).chain(longer), self.level_end(level))
    }
}

impl<P: Problem> Cursor for Walker<P> {
    fn depth(&self) -> usize {
        self.stack.len()
    }

    fn path(&self) -> Vec<u64> {
        self.stack.iter().map(|frame| frame.index).collect()
    }

    fn start_until(&mut self, task: &Task, watch: &Watch<'_>) -> Result<bool, Error> {
        let parent = &task.path[..task.path.len().saturating_sub(1)];
        let shared = self.shared_depth(parent);
        if !self.branch_off_until(shared, &parent[shared..], watch)? {
            return Ok(false);
        }
        if let Some(&last) = task.path.last() {
            self.next = self.frame_at(last);
        }
        self.root_is_next = task.path.is_empty();
        (self.floor, self.until) = (task.floor, task.until);
        Ok(true)
    }

    fn rest(&self) -> Task {
        if self.root_is_next {
            return Task::whole_tree();
        }
        let path = self.stack.iter().chain(&self.next).map(|frame| frame.index).collect();
        Task { path, floor: self.floor, until: self.until }
    }

    fn has_next(&self) -> bool {
        self.next.is_some()
    }

    fn level_end(&self, level: usize) -> u64 {
        let frame = self.stack.get(level).or(self.next.as_ref());
        let end = frame.and_then(|frame| {
            let later = frame.later.size_hint().1?;
            (frame.index + 1).checked_add(later as u64)
        });
        end.unwrap_or(u64::MAX)
    }

    fn go_to(&mut self, path: &[u64]) -> Result<(), Error> {
        let shared = self.shared_depth(path);
        self.branch_off(shared, &path[shared..])
    }

    fn branch_off(&mut self, depth: usize, tail: &[u64]) -> Result<(), Error> {
        self.branch_off_until(depth, tail, &Watch::never()).map(drop)
    }

    fn check_order(&mut self) -> Result<(), Error> {
        let mut frame = self.next.take();
        loop {
            if frame.is_some_and(|frame| !frame.matches(&self.problem)) {
                return Err(Error::order_changed(self.depth()));
            }
            frame = self.stack.pop();
            let Some(Frame { choice, .. }) = &frame else { return Ok(()) };
            self.problem.undo(choice.clone());
        }
    }

    fn draw_choice(
        &self,
        among: Range<u64>,
        random: &mut fastrand::Rng,
        watch: &Watch<'_>,
    ) -> Option<(u64, f64)> {
        let mut choices = self.problem.choices().into_iter();
        let known_end = (choices.size_hint().0 as u64).min(among.end);
        let stride = known_end.saturating_sub(among.start).div_ceil(SAMPLES).max(1);

        let (mut drawn, mut valid, mut passed) = (None, 0, 0);
        for (looks, from) in among.clone().step_by(usize::try_from(stride).ok()?).enumerate() {
            let index = from.saturating_add(random.u64(..stride));
            if index >= among.end || (looks % 256 == 255 && watch.should_stop()) {
                break;
            }
            let Some(choice) = choices.nth(usize::try_from(index - passed).ok()?) else { break };
            passed = index + 1;
            if self.problem.is_valid(choice) {
                valid += 1;
                if random.u64(..valid) == 0 {
                    drawn = Some(index);
                }
            }
        }
        Some((drawn?, valid as f64 * stride as f64))
    }

    fn count_subtree(&mut self, watch: &Watch<'_>) -> Option<Count> {
        self.problem.count_subtree(watch)
    }

    fn take_kernel_nodes(&mut self) -> u64 {
        self.problem.take_kernel_nodes()
    }

    fn shard_depth(&self) -> Option<usize> {
        self.problem.shard_depth()
    }

    fn set_shard(&mut self, share: ShardCut) {
        self.filter = ShardFilter::new(share);
    }

    fn count_levels(&mut self, counter: &mut LevelCounter, limits: &TickLimits<'_>) -> Advanced {
        self.advance::<_, false>(counter, limits)
    }
}

impl<P: Problem> Walker<P> {
    fn shared_depth(&self, path: &[u64]) -> usize {
        self.stack.iter().zip(path).take_while(|(frame, index)| frame.index == **index).count()
    }

    pub fn back_up_to(&mut self, depth: usize) {
        while self.stack.len() > depth {
            let Some(frame) = self.stack.pop() else { break };
            self.problem.undo(frame.choice.clone());
            self.next = Some(frame);
        }
    }

    /// The solution that another run or process found at `path`.
    pub fn solution_at(&mut self, path: &[u64]) -> Result<P::Solution, Error> {
        self.go_to(path)?;
        let solution = self.problem.is_solution().then(|| self.problem.solution());
        solution.ok_or_else(|| Error::new("the saved solution is not one of this problem"))
    }

    fn branch_off_until(
        &mut self,
        depth: usize,
        tail: &[u64],
        watch: &Watch<'_>,
    ) -> Result<bool, Error> {
        self.back_up_to(depth);
        for &index in tail {
            let depth = self.stack.len();
            let frame = self.frame_at(index);
            let frame = frame.filter(|frame| self.problem.is_valid(frame.choice.clone()));
            let frame = frame.ok_or_else(|| Error::tree_changed(depth, index))?;
            if !self.problem.try_make(frame.choice.clone(), watch) {
                return Ok(false);
            }
            // The filter must hear of each ancestor, whoever owns it.
            self.filter.ownership(depth, index);
            self.stack.push(frame);
        }
        Ok(true)
    }

    /// The current node's choice number `index`.
    fn frame_at(&mut self, index: u64) -> Option<Frame<P>> {
        let (mut later, skip) = match self.next.take() {
            Some(frame) if frame.index == index => return Some(frame),
            Some(frame) if frame.index < index => (frame.later, index - frame.index - 1),
            _ => (self.problem.choices().into_iter(), index),
        };
        Some(Frame { choice: later.nth(usize::try_from(skip).ok()?)?, index, later })
    }
}
