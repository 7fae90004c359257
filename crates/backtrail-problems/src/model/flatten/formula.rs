//! Conditions in the solver's terms, before it is known whether they need literals of their own.

use std::ops::Not;

use backtrail_cp::{Lit, Relation, Sum};

use super::flattener::Flattener;

#[derive(Clone, Debug)]
pub enum Formula {
    Literal(Lit),
    /// A sum of several variables is at most 0, is 0 or is not 0.
    Linear(Sum, Relation),
    All(Vec<Formula>),
    Any(Vec<Formula>),
}

impl From<Lit> for Formula {
    fn from(literal: Lit) -> Self {
        Self::Literal(literal)
    }
}

impl Not for Formula {
    type Output = Self;

    fn not(self) -> Self {
        match self {
            Self::Literal(literal) => Self::Literal(!literal),
            Self::Linear(sum, Relation::Equal) => Self::Linear(sum, Relation::Unequal),
            Self::Linear(sum, Relation::Unequal) => Self::Linear(sum, Relation::Equal),
            Self::Linear(sum, _) => Self::Linear(-sum + 1, Relation::AtMost),
            Self::All(parts) => Self::Any(parts.into_iter().map(Self::not).collect()),
            Self::Any(parts) => Self::All(parts.into_iter().map(Self::not).collect()),
        }
    }
}

impl Formula {
    /// Adds the alternatives that it comes down to.
    fn split(self, literals: &mut Vec<Lit>, others: &mut Vec<Self>) {
        match self {
            Self::Literal(literal) => literals.push(literal),
            Self::All(mut parts) if parts.len() == 1 => parts.remove(0).split(literals, others),
            Self::Any(parts) => parts.into_iter().for_each(|part| part.split(literals, others)),
            other => others.push(other),
        }
    }
}

impl Flattener<'_> {
    /// That `sum` is not positive.
    pub fn not_positive(&mut self, sum: Sum) -> Formula {
        let sum = sum.merged();
        match sum.terms() {
            [] | [_] => self.solver.compare(sum, Relation::AtMost, 0).into(),
            _ => Formula::Linear(sum, Relation::AtMost),
        }
    }

    /// That `sum` is 0.
    pub fn zero(&mut self, sum: Sum) -> Formula {
        let sum = sum.merged();
        match *sum.terms() {
            [] => Lit::from(sum.constant() == 0).into(),
            [(coefficient, _)] if sum.constant() % coefficient != 0 => Lit::FALSE.into(),
            [(coefficient, var)] => self.equals(var, (-sum.constant() / coefficient) as i64).into(),
            _ => Formula::Linear(sum, Relation::Equal),
        }
    }

    /// The literal that holds exactly where `formula` does.
    pub fn literal(&mut self, formula: &Formula) -> Lit {
        match formula {
            Formula::Literal(literal) => *literal,
            Formula::Linear(sum, relation) => self.solver.compare(sum.clone(), *relation, 0),
            Formula::All(parts) | Formula::Any(parts) => {
                let literals: Vec<_> = parts.iter().map(|part| self.literal(part)).collect();
                match formula {
                    Formula::All(_) => self.solver.and(literals),
                    _ => self.solver.or(literals),
                }
            }
        }
    }

    /// Makes `formula` hold, unless one of some literals does. The literals that this makes imply
    /// their parts, and need not follow from them.
    pub fn enforce(&mut self, unless: &[Lit], formula: Formula) {
        let (mut clause, mut others) = (unless.to_vec(), Vec::new());
        formula.split(&mut clause, &mut others);
        if clause.iter().any(|&literal| self.solver.truth(literal) == Some(true)) {
            return;
        }
        clause.retain(|&literal| self.solver.truth(literal).is_none());
        if clause.is_empty() && self.note_tasks_apart(&others) {
            return;
        }
        let Some(last) = others.pop() else { return self.solver.clause(clause) };
        for other in others {
            let chosen = self.solver.bool();
            self.enforce(&[!chosen], other);
            clause.push(chosen);
        }
        match last {
            Formula::All(parts) => {
                // Each part repeats the clause, which therefore must be short.
                if clause.len() > 4 {
                    clause = vec![self.solver.or(clause)];
                }
                parts.into_iter().for_each(|part| self.enforce(&clause, part));
            }
            Formula::Linear(sum, relation) => {
                let condition = !self.solver.or(clause);
                self.enforce_linear(condition, sum, relation);
            }
            Formula::Literal(_) | Formula::Any(_) => unreachable!("these were split"),
        }
    }

    fn enforce_linear(&mut self, condition: Lit, sum: Sum, relation: Relation) {
        self.note_step(condition, &sum, relation);
        match (condition, relation, sum.terms(), sum.constant()) {
            (Lit::TRUE, Relation::Unequal, &[(a, x), (b, y)], 0) if a == -b => {
                return self.patterns.unequal.push([x, y]);
            }
            // A tour's positions are compared by their bounds, which is cheaper than value by value.
            (_, Relation::Equal, &[(1, _), (-1, _)] | &[(-1, _), (1, _)], 1 | -1)
                if self.equalities.contains_key(&condition) && condition != Lit::TRUE =>
            {
                self.solver.linear_if(condition, sum.clone(), Relation::AtMost, 0);
                return self.solver.linear_if(condition, sum, Relation::AtLeast, 0);
            }
            (Lit::TRUE, Relation::AtMost, terms, gap) => {
                if let ([(1, early), (-1, late)] | [(-1, late), (1, early)], 1..) = (terms, gap) {
                    self.patterns.successors.entry(*early).or_default().push((*late, gap));
                }
                self.patterns.limits.push(sum.clone());
            }
            (Lit::TRUE, Relation::Equal, ..) => self.patterns.equations.push(sum.clone()),
            _ => {}
        }
        self.solver.linear_if(condition, sum, relation, 0);
    }
}
