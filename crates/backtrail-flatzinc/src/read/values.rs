//! The values of expressions, as the types that their places need.

use super::syntax::Expr;
use super::{NO_FLOATS, Reader, Result};
use crate::instance::{Set, Term, Terms};

#[derive(Clone)]
pub enum Value {
    Term(Term),
    Array(Terms),
    Set(Set),
    /// A parameter may be anything. It is an error only for a constraint to use such a one.
    Float,
    Other,
}

impl Value {
    fn instead_of(&self, expected: &str) -> String {
        match self {
            Self::Float => format!("found a float; {NO_FLOATS}"),
            _ => format!("expected {expected}"),
        }
    }
}

impl Reader<'_> {
    pub fn value(&self, expression: &Expr<'_>) -> Result<Value> {
        Ok(match expression {
            &Expr::Int(value) => Value::Term(Term::Constant(value)),
            Expr::Name("false") => Value::Term(Term::Constant(0)),
            Expr::Name("true") => Value::Term(Term::Constant(1)),
            Expr::Name(name) => {
                self.names.get(name).ok_or_else(|| format!("`{name}` is not declared"))?.clone()
            }
            &Expr::Range(first, last) => Value::Set(Set::range(first, last)),
            Expr::Set(members) => {
                let members = members.iter().map(|member| self.int(member));
                Value::Set(Set::of(members.collect::<Result<_>>()?))
            }
            Expr::Array(elements) => {
                let mut terms = Vec::with_capacity(elements.len());
                for element in elements {
                    match self.value(element)? {
                        Value::Term(term) => terms.push(term),
                        Value::Float => return Ok(Value::Float),
                        _ => return Ok(Value::Other),
                    }
                }
                Value::Array(terms.into())
            }
            Expr::Float => Value::Float,
            Expr::Text | Expr::Call(..) => Value::Other,
        })
    }

    pub fn term(&self, expression: &Expr<'_>) -> Result<Term> {
        match self.value(expression)? {
            Value::Term(term) => Ok(term),
            other => Err(other.instead_of("an integer or a Boolean")),
        }
    }

    pub fn terms(&self, expression: &Expr<'_>) -> Result<Terms> {
        match self.value(expression)? {
            Value::Array(terms) => Ok(terms),
            other => Err(other.instead_of("an array of integers or Booleans")),
        }
    }

    pub fn set(&self, expression: &Expr<'_>) -> Result<Set> {
        match self.value(expression)? {
            Value::Set(set) => Ok(set),
            other => Err(other.instead_of("a set of integers")),
        }
    }

    pub fn int(&self, expression: &Expr<'_>) -> Result<i64> {
        self.term(expression)?.constant().ok_or_else(|| "expected a constant".into())
    }

    pub fn ints(&self, expression: &Expr<'_>) -> Result<Vec<i64>> {
        let constants: Option<_> = self.terms(expression)?.iter().map(|it| it.constant()).collect();
        constants.ok_or_else(|| "expected an array of constants".into())
    }

    pub fn boolean(&self, expression: &Expr<'_>) -> Result<Term> {
        let term = self.term(expression)?;
        self.is_boolean(term).then_some(term).ok_or_else(|| "expected a Boolean".into())
    }

    pub fn booleans(&self, expression: &Expr<'_>) -> Result<Terms> {
        let terms = self.terms(expression)?;
        let are_booleans = terms.iter().all(|&term| self.is_boolean(term));
        are_booleans.then_some(terms).ok_or_else(|| "expected an array of Booleans".into())
    }

    /// Whether the declaration of `term` plainly keeps it within `set`.
    pub fn is_within(&self, term: Term, set: &Set) -> bool {
        let Some((low, high)) = self.bounds(term) else { return false };
        set.0.iter().any(|&(first, last)| first <= low && high <= last)
    }

    fn is_boolean(&self, term: Term) -> bool {
        self.bounds(term).is_some_and(|(low, high)| 0 <= low && high <= 1)
    }

    fn bounds(&self, term: Term) -> Option<(i64, i64)> {
        match term {
            Term::Constant(value) => Some((value, value)),
            Term::Variable(at) => self.instance.variables[at].domain.as_ref().map(Set::bounds),
        }
    }
}
