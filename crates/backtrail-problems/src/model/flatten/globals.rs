//! `no_overlap`, `cumulative`, `circuit` and a tuple `in` a table.
//!
//! One that must hold goes to the solver's own constraint. Inside `or`, `not` or `if`, it is written
//! out in simpler terms.

use backtrail_cp::{Lit, Var};

use super::comparison::Codes;
use super::flattener::Flattener;
use super::formula::Formula;
use crate::model::expression::{Class, Datum, Expression, Kind};

impl Flattener<'_> {
    /// States that it holds, if the solver has a constraint for these operands.
    pub fn state_global(&mut self, kind: &Kind) -> Option<()> {
        match kind {
            Kind::Circuit(next) => {
                let next = self.integers(next)?;
                self.solver.circuit(&next);
            }
            Kind::InTable { terms, rows } => {
                let (vars, rows) = self.columns(terms, rows)?;
                self.solver.table(&vars, &rows);
            }
            _ => self.state_tasks(kind.tasks()?)?,
        }
        Some(())
    }

    /// That it holds.
    pub fn global(&mut self, expression: &Expression) -> Formula {
        let first_fault = self.faults.len();
        self.written_out(&expression.kind).unwrap_or_else(|| {
            self.faults.truncate(first_fault);
            self.evaluated(expression)
        })
    }

    fn written_out(&mut self, kind: &Kind) -> Option<Formula> {
        let mut parts = Vec::new();
        match kind {
            Kind::Circuit(next) => {
                let next = self.integers(next)?;
                self.is_circuit(&next)
            }
            Kind::InTable { terms, rows } => {
                let (vars, rows) = self.columns(terms, rows)?;
                for row in rows {
                    let cells =
                        vars.iter().zip(row).map(|(&var, key)| self.equals(var, key).into());
                    parts.push(Formula::All(cells.collect()));
                }
                Some(Formula::Any(parts))
            }
            _ => {
                for condition in kind.tasks()?.conditions(self.domains) {
                    (!self.should_stop(condition.size())).then_some(())?;
                    parts.push(self.formula(&condition));
                }
                Some(Formula::All(parts))
            }
        }
    }

    /// That the walk from node 0 first comes back after as many steps as there are nodes.
    fn is_circuit(&mut self, next: &[Var]) -> Option<Formula> {
        let nodes = next.len();
        let ranges = next.iter().flat_map(|var| [var.at_least(0), var.at_most(nodes as i64 - 1)]);
        let mut literals: Vec<Lit> = ranges.collect();
        let next: Vec<_> = next.iter().map(|&var| self.within(var, nodes)).collect();
        let mut node = Var::ZERO;
        for step in 1..=nodes {
            (!self.should_stop(nodes)).then_some(())?;
            node = self.solver.element(node, &next);
            literals.push(if step == nodes { node.at_most(0) } else { node.at_least(1) });
        }
        Some(Formula::All(literals.into_iter().map(Formula::from).collect()))
    }

    fn integers(&mut self, terms: &[Expression]) -> Option<Vec<Var>> {
        terms.iter().map(|term| self.integer(term)).collect()
    }

    /// A variable for each term, and the rows that they can match, in the keys of those variables.
    fn columns(
        &mut self,
        terms: &[Expression],
        rows: &[Box<[Datum]>],
    ) -> Option<(Vec<Var>, Vec<Vec<i64>>)> {
        let mut columns = Vec::new();
        for term in terms {
            columns.push(match self.integer(term) {
                Some(var) => (var, None),
                None => {
                    let mut codes = Codes::default();
                    let sum = self.code(term, &mut codes)?;
                    (self.variable_for(sum)?, Some(codes))
                }
            });
        }
        (!self.should_stop(rows.len())).then_some(())?;
        let key = |((var, codes), cell): (&(Var, Option<Codes>), &Datum)| {
            let key = match (codes, cell.clone().class()) {
                (Some(codes), class) => codes.get(&class)?,
                (None, Class::Int(integer)) => integer.try_into().ok()?,
                (None, _) => return None,
            };
            self.solver.contains(*var, key).then_some(key)
        };
        let rows = rows.iter().filter(|row| row.len() == terms.len());
        let rows = rows.filter_map(|row| columns.iter().zip(row).map(key).collect()).collect();
        Some((columns.iter().map(|column| column.0).collect(), rows))
    }
}
