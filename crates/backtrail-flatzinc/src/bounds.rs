//! Bounds for variables that are declared without any.
//!
//! Most get them from the constraints that define them. The rest are searched within a wide range
//! only, so a search that ends has proved something only if no solution can lie outside that range.

use std::collections::VecDeque;

use backtrail_cp::{MAX_VALUE, Relation};

use crate::Instance;
use crate::instance::{Condition, Function, Kind, Objective, Term};

/// How far the search goes, past 0 and the other bound, on a side that has no bound.
const WIDE: i128 = i32::MAX as i128;

/// A lower bound of minus this, or an upper bound of this, is no bound.
const INFINITE: i128 = 1 << 63;

/// How often a variable's new bounds are passed on. In a cycle they could creep for ever.
const MOST_UPDATES: u8 = 8;

type Range = (i128, i128);

/// The range in which each variable is searched.
pub(crate) struct Limits(pub Vec<(i64, i64)>);

impl Limits {
    pub fn of(instance: &Instance) -> Self {
        let most = i128::from(MAX_VALUE);
        let limit = |(low, high): Range| {
            let low_limit = if low <= -INFINITE { high.min(0) - WIDE } else { low };
            let high_limit = if high >= INFINITE { low.max(0) + WIDE } else { high };
            (low_limit.clamp(-most, most + 1) as i64, high_limit.clamp(-most - 1, most) as i64)
        };
        Self(Ranges::infer(instance, None).0.into_iter().map(limit).collect())
    }

    /// A variable that may pass its limits in some solution that beats the objective value `best`.
    pub fn too_narrow(&self, instance: &Instance, best: Option<i64>) -> Option<usize> {
        let Ranges(ranges) = Ranges::infer(instance, instance.objective.zip(best));
        if ranges.iter().any(|(low, high)| low > high) {
            return None;
        }
        let passes = |(range, limits): (&Range, &(i64, i64))| {
            range.0 < limits.0.into() || range.1 > limits.1.into()
        };
        ranges.iter().zip(&self.0).position(passes)
    }
}

struct Ranges(Vec<Range>);

impl Ranges {
    /// Bounds that hold in every solution, or in every one that beats a value of the objective.
    fn infer(instance: &Instance, best: Option<(Objective, i64)>) -> Self {
        let declared = instance.variables.iter().map(|variable| match &variable.domain {
            Some(domain) => (domain.bounds().0.into(), domain.bounds().1.into()),
            None => (-INFINITE, INFINITE),
        });
        let mut ranges = Self(declared.collect());
        let is_open = |&(low, high): &Range| low.abs().max(high.abs()) > MAX_VALUE.into();
        let is_open: Vec<_> = ranges.0.iter().map(is_open).collect();
        if let Some((objective, value)) = best {
            let value = i128::from(value);
            let better =
                if objective.is_maximized { (value + 1, INFINITE) } else { (-INFINITE, value - 1) };
            if let Some(variable) = objective.term.variable() {
                ranges.narrow(variable, better);
            } else {
                return Self(vec![(1, 0)]);
            }
        }
        if is_open.contains(&true) {
            ranges.propagate(instance, &is_open);
        }
        ranges
    }

    fn propagate(&mut self, instance: &Instance, is_open: &[bool]) {
        let mut uses = vec![Vec::new(); is_open.len()];
        let mut is_queued = vec![false; instance.constraints.len()];
        for (at, constraint) in instance.constraints.iter().enumerate() {
            for variable in constraint.kind.variables().into_iter().filter(|&it| is_open[it]) {
                uses[variable].push(at);
                is_queued[at] = true;
            }
        }
        let mut queue: VecDeque<_> = (0..is_queued.len()).filter(|&at| is_queued[at]).collect();
        let mut updates = vec![0; is_open.len()];
        while let Some(at) = queue.pop_front() {
            is_queued[at] = false;
            for (term, range) in self.implied_by(&instance.constraints[at].kind) {
                let Some(variable) = term.variable().filter(|&it| is_open[it]) else { continue };
                let sides_before = self.bounded_sides(variable);
                if self.narrow(variable, range)
                    && (updates[variable] < MOST_UPDATES
                        || self.bounded_sides(variable) > sides_before)
                {
                    updates[variable] += 1;
                    let is_new = |&at: &usize| !std::mem::replace(&mut is_queued[at], true);
                    queue.extend(uses[variable].iter().copied().filter(is_new));
                }
            }
        }
    }

    fn bounded_sides(&self, variable: usize) -> u8 {
        u8::from(self.0[variable].0 > -INFINITE) + u8::from(self.0[variable].1 < INFINITE)
    }

    /// Returns whether that changed anything.
    fn narrow(&mut self, variable: usize, (low, high): Range) -> bool {
        let old = self.0[variable];
        self.0[variable] = (old.0.max(low.min(INFINITE - 1)), old.1.min(high.max(1 - INFINITE)));
        self.0[variable] != old
    }

    fn of(&self, term: Term) -> Range {
        match term {
            Term::Constant(value) => (value.into(), value.into()),
            Term::Variable(variable) => self.0[variable],
        }
    }

    fn implied_by(&self, kind: &Kind) -> Vec<(Term, Range)> {
        match kind {
            Kind::Holds(Condition::Linear(terms, Relation::AtMost)) => self.not_positive(terms, 1),
            Kind::Holds(Condition::Linear(terms, Relation::Equal)) => {
                [self.not_positive(terms, 1), self.not_positive(terms, -1)].concat()
            }
            Kind::Holds(Condition::In(term, set)) => {
                vec![(*term, (set.bounds().0.into(), set.bounds().1.into()))]
            }
            &Kind::Equal(one, other) => vec![(one, self.of(other)), (other, self.of(one))],
            Kind::Function(function, arguments, result) => {
                let ranges: Vec<_> = arguments.iter().map(|&term| self.of(term)).collect();
                let (low, high) = self.of(*result);
                let of_arguments = match function {
                    Function::Abs => (-high, high),
                    Function::Maximum => (-INFINITE, high),
                    Function::Minimum => (low, INFINITE),
                    Function::Product if low > 0 || high < 0 => around_zero((low, high)),
                    _ => (-INFINITE, INFINITE),
                };
                let arguments = arguments.iter().map(|&term| (term, of_arguments));
                arguments.chain([(*result, image(*function, &ranges))]).collect()
            }
            Kind::Element { index, array, result } => {
                let hull = array.iter().map(|&term| self.of(term)).reduce(hull);
                vec![(*index, (1, array.len() as i128)), (*result, hull.unwrap_or((1, 0)))]
            }
            _ => Vec::new(),
        }
    }

    /// What follows for each term if the sum, times `sign`, is not positive.
    fn not_positive(&self, terms: &[(i64, Term)], sign: i128) -> Vec<(Term, Range)> {
        let terms = terms.iter().filter(|it| it.0 != 0).map(|it| (sign * i128::from(it.0), it.1));
        let least = |(factor, term): (i128, Term)| {
            let bound = if factor > 0 { self.of(term).0 } else { self.of(term).1 };
            Some(factor * bound).filter(|least| bound.abs() < INFINITE && least.abs() < 1 << 96)
        };
        let unbounded = terms.clone().filter(|&term| least(term).is_none()).count();
        let total: i128 = terms.clone().filter_map(least).sum();
        let implied = |(factor, term): (i128, Term)| {
            let own = least((factor, term));
            let room = (own.unwrap_or(0) - total).div_euclid(factor.abs());
            let range = if factor > 0 { (-INFINITE, room) } else { (-room, INFINITE) };
            (unbounded == usize::from(own.is_none())).then_some((term, range))
        };
        terms.clone().filter_map(implied).collect()
    }
}

fn hull(one: Range, other: Range) -> Range {
    (one.0.min(other.0), one.1.max(other.1))
}

fn around_zero((low, high): Range) -> Range {
    hull((low, high), (-high, -low))
}

/// A range that holds all the values of `function` over these ranges.
fn image(function: Function, ranges: &[Range]) -> Range {
    let Some(&first) = ranges.first() else { return (1, 0) };
    let size = around_zero(first).1;
    match function {
        Function::Abs => (0, size),
        Function::Product => {
            let ((a, b), (c, d)) = (first, ranges[1]);
            [a * d, b * c, b * d].into_iter().fold((a * c, a * c), |all, it| hull(all, (it, it)))
        }
        Function::Quotient => (-size, size),
        Function::Remainder => around_zero(ranges[1]),
        Function::Power => {
            let most = size.max(1).saturating_pow(ranges[1].1.clamp(0, 64) as u32);
            (if first.0 >= 0 { 0 } else { -most }, most)
        }
        Function::Maximum => ranges.iter().fold(first, |a, b| (a.0.max(b.0), a.1.max(b.1))),
        Function::Minimum => ranges.iter().fold(first, |a, b| (a.0.min(b.0), a.1.min(b.1))),
    }
}
