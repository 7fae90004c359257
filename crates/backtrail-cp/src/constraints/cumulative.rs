//! Tasks that share a resource.

use crate::{Model, Relation, Sum, Var};

impl Model {
    /// At all times, the tasks that are running demand at most `capacity` together.
    pub fn cumulative(&mut self, starts: &[Var], lengths: &[Var], demands: &[Var], capacity: Var) {
        for var in lengths.iter().chain(demands).chain([&capacity]) {
            self.require(var.at_least(0));
        }
        for &time in starts {
            let mut load = Sum::default();
            for ((&start, &length), &demand) in starts.iter().zip(lengths).zip(demands) {
                let has_started = self.compare(start, Relation::AtMost, time);
                let has_ended = self.compare(start + length, Relation::AtMost, time);
                let is_running = self.and([has_started, !has_ended]);
                let share = self.int(0, self.bounds(demand).1);
                self.linear_if(is_running, share, Relation::Equal, demand);
                self.implies(!is_running, share.at_most(0));
                load += share;
            }
            self.linear(load, Relation::AtMost, capacity);
        }
    }
}
