//! A `no_overlap` or a `cumulative` that must hold.
//!
//! A task whose length or demand may be 0 is *optional*, as a job is on one of several machines. The
//! solver's propagators leave it alone until it is present, so it gets some constraints of its own.

use backtrail_cp::{Lit, Relation, Sum, Var};

use super::flattener::Flattener;
use super::number::Number;
use crate::model::expression::{Expression, Tasks};

/// With more tasks than this, their pairs are too many to have literals.
const MOST_PAIRED: usize = 200;

struct Task {
    start: Var,
    length: Var,
    demand: Var,
    is_present: Lit,
    /// The least that it demands if it is present.
    least_demand: i64,
}

impl Flattener<'_> {
    /// States it, unless some operand is no exact number.
    pub fn state_tasks(&mut self, tasks: Tasks<'_>) -> Option<()> {
        let (count, one) = (tasks.starts.len(), Expression::integer(1));
        let mut starts = self.exact_sums(tasks.starts.iter().chain(tasks.lengths))?;
        let lengths = starts.split_off(count);
        let demands = (0..count).map(|at| tasks.demands.map_or(&one, |demands| &demands[at]));
        let mut demands = self.exact_sums(demands.chain([tasks.capacity.unwrap_or(&one)]))?;
        let capacity = self.variable_for(demands.pop()?)?;
        let mut all = Vec::new();
        for ((start, length), demand) in starts.into_iter().zip(lengths).zip(demands) {
            all.push(self.task(start, length, demand)?);
        }
        let list = |part: fn(&Task) -> Var| Vec::from_iter(all.iter().map(part));
        let (starts, lengths) = (list(|task| task.start), list(|task| task.length));
        let has_optional = all.iter().any(|task| task.is_present != Lit::TRUE);
        if tasks.capacity.is_none() && !has_optional {
            self.solver.no_overlap(&starts, &lengths);
            return Some(());
        }
        self.solver.cumulative(&starts, &lengths, &list(|task| task.demand), capacity);
        all.retain(|task| task.is_present != Lit::FALSE);
        if all.iter().any(|task| task.is_present != Lit::TRUE) {
            self.order_optional(&all, self.solver.bounds(capacity).1);
            self.limit_work(&all, self.solver.bounds(capacity).1);
        }
        Some(())
    }

    /// The numerators of some numbers, over one denominator.
    fn exact_sums<'e>(&mut self, terms: impl Iterator<Item = &'e Expression>) -> Option<Vec<Sum>> {
        let numbers = terms.map(|term| self.number(term).filter(Number::is_exact));
        let numbers: Vec<_> = numbers.collect::<Option<_>>()?;
        Some(self.over_one_scale(numbers)?.0.into_iter().map(Sum::merged).collect())
    }

    fn task(&mut self, start: Sum, mut length: Sum, mut demand: Sum) -> Option<Task> {
        let needed =
            [&length, &demand].map(|it| self.solver.compare(it.clone(), Relation::AtLeast, 1));
        let is_present = self.solver.and(needed);
        // The propagators reason with the least length, so it is better that the demand be 0.
        if let Some(whole) = self.all_or_nothing(&length)
            && demand.terms().is_empty()
            && demand.constant() > 0
        {
            (length, demand) =
                (whole.into(), self.solver.indicator(is_present) * demand.constant() as i64);
        }
        let whole_demand = self.all_or_nothing(&demand);
        let [start, length, demand] = [start, length, demand].map(|sum| self.variable_for(sum));
        let least_demand = whole_demand.unwrap_or(self.solver.bounds(demand?).0.max(1));
        Some(Task { start: start?, length: length?, demand: demand?, is_present, least_demand })
    }

    /// The other value of a sum that has two, of which the lesser is 0.
    fn all_or_nothing(&self, sum: &Sum) -> Option<i64> {
        let (low, high) = self.solver.sum_bounds(sum);
        let has_two_values = matches!(*sum.terms(), [(_, var)] if self.solver.size(var) == 2);
        (has_two_values && low == 0).then_some(high as i64)
    }

    /// Of two tasks that cannot run together, one is absent or ends before the other starts.
    fn order_optional(&mut self, tasks: &[Task], capacity: i64) {
        if tasks.len() > MOST_PAIRED {
            return;
        }
        for (at, one) in tasks.iter().enumerate() {
            for other in &tasks[..at] {
                let absences = [!one.is_present, !other.is_present];
                if absences != [Lit::FALSE; 2] && one.least_demand + other.least_demand > capacity {
                    let orders = [(one, other), (other, one)].map(|(early, late)| {
                        self.solver.compare(
                            early.start + early.length,
                            Relation::AtMost,
                            late.start,
                        )
                    });
                    self.solver.clause(absences.into_iter().chain(orders));
                }
            }
        }
    }

    /// The tasks of fixed length fit between the first start and the last end. This bounds a makespan
    /// by the load of each machine.
    fn limit_work(&mut self, tasks: &[Task], capacity: i64) -> Option<()> {
        let (mut work, mut ends, mut first) = (Sum::default(), Vec::new(), i64::MAX);
        for task in tasks {
            let (length, longest) = self.solver.bounds(task.length);
            if length == longest && length > 0 {
                work += task.demand * length;
                ends.push(self.whole(task.start + length)?);
                first = first.min(self.solver.bounds(task.start).0);
            }
        }
        (ends.len() > 1).then_some(())?;
        let span = self.greatest(ends)?.sum - first;
        let excess = self.whole(work - span * capacity.max(0))?;
        self.solver.linear(excess.sum, Relation::AtMost, 0);
        Some(())
    }
}
