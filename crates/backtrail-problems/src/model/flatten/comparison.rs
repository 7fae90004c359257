//! Comparisons of two values, which may be integers, floats or anything else.

use backtrail_cp::{Sum, Var};
use foldhash::HashMap;

use super::cases::Shape;
use super::flattener::Flattener;
use super::formula::Formula;
use super::number::Number;
use crate::model::expression::{
    Class, Comparison, Datum, Evaluator, Expression, Kind, Operator, Scope,
};

/// The greatest or the least of some numbers. It gets a variable only if it needs one, which
/// `max(a, b) <= c` does not.
#[derive(Clone)]
pub struct Extreme {
    is_greatest: bool,
    numbers: Vec<Number>,
}

/// One side of a comparison.
pub struct Side<'e> {
    expression: &'e Expression,
    value: Option<Extreme>,
}

impl Flattener<'_> {
    /// Variables that are equal exactly where these terms are.
    pub fn comparable(&mut self, terms: &[Expression]) -> Option<Vec<Var>> {
        let evaluator = Evaluator { domains: self.domains, position: &|_| None };
        let first_fault = self.faults.len();
        let as_numbers = |this: &mut Self| -> Option<Vec<Var>> {
            terms.iter().all(|term| evaluator.bounds(term).is_numbers()).then_some(())?;
            let numbers = terms.iter().map(|term| this.number(term).filter(Number::is_exact));
            let numbers = numbers.collect::<Option<_>>()?;
            let (sums, ..) = this.over_one_scale(numbers)?;
            sums.into_iter().map(|sum| this.variable_for(sum)).collect()
        };
        as_numbers(self).or_else(|| {
            self.faults.truncate(first_fault);
            let codes = self.codes(terms.iter())?;
            codes.into_iter().map(|sum| self.variable_for(sum)).collect()
        })
    }

    /// If `expression` calls `min`, `max` or `abs`, the numbers that it is the extreme of.
    #[expect(clippy::option_option, reason = "the inner one is for operands that are no numbers")]
    pub fn extreme(&mut self, expression: &Expression) -> Option<Option<Extreme>> {
        match &expression.kind {
            Kind::Abs(operand) => Some(self.number(operand).map(|number| Extreme {
                is_greatest: true,
                numbers: vec![number.clone(), number.negated()],
            })),
            Kind::Fold(first, rest) if matches!(rest[0].0, Operator::Min | Operator::Max) => {
                let operands = [&**first].into_iter().chain(rest.iter().map(|it| &it.1));
                let numbers = operands.map(|it| self.number(it)).collect::<Option<_>>();
                let is_greatest = rest[0].0 == Operator::Max;
                Some(numbers.map(|numbers| Extreme { is_greatest, numbers }))
            }
            _ => None,
        }
    }

    pub fn extreme_value(&mut self, Extreme { is_greatest, numbers }: Extreme) -> Option<Number> {
        if is_greatest {
            return self.greatest(numbers);
        }
        self.greatest(numbers.into_iter().map(Number::negated).collect()).map(Number::negated)
    }

    pub fn side<'e>(&mut self, expression: &'e Expression) -> Side<'e> {
        let extreme =
            if self.is_better_by_cases(expression) { None } else { self.extreme(expression) };
        let value = extreme.unwrap_or_else(|| {
            self.number(expression).map(|it| Extreme { is_greatest: true, numbers: vec![it] })
        });
        Side { expression, value }
    }

    /// A side that is compared with nothing can still divide by zero.
    pub fn note_faults(&mut self, side: &Side<'_>) {
        if side.value.is_none() {
            self.evaluated(side.expression);
        }
    }

    pub fn compare(
        &mut self,
        left: &Side<'_>,
        comparison: Comparison,
        right: &Side<'_>,
    ) -> Formula {
        let (less, greater, is_strict) = match comparison {
            Comparison::Equal => return self.equal(left, right),
            Comparison::Unequal => return !self.equal(left, right),
            Comparison::Less => (left, right, true),
            Comparison::AtMost => (left, right, false),
            Comparison::Greater => (right, left, true),
            Comparison::AtLeast => (right, left, false),
        };
        if let (Some(less), Some(greater)) = (&less.value, &greater.value)
            && let Some(formula) = self.exactly_ordered(less, greater, is_strict)
        {
            return formula;
        }
        let first_fault = self.faults.len();
        let holds = self.evaluated(&comparing(left, comparison, right));
        let Some((difference, slack)) = self.difference(less, greater) else { return holds };
        // Floats that are further apart than their errors compare as their sums do.
        let [below, above] =
            [difference.clone(), -difference].map(|it| self.not_positive(it - slack));
        let faults = self.faults[first_fault..].to_vec();
        self.enforce(&faults, Formula::Any(vec![!holds.clone(), below.clone()]));
        self.enforce(&faults, Formula::Any(vec![holds.clone(), above]));
        Formula::All(vec![holds, below])
    }

    fn exactly_ordered(
        &mut self,
        less: &Extreme,
        greater: &Extreme,
        is_strict: bool,
    ) -> Option<Formula> {
        less.numbers.iter().chain(&greater.numbers).all(Number::is_exact).then_some(())?;
        // The side with more operands is taken apart.
        let is_less_split = less.numbers.len() >= greater.numbers.len();
        let (split, other) = if is_less_split { (less, greater) } else { (greater, less) };
        let other = self.extreme_value(other.clone())?.negated();
        let mut parts = Vec::new();
        for number in &split.numbers {
            let difference = number.clone().plus(other.clone())?.sum;
            let excess = if is_less_split { difference } else { -difference };
            parts.push(self.not_positive(excess + i64::from(is_strict)));
        }
        Some(match parts.len() {
            1 => parts.remove(0),
            _ if split.is_greatest == is_less_split => Formula::All(parts),
            _ => Formula::Any(parts),
        })
    }

    pub fn equal(&mut self, left: &Side<'_>, right: &Side<'_>) -> Formula {
        // `abs(a - b) == 3` is about two differences.
        if let (Kind::Abs(_), Some(both), Kind::Literal(size @ Datum::Int(1..))) =
            (&left.expression.kind, &left.value, &right.expression.kind)
            && let [one, other] = &both.numbers[..]
            && let Some(size) = Number::constant(size).filter(|_| one.is_exact())
            && let [Some(one), Some(other)] = [one, other].map(|it| it.clone().plus(size.clone()))
        {
            return Formula::Any(vec![self.zero(one.sum), self.zero(other.sum)]);
        }
        let is_exact = |side: &Side<'_>| {
            side.value.as_ref().is_some_and(|value| value.numbers.iter().all(Number::is_exact))
        };
        let difference = self.difference(left, right);
        if let Some((difference, _)) = &difference
            && is_exact(left)
            && is_exact(right)
        {
            return self.zero(difference.clone());
        }
        let whole = comparing(left, Comparison::Equal, right);
        let sides = [left.expression, right.expression];
        if (sides.iter().all(|side| matches!(side.scope, Scope::One(_)))
            || sides.iter().any(|side| matches!(side.kind, Kind::Element(..))))
            && whole.scope == Scope::Many
            && let Some(codes) = self.codes(sides.into_iter())
            && let Some(vars) =
                codes.into_iter().map(|it| self.variable_for(it)).collect::<Option<Vec<_>>>()
        {
            return self.zero(vars[0] - vars[1]);
        }
        let first_fault = self.faults.len();
        let holds = self.evaluated(&whole);
        if let Some((difference, slack)) = difference {
            let near = [difference.clone(), -difference].map(|it| self.not_positive(it - slack));
            let faults = self.faults[first_fault..].to_vec();
            self.enforce(&faults, Formula::Any(vec![!holds.clone(), Formula::All(near.into())]));
        }
        holds
    }

    /// The numerator of `left - right`, and how many steps it may be off.
    fn difference(&mut self, left: &Side<'_>, right: &Side<'_>) -> Option<(Sum, i64)> {
        let (left, right) = (left.value.clone()?, right.value.clone()?);
        let difference = self.extreme_value(left)?.plus(self.extreme_value(right)?.negated())?;
        let slack = difference.slack()?;
        Some((difference.sum, slack))
    }

    /// Numbers the values of some terms, so that just the equal ones have equal numbers.
    fn codes<'e>(&mut self, terms: impl Iterator<Item = &'e Expression>) -> Option<Vec<Sum>> {
        let mut codes = Codes::default();
        terms.map(|term| self.code(term, &mut codes)).collect()
    }

    /// The number of a term's value among `codes`, which gain those that are new.
    pub fn code(&mut self, term: &Expression, codes: &mut Codes) -> Option<Sum> {
        let cases = self.cases(term)?;
        let pairs = cases.values.into_iter().map(|(key, value)| (key, codes.add(value))).collect();
        self.function(cases.var, pairs, Shape::Variable)
    }
}

/// A number for each value, which just the equal ones share.
#[derive(Default)]
pub struct Codes {
    known: HashMap<Class, i64>,
    count: i64,
}

impl Codes {
    pub fn get(&self, class: &Class) -> Option<i64> {
        self.known.get(class).copied()
    }

    fn add(&mut self, value: Datum) -> i64 {
        // NaN is equal to nothing.
        let code = match value.equals(&value) {
            true => *self.known.entry(value.class()).or_insert(self.count),
            false => self.count,
        };
        self.count += i64::from(code == self.count);
        code
    }
}

fn comparing(left: &Side<'_>, comparison: Comparison, right: &Side<'_>) -> Expression {
    Expression::comparing(left.expression.clone(), comparison, right.expression.clone())
}
