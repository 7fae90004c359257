//! The rows and the objective that relax a model.

use super::reader::Reader;
use super::row::{Columns, Expression, Row};
use crate::{Model, Var};

/// A model with more terms in its clauses and inequalities gets no relaxation.
const MOST_TERMS: usize = 2_000_000;

/// The linear program that relaxes a model.
pub(super) struct Formulation {
    pub columns: Columns,
    pub rows: Vec<Row>,
    /// It equals the cost.
    pub objective: Expression,
}

impl Formulation {
    /// None if the model is too large, or has nothing to add up.
    pub fn of(model: &Model) -> Option<Self> {
        let size = model.clauses.iter().map(|clause| clause.len()).sum::<usize>()
            + model.linears.iter().map(|linear| linear.terms.len()).sum::<usize>();
        if size > MOST_TERMS {
            return None;
        }
        let mut reader = Reader::new(model);
        model.linears.iter().for_each(|linear| reader.add_linear(linear));
        reader.add_clauses();
        let mut objective = Expression::default();
        let cost = model.objective.as_ref().map_or(Var::ZERO, |objective| objective.cost);
        objective.add_var(1, cost, &reader.columns);
        reader.add_encodings(cost);

        let Reader { columns, rows, has_sum, .. } = reader;
        let mut formulation = Self { columns, rows, objective };
        formulation.expand_objective(cost);
        (has_sum && !formulation.rows.is_empty()).then_some(formulation)
    }

    /// Replaces each column of the objective that only one equation mentions by the rest of that
    /// equation. That saves a row, and reasons then speak of decisions and not of partial costs.
    fn expand_objective(&mut self, cost: Var) {
        let Self { columns, rows, objective } = self;
        for _ in 0..3 {
            let mut uses = vec![(0, 0); columns.ranges.len()];
            for (at, row) in rows.iter().enumerate() {
                row.terms.iter().for_each(|&(column, _)| uses[column] = (uses[column].0 + 1, at));
            }
            let mut expanded = Expression::constant(objective.constant);
            for &(column, weight) in &objective.terms {
                let (count, at) = uses[column];
                let is_defined = count == 1 && columns.ranges[column] > 1;
                let definition = is_defined.then(|| take_out(&mut rows[at], column, columns));
                match definition.flatten() {
                    Some(definition) => {
                        expanded.add(weight, &definition);
                        if column == cost.number() {
                            rows[at].terms.clear();
                        }
                    }
                    None => expanded.terms.push((column, weight)),
                }
            }
            expanded.merge();
            rows.retain(|row| !row.terms.is_empty());
            if columns.span(&expanded.terms).is_none() {
                return;
            }
            *objective = expanded;
        }
    }
}

/// If `row` is an equation that defines `column`, returns the definition and leaves only its range.
fn take_out(row: &mut Row, column: usize, columns: &Columns) -> Option<Expression> {
    let at = row.terms.binary_search_by_key(&column, |term| term.0).ok()?;
    if row.low != row.high || row.terms[at].1.abs() != 1 {
        return None;
    }
    let sign = row.terms.remove(at).1;
    let terms = row.terms.iter().map(|&(other, it)| (other, (-sign * it).into())).collect();
    let (value, end) = (row.low, row.low - sign * columns.ranges[column]);
    (row.low, row.high) = (value.min(end), value.max(end));
    Some(Expression { terms, constant: (sign * value).into() })
}
