//! Compiling an expression to steps on columns of floats, where floats are exact for it.
//!
//! NaN stands for a division by zero, and spreads as the exception would. Both sides of `and`, `or`
//! and `if` are computed, and the one that Python would have skipped is dropped, NaN and all.

use std::sync::Arc;

use super::{Bounds, Comparison, Datum, Expression, Kind, Membership, Operator, Scope};
use crate::model::domain::{Domain, Stored};

/// A part of one variable that floats cannot compute is tabulated, if it has so few values.
const MOST_TABULATED: usize = 1 << 16;

/// It leaves its result in register 0.
pub struct Program {
    pub(super) steps: Vec<Step>,
    pub(super) registers: usize,
}

pub(super) enum Step {
    Constant {
        to: usize,
        value: f64,
    },
    Load {
        to: usize,
        variable: usize,
        floats: Floats,
    },
    /// `to = action(to, from)`.
    Apply {
        action: Action,
        to: usize,
        from: usize,
    },
}

/// A float for each position of a variable.
pub(super) enum Floats {
    Range { first: f64, step: f64 },
    List(Arc<[f64]>),
}

#[derive(Clone, Copy)]
pub(super) enum Action {
    OnIntegers(Operator),
    OnFloats(Operator),
    Compare(Comparison),
    /// What adding the two rounds away.
    RoundingError,
    Copy,
    Abs,
    And,
    Or,
    /// The first operand where the truth of the second is this, and 0 elsewhere.
    Gate(bool),
}

impl Program {
    pub fn new(expression: &Expression, domains: &[Domain]) -> Option<Self> {
        let mut compiler = Compiler { domains, program: Self { steps: Vec::new(), registers: 0 } };
        compiler.compile(expression, 0)?;
        Some(compiler.program)
    }
}

struct Compiler<'a> {
    domains: &'a [Domain],
    program: Program,
}

impl Compiler<'_> {
    /// Leaves the value in register `to`, and may use those above it.
    fn compile(&mut self, expression: &Expression, to: usize) -> Option<Bounds> {
        self.program.registers = self.program.registers.max(to + 1);
        if expression.scope == Scope::Constant {
            let (value, bounds) = as_float(expression.at(self.domains, 0));
            self.program.steps.push(Step::Constant { to, value });
            return bounds.fits_floats().then_some(bounds);
        }
        let start = self.program.steps.len();
        self.compute(expression, to).filter(|bounds| bounds.fits_floats()).or_else(|| {
            self.program.steps.truncate(start);
            self.tabulate(expression, to)
        })
    }

    fn tabulate(&mut self, expression: &Expression, to: usize) -> Option<Bounds> {
        let Scope::One(variable) = expression.scope else { return None };
        let len = Some(self.domains[variable].len()).filter(|&len| len <= MOST_TABULATED)?;
        let mut all = Bounds::NOTHING;
        let floats = (0..len).map(|position| {
            let (float, bounds) = as_float(expression.at(self.domains, position));
            all = all.or(bounds);
            all.fits_floats().then_some(float)
        });
        let floats = Floats::List(floats.collect::<Option<_>>()?);
        self.program.steps.push(Step::Load { to, variable, floats });
        Some(all)
    }

    fn compute(&mut self, expression: &Expression, to: usize) -> Option<Bounds> {
        match &expression.kind {
            &Kind::Variable(variable) => {
                let floats = match &self.domains[variable].values {
                    &Stored::Range { first, step, .. } => {
                        Floats::Range { first: first as f64, step: step as f64 }
                    }
                    Stored::List { floats, .. } => Floats::List(Arc::clone(floats)),
                };
                self.program.steps.push(Step::Load { to, variable, floats });
                Some(self.domains[variable].bounds)
            }
            Kind::Fold(first, rest) => {
                rest.iter().try_fold(self.compile(first, to)?, |left, &(operator, ref operand)| {
                    let right = self.compile(operand, to + 1)?;
                    let result = left.apply(operator, right);
                    let action = match result.is_integers() {
                        true => Action::OnIntegers(operator),
                        // `powf` need not be exact on the integers among the operands.
                        false if operator == Operator::Power && result.has_integers_of(0) => {
                            return None;
                        }
                        false => Action::OnFloats(operator),
                    };
                    self.apply(action, to, to + 1);
                    result.fits_floats().then_some(result)
                })
            }
            Kind::Sum(terms) => self.sum(terms, to),
            Kind::Abs(operand) => {
                let bounds = self.compile(operand, to + 1)?;
                self.apply(Action::Copy, to, to + 1);
                self.apply(Action::Abs, to, to + 1);
                Some(bounds.abs())
            }
            Kind::Compare(first, rest, membership) => {
                self.chain(first, rest, membership.as_deref(), to)
            }
            Kind::And(operands) | Kind::Or(operands) => {
                let action =
                    if let Kind::And(_) = expression.kind { Action::And } else { Action::Or };
                operands[1..].iter().try_fold(self.compile(&operands[0], to)?, |all, operand| {
                    let bounds = self.compile(operand, to + 1)?;
                    self.apply(action, to, to + 1);
                    Some(all.or(bounds))
                })
            }
            Kind::If(parts) => {
                let bounds = self.compile(&parts[1], to)?.or(self.compile(&parts[2], to + 1)?);
                self.compile(&parts[0], to + 2)?;
                self.apply(Action::Gate(true), to, to + 2);
                self.apply(Action::Gate(false), to + 1, to + 2);
                self.apply(Action::OnFloats(Operator::Add), to, to + 1);
                Some(bounds)
            }
            _ => None,
        }
    }

    fn sum(&mut self, terms: &[Expression], to: usize) -> Option<Bounds> {
        let [lost, next, error] = [to + 1, to + 2, to + 3];
        let add = Action::OnFloats(Operator::Add);
        self.program.registers = self.program.registers.max(error + 1);
        self.program.steps.extend([to, lost].map(|to| Step::Constant { to, value: 0.0 }));
        let (mut plain, mut all) = (Bounds::of(&Datum::Int(0)), Vec::new());
        for term in terms {
            let bounds = self.compile(term, next)?;
            if plain.has_floats() {
                // Compensation starts after the first float, and a lane cannot tell 1 from 1.0.
                if plain.has_integers_of(0) {
                    return None;
                }
                self.apply(Action::Copy, error, to);
                self.apply(Action::RoundingError, error, next);
                self.apply(add, lost, error);
            }
            self.apply(add, to, next);
            plain = Some(plain.apply(Operator::Add, bounds)).filter(|sum| sum.fits_floats())?;
            all.push(bounds);
        }
        self.apply(add, to, lost);
        Some(Bounds::sum(&all))
    }

    fn chain(
        &mut self,
        first: &Expression,
        rest: &[(Comparison, Expression)],
        membership: Option<&Membership>,
        to: usize,
    ) -> Option<Bounds> {
        if let ([(comparison, second)], None) = (rest, membership) {
            self.compile(first, to)?;
            self.compile(second, to + 1)?;
            self.apply(Action::Compare(*comparison), to, to + 1);
            return Some(Bounds::TRUTH);
        }
        let [left, right, item] = [to + 1, to + 2, to + 3];
        self.program.steps.push(Step::Constant { to, value: 1.0 });
        self.compile(first, left)?;
        for (comparison, operand) in rest {
            self.compile(operand, right)?;
            self.apply(Action::Compare(*comparison), left, right);
            self.apply(Action::And, to, left);
            self.apply(Action::Copy, left, right);
        }
        if let Some(Membership { is_negated, items }) = membership {
            // Count the equal items. An empty list must still pass on a NaN.
            self.program.registers = self.program.registers.max(item);
            self.apply(Action::Copy, right, left);
            self.apply(Action::Compare(Comparison::Unequal), right, left);
            for next in items {
                self.compile(next, item)?;
                self.apply(Action::Compare(Comparison::Equal), item, left);
                self.apply(Action::OnFloats(Operator::Add), right, item);
            }
            self.program.steps.push(Step::Constant { to: left, value: 0.0 });
            let test = if *is_negated { Comparison::Equal } else { Comparison::Unequal };
            self.apply(Action::Compare(test), left, right);
            self.apply(Action::And, to, left);
        }
        Some(Bounds::TRUTH)
    }

    fn apply(&mut self, action: Action, to: usize, from: usize) {
        self.program.steps.push(Step::Apply { action, to, from });
    }
}

fn as_float(value: Option<Datum>) -> (f64, Bounds) {
    let Some(value) = value else { return (f64::NAN, Bounds::NOTHING) };
    (value.to_float().unwrap_or(f64::NAN), Bounds::of(&value))
}
