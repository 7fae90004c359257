//! What work outside the engine may spend.

use std::any::Any;
use std::cell::{Cell, RefCell};
use std::time::Duration;

use backtrail::Watch;
use backtrail_problems::Error;
use web_time::Instant;

use crate::{Answer, Bounds, Report, Settings};

const REPORT_INTERVAL: Duration = Duration::from_millis(100);

/// The limits of a direct method, or of planning a tree.
pub struct Budget<'a> {
    /// Says stop at the time limit, or when the work is cancelled.
    pub watch: &'a Watch<'a>,
    /// The most solutions that are wanted.
    pub limit: Option<u64>,
    pub(crate) settings: &'a Settings,
    last_report: Cell<Option<Instant>>,
    pub(crate) bounds: RefCell<Bounds>,
    pub(crate) is_unproven: Cell<bool>,
    /// What a direct method that gave up has left for the tree.
    pub(crate) plan: Cell<Option<Box<dyn Any>>>,
}

impl Budget<'_> {
    /// Gives `work` the budget that `settings` allow.
    pub fn of<T>(settings: &Settings, work: impl FnOnce(&Budget<'_>) -> T) -> T {
        let should_stop = || settings.stop().is_some();
        let watch = &Watch::new(&should_stop);
        let (last_report, bounds, is_unproven, plan) = Default::default();
        work(&Budget {
            watch,
            limit: settings.limit,
            settings,
            last_report,
            bounds,
            is_unproven,
            plan,
        })
    }

    /// The most bytes for tables that only save time.
    pub fn memory(&self) -> usize {
        self.settings.memory.unwrap_or_else(backtrail::default_memory)
    }

    /// Tells the user, unless they were just told, that this share of the work is done.
    pub fn report(&self, share: f64) {
        if self.is_report_due() {
            self.settings.report(Report::Share(share));
        }
    }

    /// Says what is known of the best objective. The user sees it as progress, and the last bound is
    /// the one that a stopped run reports. It may be called often, or once before a tree's search.
    pub fn report_bounds(&self, bounds: Bounds) {
        if self.is_report_due() {
            self.settings.report(Report::Bounds(&bounds));
        }
        self.bounds.replace(bounds);
    }

    /// The answer of a direct method that was stopped before it had proven its solution the best.
    pub fn best_so_far<S>(&self, solution: Option<S>) -> Answer<S> {
        self.is_unproven.set(true);
        Answer::One(solution)
    }

    /// Whether the user wants news, and has had none for a while. It counts as given.
    pub(crate) fn is_report_due(&self) -> bool {
        if self.settings.progress.is_none() {
            return false;
        }
        let (now, last) = (Instant::now(), self.last_report.get());
        let is_due = last.is_some_and(|last| now - last >= REPORT_INTERVAL);
        if is_due || last.is_none() {
            self.last_report.set(Some(now));
        }
        is_due
    }

    /// Leaves a direct method's plan for the tree, in case the method gives up.
    pub(crate) fn keep_plan(&self, plan: impl Any) {
        self.plan.set(Some(Box::new(plan)));
    }

    /// The plan that was kept, or else a new one.
    pub(crate) fn plan_or<T: Any>(&self, make: impl FnOnce() -> T) -> T {
        self.plan.take().and_then(|plan| plan.downcast().ok()).map_or_else(make, |plan| *plan)
    }

    /// The result of planning, which is `None` if the watch said stop.
    pub fn planned<T>(&self, result: Option<T>) -> Result<T, Error> {
        result.ok_or_else(|| Error::new("stopped while planning"))
    }
}
