//! The greatest and the least of some variables, and the absolute value of one.

use std::sync::Arc;

use super::Call;
use crate::engine::{Conflict, Domains, Past, Propagator};
use crate::{Lit, Model, Relation, Var};

/// A maximum whose bounds are no further apart has a clause for each value, and no propagator.
const RANGE_FOR_CLAUSES: i64 = 4;

/// An absolute value is also stated value by value, up to so many.
const VALUES_FOR_ABS: u64 = 64;

impl Model {
    /// The greatest of `vars`. With none there is no solution.
    pub fn maximum(&mut self, vars: &[Var]) -> Var {
        let Some(&floor) = vars.iter().max_by_key(|&&var| self.bounds(var)) else {
            return self.int(1, 0);
        };
        let low = self.bounds(floor).0;
        let mut vars = vars.to_vec();
        vars.retain(|&var| var == floor || self.bounds(var).1 > low);
        vars.sort_unstable();
        vars.dedup();
        if let [only] = vars[..] {
            return only;
        }
        self.shared(Call::Maximum(vars[..].into()), |model| {
            let high = vars.iter().map(|&var| model.bounds(var).1).fold(low, i64::max);
            let result = model.int(low, high);
            vars.iter().for_each(|&var| model.linear(var, Relation::AtMost, result));
            if high - low > RANGE_FOR_CLAUSES {
                model.add_propagator(Maximum { vars: vars.into(), result });
                return result;
            }
            for value in low + 1..=high {
                let reached = vars.iter().map(|var| var.at_least(value));
                model.clause(reached.chain([result.at_most(value - 1)]));
            }
            result
        })
    }

    /// The least of `vars`. With none there is no solution.
    pub fn minimum(&mut self, vars: &[Var]) -> Var {
        -self.maximum(&vars.iter().map(|&var| -var).collect::<Vec<_>>())
    }

    /// The absolute value of `var`.
    pub fn abs(&mut self, var: Var) -> Var {
        match self.bounds(var) {
            (0.., _) => return var,
            (_, ..=0) => return -var,
            _ => {}
        }
        self.shared(Call::Abs(var.min(-var)), |model| {
            let result = model.maximum(&[var, -var]);
            model.require(result.at_least(0));
            if model.size(var) <= VALUES_FOR_ABS {
                let rows: Vec<_> = model.values(var).iter().map(|&it| vec![it, it.abs()]).collect();
                model.table(&[var, result], &rows);
            }
            result
        })
    }
}

/// One of `vars` reaches `result`. Inequalities see to it that none passes it.
#[derive(Clone)]
struct Maximum {
    vars: Arc<[Var]>,
    result: Var,
}

/// The notes of the two inferences.
const NONE_REACHES: u32 = 0;
const ONLY_ONE_REACHES: u32 = 1;

impl Propagator for Maximum {
    fn watched(&self) -> Vec<Var> {
        self.vars.iter().map(|&var| -var).chain([self.result]).collect()
    }

    fn propagate(&mut self, domains: &mut Domains, _: &[u32]) -> Result<(), Conflict> {
        domains.work += self.vars.len() as u64;
        let (mut highest, mut first, mut second) = (self.result, i64::MIN, i64::MIN);
        for &var in self.vars.iter() {
            let upper = domains.upper(var);
            second = second.max(upper.min(first));
            if upper > first {
                (highest, first) = (var, upper);
            }
        }
        domains.set_lazily(self.result.at_most(first), NONE_REACHES)?;
        let lower = domains.lower(self.result);
        if second < lower {
            domains.set_lazily(highest.at_least(lower), ONLY_ONE_REACHES)?;
        }
        Ok(())
    }

    fn explain(&self, literal: Lit, note: u32, past: &Past<'_>, reason: &mut Vec<Lit>) {
        if note == NONE_REACHES {
            return reason.extend(self.vars.iter().map(|var| var.at_most(-literal.bound())));
        }
        let others = self.vars.iter().filter(|&&var| var != literal.var());
        let needed =
            others.clone().map(|&var| 1 - past.lower(-var)).fold(literal.bound(), i64::max);
        reason.extend(others.map(|var| var.at_most(needed - 1)));
        reason.push(self.result.at_least(needed));
    }
}

#[cfg(test)]
mod tests {
    use crate::testing::check;

    #[test]
    fn the_results_are_the_greatest_and_the_least() {
        check(200, |case| {
            let reach = case.random.i64(1..=4);
            case.ints(3, -reach, reach - 1);
            let (vars, read) = case.arguments(0..=4);
            if case.random.bool() {
                let result = case.model.maximum(&vars);
                case.expect(result, move |values| read(values).into_iter().max().unwrap());
            } else {
                let result = case.model.minimum(&vars);
                case.expect(result, move |values| read(values).into_iter().min().unwrap());
            }
            Box::new(move |_| !vars.is_empty())
        });
    }

    #[test]
    fn an_absolute_value_is_right_and_is_shared_with_the_negative() {
        check(100, |case| {
            let (low, width) = (case.random.i64(-60..=5), case.random.i64(0..=120));
            let var = case.int(low, low + width);
            let result = case.model.abs(var);
            assert!(case.model.abs(-var) == result || case.model.bounds(var) == (0, 0));
            case.expect(result, |values| values[0].abs());
            Box::new(|_| true)
        });
    }
}
