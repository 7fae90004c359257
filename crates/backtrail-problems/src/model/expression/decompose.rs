//! `no_overlap` and `cumulative` in terms of comparisons, whose number grows as the tasks' square.

use super::Comparison::{AtMost, Less};
use super::{Datum, Evaluator, Expression, Kind, Operator, Tasks};
use crate::model::domain::Domain;

impl<'a> Tasks<'a> {
    /// Conditions that all hold exactly where the constraint does, and some of which fault if it does.
    pub fn conditions(self, domains: &[Domain]) -> impl Iterator<Item = Expression> + use<'a> {
        let evaluator = Evaluator { domains, position: &|_| None };
        let takes_time = |(start, length)| {
            let [start, length] = [start, length].map(|operand| evaluator.bounds(operand));
            start.is_integers() && length.is_integers() && length.low > 0.0
        };
        let takes_time: Vec<_> = self.starts.iter().zip(self.lengths).map(takes_time).collect();
        let amounts = self.lengths.iter().chain(self.demands.into_iter().flatten());
        let signs = amounts.chain(self.capacity);
        let signs =
            signs.map(|it| Expression::comparing(Expression::integer(0), AtMost, it.clone()));
        let starts = self.starts.iter().filter(|start| start.may_fault());
        let starts =
            starts.map(|start| Expression::comparing(start.clone(), AtMost, start.clone()));
        signs.chain(starts).chain((0..self.starts.len()).flat_map(
            move |task| match self.capacity {
                Some(capacity) => {
                    vec![Expression::comparing(self.load_at(task), AtMost, capacity.clone())]
                }
                None => (0..task).map(|other| self.apart([other, task], &takes_time)).collect(),
            },
        ))
    }

    /// That one of two tasks ends before the other starts, or takes no time.
    fn apart(self, [one, other]: [usize; 2], takes_time: &[bool]) -> Expression {
        let before =
            |a, b: usize| Expression::comparing(self.end(a), AtMost, self.starts[b].clone());
        let mut ways = vec![before(one, other), before(other, one)];
        ways.extend(
            [one, other].into_iter().filter(|&it| !takes_time[it]).map(|it| before(it, it)),
        );
        Expression::new(Kind::Or(ways), 0..0)
    }

    /// The sum of the demands when a task starts.
    fn load_at(self, task: usize) -> Expression {
        let time = &self.starts[task];
        let share = |(other, demand): (usize, &Expression)| {
            let links = vec![(AtMost, time.clone()), (Less, self.end(other))];
            let is_running = Kind::Compare(Box::new(self.starts[other].clone()), links, None);
            let parts = [Expression::new(is_running, 0..0), demand.clone(), Expression::integer(0)];
            (Operator::Add, Expression::new(Kind::If(Box::new(parts)), 0..0))
        };
        let shares = self.demands.into_iter().flatten().enumerate().map(share).collect();
        Expression::new(Kind::Fold(Box::new(Expression::integer(0)), shares), 0..0)
    }

    fn end(self, task: usize) -> Expression {
        let length = vec![(Operator::Add, self.lengths[task].clone())];
        Expression::new(Kind::Fold(Box::new(self.starts[task].clone()), length), 0..0)
    }
}

impl Expression {
    pub fn integer(value: usize) -> Self {
        Self::new(Kind::Literal(Datum::Int(value as i128)), 0..0)
    }
}
