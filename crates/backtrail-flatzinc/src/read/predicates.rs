//! What each predicate says: FlatZinc's built-ins, and those of the MiniZinc library.

use backtrail_cp::Relation::{self, AtMost, Equal, Unequal};

use super::syntax::Expr;
use super::{Reader, Result};
use crate::instance::{Condition, Function, Global, Kind, Term, Terms};

const ONE: Term = Term::Constant(1);

impl Reader<'_> {
    pub fn constraint(&self, name: &str, arguments: &[Expr<'_>]) -> Result<Kind> {
        let kind = match (name, arguments) {
            ("int_eq" | "bool_eq" | "bool2int", [a, b]) => {
                Some(Kind::Equal(self.term(a)?, self.term(b)?))
            }
            _ if name.starts_with("backtrail_") => {
                self.global(name, arguments)?.map(|global| Kind::Global(global.into()))
            }
            _ => match self.logical(name, arguments)? {
                None => self.function(name, arguments)?,
                known => known,
            },
        };
        kind.ok_or_else(|| {
            let count = arguments.len();
            format!("Backtrail has no such predicate of {count} argument{}", plural(count))
        })
    }

    /// A condition, perhaps with a last argument that tells whether it holds.
    fn logical(&self, name: &str, arguments: &[Expr<'_>]) -> Result<Option<Kind>> {
        let base = name.strip_suffix("_reif").or(name.strip_suffix("_imp"));
        let has_flag = base.is_some()
            || matches!(
                (name, arguments.len()),
                ("bool_and" | "bool_or" | "bool_xor", 3) | ("array_bool_and" | "array_bool_or", 2)
            );
        let Some((flag, arguments)) = arguments.split_last().filter(|_| has_flag) else {
            return Ok(self.condition(name, arguments)?.map(Kind::Holds));
        };
        let Some(condition) = self.condition(base.unwrap_or(name), arguments)? else {
            return Ok(None);
        };
        Ok(Some(match self.boolean(flag)? {
            ONE => Kind::Holds(condition),
            flag if name.ends_with("_imp") => Kind::Implied(condition, flag),
            flag => Kind::Reified(condition, flag),
        }))
    }

    fn condition(&self, name: &str, arguments: &[Expr<'_>]) -> Result<Option<Condition>> {
        let compare = |a, relation, b, gap| -> Result<_> {
            let terms = vec![(1, self.term(a)?), (-1, self.term(b)?), (gap, ONE)];
            Ok(Condition::Linear(terms, relation))
        };
        let one = |a| -> Result<Terms> { Ok([self.boolean(a)?].into()) };
        let two = |a, b| -> Result<Terms> { Ok([self.boolean(a)?, self.boolean(b)?].into()) };
        Ok(Some(match (name, arguments) {
            ("int_eq", [a, b]) => compare(a, Equal, b, 0)?,
            ("int_ne", [a, b]) => compare(a, Unequal, b, 0)?,
            ("int_le", [a, b]) | ("int_ge", [b, a]) => compare(a, AtMost, b, 0)?,
            ("int_lt", [a, b]) | ("int_gt", [b, a]) => compare(a, AtMost, b, 1)?,
            ("int_plus", [a, b, c]) => {
                let terms = vec![(1, self.term(a)?), (1, self.term(b)?), (-1, self.term(c)?)];
                Condition::Linear(terms, Equal)
            }
            ("int_lin_eq" | "bool_lin_eq", [a, x, c]) => self.linear(a, x, Equal, c)?,
            ("int_lin_ne" | "bool_lin_ne", [a, x, c]) => self.linear(a, x, Unequal, c)?,
            ("int_lin_le" | "bool_lin_le", [a, x, c]) => self.linear(a, x, AtMost, c)?,
            ("set_in", [x, set]) => Condition::In(self.term(x)?, self.set(set)?),
            ("bool_eq", [a, b]) => Condition::Odd([self.boolean(a)?, self.boolean(b)?, ONE].into()),
            ("bool_not" | "bool_ne" | "bool_xor", [a, b]) => Condition::Odd(two(a, b)?),
            ("bool_le", [a, b]) => Condition::Any(one(b)?, one(a)?),
            ("bool_lt", [a, b]) => Condition::All(one(b)?, one(a)?),
            ("bool_or", [a, b]) => Condition::Any(two(a, b)?, Terms::default()),
            ("bool_and", [a, b]) => Condition::All(two(a, b)?, Terms::default()),
            ("bool_clause", [a, b]) => Condition::Any(self.booleans(a)?, self.booleans(b)?),
            ("array_bool_or", [a]) => Condition::Any(self.booleans(a)?, Terms::default()),
            ("array_bool_and", [a]) => Condition::All(self.booleans(a)?, Terms::default()),
            ("array_bool_xor", [a]) => Condition::Odd(self.booleans(a)?),
            _ => return Ok(None),
        }))
    }

    fn linear(
        &self,
        coefficients: &Expr<'_>,
        terms: &Expr<'_>,
        relation: Relation,
        right: &Expr<'_>,
    ) -> Result<Condition> {
        let (coefficients, terms) = (self.ints(coefficients)?, self.terms(terms)?);
        ensure_same_length(&[coefficients.len(), terms.len()])?;
        let left = coefficients.into_iter().zip(terms.iter().copied());
        Ok(Condition::Linear(left.chain([(-1, self.term(right)?)]).collect(), relation))
    }

    fn function(&self, name: &str, arguments: &[Expr<'_>]) -> Result<Option<Kind>> {
        let two = |a, b| -> Result<Terms> { Ok([self.term(a)?, self.term(b)?].into()) };
        let (function, terms, result) = match (name, arguments) {
            ("int_abs", [a, b]) => (Function::Abs, [self.term(a)?].into(), b),
            ("int_times", [a, b, c]) => (Function::Product, two(a, b)?, c),
            ("int_div", [a, b, c]) => (Function::Quotient, two(a, b)?, c),
            ("int_mod", [a, b, c]) => (Function::Remainder, two(a, b)?, c),
            ("int_pow" | "int_pow_fixed", [a, b, c]) => (Function::Power, two(a, b)?, c),
            ("int_max", [a, b, c]) => (Function::Maximum, two(a, b)?, c),
            ("int_min", [a, b, c]) => (Function::Minimum, two(a, b)?, c),
            ("array_int_maximum", [m, x]) => (Function::Maximum, self.terms(x)?, m),
            ("array_int_minimum", [m, x]) => (Function::Minimum, self.terms(x)?, m),
            (
                "array_int_element"
                | "array_bool_element"
                | "array_var_int_element"
                | "array_var_bool_element",
                [index, array, result],
            ) => {
                let (index, result) = (self.term(index)?, self.term(result)?);
                return Ok(Some(Kind::Element { index, array: self.terms(array)?, result }));
            }
            _ => return Ok(None),
        };
        Ok(Some(Kind::Function(function, terms, self.term(result)?)))
    }

    fn global(&self, name: &str, arguments: &[Expr<'_>]) -> Result<Option<Global>> {
        Ok(Some(match (name, arguments) {
            ("backtrail_all_different", [x]) => Global::AllDifferent(self.terms(x)?),
            ("backtrail_inverse", [f, f_first, g, g_first]) => Global::Inverse {
                forward: self.terms(f)?,
                forward_first: self.first_index(f_first)?,
                backward: self.terms(g)?,
                backward_first: self.first_index(g_first)?,
            },
            ("backtrail_table", [x, cells]) => {
                let (terms, cells) = (self.terms(x)?, self.ints(cells)?);
                if terms.is_empty() || cells.len() % terms.len() != 0 {
                    return Err("each row must have a value for each variable".into());
                }
                Global::Table { rows: cells.chunks(terms.len()).map(Vec::from).collect(), terms }
            }
            ("backtrail_regular", [x, symbols, table, start, accepting]) => {
                self.regular(x, symbols, table, start, accepting)?
            }
            ("backtrail_circuit" | "backtrail_subcircuit", [x, first]) => Global::Circuit {
                next: self.terms(x)?,
                first: self.first_index(first)?,
                may_skip: name == "backtrail_subcircuit",
            },
            ("backtrail_diffn", [x, y, dx, dy]) => {
                let (x, y) = (self.terms(x)?, self.terms(y)?);
                let (widths, heights) = (self.terms(dx)?, self.terms(dy)?);
                ensure_same_length(&[x.len(), y.len(), widths.len(), heights.len()])?;
                Global::Rectangles { x, y, widths, heights }
            }
            ("backtrail_cumulative", [s, d, r, b]) => {
                let (starts, lengths, demands) = (self.terms(s)?, self.terms(d)?, self.terms(r)?);
                ensure_same_length(&[starts.len(), lengths.len(), demands.len()])?;
                Global::Cumulative { starts, lengths, demands, capacity: self.term(b)? }
            }
            ("backtrail_disjunctive" | "backtrail_disjunctive_strict", [s, d]) => {
                let (starts, lengths) = (self.terms(s)?, self.terms(d)?);
                ensure_same_length(&[starts.len(), lengths.len()])?;
                Global::Disjunctive { starts, lengths, is_strict: name.ends_with("_strict") }
            }
            _ => return Ok(None),
        }))
    }

    /// The `table` has a row for each state and a column for each symbol. Both count from 1, and
    /// state 0 rejects.
    fn regular(
        &self,
        word: &Expr<'_>,
        symbols: &Expr<'_>,
        table: &Expr<'_>,
        start: &Expr<'_>,
        accepting: &Expr<'_>,
    ) -> Result<Global> {
        let (table, accepting) = (self.ints(table)?, self.set(accepting)?);
        let width = usize::try_from(self.int(symbols)?).unwrap_or(0);
        if width == 0 || table.len() % width != 0 {
            return Err("each state must have a transition for each symbol".into());
        }
        let states = table.len() / width;
        let state = |number: i64| match usize::try_from(number) {
            Ok(state) if (1..=states).contains(&state) => Ok(state),
            _ => Err(format!("there is no state {number}")),
        };
        let mut transitions = Vec::new();
        for (at, &next) in table.iter().enumerate().filter(|&(_, &next)| next != 0) {
            transitions.push((at / width + 1, (at % width + 1) as i64, state(next)?));
        }
        let accepting = (1..=states).filter(|&state| accepting.contains(state as i64)).collect();
        let (word, start) = (self.terms(word)?, state(self.int(start)?)?);
        Ok(Global::Regular { word, start, transitions, accepting })
    }

    fn first_index(&self, expression: &Expr<'_>) -> Result<i64> {
        let index = i32::try_from(self.int(expression)?);
        index.map(i64::from).map_err(|_| "an array's first index must fit in 32 bits".into())
    }
}

fn ensure_same_length(lengths: &[usize]) -> Result<()> {
    let are_same = lengths.iter().all(|&length| length == lengths[0]);
    are_same.then_some(()).ok_or_else(|| "the arrays differ in length".into())
}

fn plural(count: usize) -> &'static str {
    if count == 1 { "" } else { "s" }
}
