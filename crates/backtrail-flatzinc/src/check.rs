//! The plain meaning of each constraint, by which every solution is checked before it is shown.

use backtrail_cp::Relation;

use crate::instance::{Condition, Function, Global, Kind, Term};
use crate::{Error, Instance};

impl Instance {
    /// Refuses `values` unless they are a solution.
    pub(crate) fn check(&self, values: &[i64]) -> Result<(), Error> {
        let fault = |line| {
            Err(Error::at(
                line,
                "the solver's answer breaks this item, which is a bug in Backtrail",
            ))
        };
        for (variable, &value) in self.variables.iter().zip(values) {
            if variable.domain.as_ref().is_some_and(|domain| !domain.contains(value)) {
                return fault(variable.line);
            }
        }
        let broken = self.constraints.iter().find(|constraint| !constraint.kind.holds(values));
        broken.map_or(Ok(()), |constraint| fault(constraint.line))
    }
}

fn values_of(terms: &[Term], values: &[i64]) -> Vec<i64> {
    terms.iter().map(|term| term.value_in(values)).collect()
}

/// The element at `index`, in an array whose indexes start from `first`.
fn element<T: Copy>(array: &[T], first: i64, index: i64) -> Option<T> {
    array.get(usize::try_from(index.checked_sub(first)?).ok()?).copied()
}

impl Kind {
    fn holds(&self, values: &[i64]) -> bool {
        let value = |term: Term| term.value_in(values);
        match self {
            Self::Holds(condition) => condition.holds(values),
            Self::Reified(condition, flag) => condition.holds(values) == (value(*flag) == 1),
            Self::Implied(condition, flag) => value(*flag) == 0 || condition.holds(values),
            Self::Equal(one, other) => value(*one) == value(*other),
            Self::Function(function, arguments, result) => {
                function.of(&values_of(arguments, values)) == Some(value(*result))
            }
            Self::Element { index, array, result } => {
                element(array, 1, value(*index)).map(value) == Some(value(*result))
            }
            Self::Global(global) => global.holds(values),
        }
    }
}

impl Condition {
    fn holds(&self, values: &[i64]) -> bool {
        let is_true = |term: &Term| term.value_in(values) == 1;
        match self {
            Self::Linear(terms, relation) => {
                let multiple = |&(factor, term): &(i64, Term)| {
                    i128::from(factor) * i128::from(term.value_in(values))
                };
                let sum: i128 = terms.iter().map(multiple).sum();
                match relation {
                    Relation::AtMost => sum <= 0,
                    Relation::AtLeast => sum >= 0,
                    Relation::Equal => sum == 0,
                    Relation::Unequal => sum != 0,
                }
            }
            Self::Any(plain, negated) => plain.iter().any(is_true) || !negated.iter().all(is_true),
            Self::All(plain, negated) => plain.iter().all(is_true) && !negated.iter().any(is_true),
            Self::Odd(terms) => terms.iter().filter(|term| is_true(term)).count() % 2 == 1,
            Self::In(term, set) => set.contains(term.value_in(values)),
        }
    }
}

impl Function {
    /// Its value, if it has one that fits.
    pub fn of(self, arguments: &[i64]) -> Option<i64> {
        match self {
            Self::Abs => arguments[0].checked_abs(),
            Self::Product => arguments[0].checked_mul(arguments[1]),
            Self::Quotient => arguments[0].checked_div(arguments[1]),
            Self::Remainder => arguments[0].checked_rem(arguments[1]),
            Self::Power => power(arguments[0], arguments[1]),
            Self::Maximum => arguments.iter().copied().max(),
            Self::Minimum => arguments.iter().copied().min(),
        }
    }
}

/// With a negative exponent it is `1 div pow(base, -exponent)`.
fn power(base: i64, exponent: i64) -> Option<i64> {
    match (base, exponent) {
        (1, _) | (_, 0) => Some(1),
        (-1, _) => Some(if exponent % 2 == 0 { 1 } else { -1 }),
        (0, ..0) => None,
        (0, _) | (_, ..0) => Some(0),
        _ => base.checked_pow(exponent.try_into().ok()?),
    }
}

impl Global {
    fn holds(&self, values: &[i64]) -> bool {
        let of = |terms| values_of(terms, values);
        match self {
            Self::AllDifferent(terms) => {
                let mut taken = of(terms);
                taken.sort_unstable();
                taken.windows(2).all(|pair| pair[0] != pair[1])
            }
            Self::Inverse { forward, forward_first, backward, backward_first } => {
                let backward = of(backward);
                let returns = |(from, to)| element(&backward, *backward_first, to) == Some(from);
                forward.len() == backward.len() && (*forward_first..).zip(of(forward)).all(returns)
            }
            Self::Table { terms, rows } => rows.contains(&of(terms)),
            Self::Regular { word, start, transitions, accepting } => {
                let step = |state, symbol| {
                    let at = transitions.binary_search_by_key(&(state, symbol), |it| (it.0, it.1));
                    Some(transitions[at.ok()?].2)
                };
                let end = of(word).into_iter().try_fold(*start, step);
                end.is_some_and(|end| accepting.contains(&end))
            }
            Self::Circuit { next, first, may_skip } => {
                let next = of(next);
                let step = |&node: &i64| element(&next, *first, node);
                let nodes = (*first..).take(next.len());
                let visited: Vec<_> =
                    nodes.filter(|node| !may_skip || step(node) != Some(*node)).collect();
                let Some(start) = visited.first() else { return true };
                let mut tour = std::iter::successors(step(start), step).take(visited.len());
                tour.position(|node| node == *start) == Some(visited.len() - 1)
            }
            Self::Rectangles { x, y, widths, heights } => {
                let (x, y, widths, heights) = (of(x), of(y), of(widths), of(heights));
                let is_before =
                    |a: usize, b: usize| x[a] + widths[a] <= x[b] || y[a] + heights[a] <= y[b];
                (0..x.len()).all(|a| (0..a).all(|b| is_before(a, b) || is_before(b, a)))
            }
            Self::Cumulative { starts, lengths, demands, capacity } => {
                let (lengths, demands) = (of(lengths), of(demands));
                lengths.iter().chain(&demands).all(|&it| it >= 0)
                    && peak(&of(starts), &lengths, &demands) <= capacity.value_in(values)
            }
            Self::Disjunctive { starts, lengths, is_strict } => {
                let mut tasks: Vec<_> = of(starts).into_iter().zip(of(lengths)).collect();
                tasks.retain(|&(_, length)| *is_strict || length != 0);
                tasks.sort_unstable();
                tasks.iter().all(|&(_, length)| length >= 0)
                    && tasks.windows(2).all(|pair| pair[0].0 + pair[0].1 <= pair[1].0)
            }
        }
    }
}

/// The most that tasks demand at one time.
fn peak(starts: &[i64], lengths: &[i64], demands: &[i64]) -> i64 {
    let mut changes = Vec::new();
    for ((&start, &length), &demand) in starts.iter().zip(lengths).zip(demands) {
        changes.extend([(start, demand), (start + length, -demand)]);
    }
    changes.sort_unstable();
    let (mut load, mut peak) = (0, 0);
    for (_, change) in changes {
        load += change;
        peak = peak.max(load);
    }
    peak
}
