//! A constraint that lists its solutions.
//!
//! Rows that differ only in their last value share a literal. It implies their values, and each
//! value implies one of the rows that have it. These clauses remove every value that no row supports
//! (Bacchus, "GAC via unit propagation", 2007), and their size is the table's, however wide a domain.

use std::collections::BTreeMap;

use crate::{Lit, Model, Var};

impl Model {
    /// Makes `vars` take the values of one of the `rows`. A row of another length matches nothing.
    pub fn table(&mut self, vars: &[Var], rows: &[Vec<i64>]) {
        let is_possible = |row: &&Vec<i64>| {
            row.len() == vars.len() && vars.iter().zip(*row).all(|(&x, &it)| self.contains(x, it))
        };
        let rows: Vec<_> = rows.iter().filter(is_possible).collect();
        if rows.is_empty() {
            return self.clause([]);
        }
        let mut columns = Vec::new();
        for (at, &var) in vars.iter().enumerate() {
            self.restrict(var, &rows.iter().map(|row| row[at]).collect::<Vec<_>>());
            columns.extend(rows.iter().any(|row| row[at] != rows[0][at]).then_some(at));
        }
        let vars: Vec<_> = columns.iter().map(|&at| vars[at]).collect();
        let mut rows: Vec<Vec<_>> =
            rows.iter().map(|row| columns.iter().map(|&at| row[at]).collect()).collect();
        rows.sort_unstable();
        rows.dedup();
        if vars.len() > 1 {
            self.support_by_rows(&vars, &rows);
        }
    }

    /// The `rows` are sorted, and have two values or more.
    fn support_by_rows(&mut self, vars: &[Var], rows: &[Vec<i64>]) {
        let last = vars.len() - 1;
        let mut supports = vec![BTreeMap::<i64, Vec<Lit>>::new(); vars.len()];
        for group in rows.chunk_by(|one, other| one[..last] == other[..last]) {
            let is_chosen = if last == 1 { self.equals(vars[0], group[0][0]) } else { self.bool() };
            for (at, &value) in group[0][..last].iter().enumerate() {
                let is_taken = self.equals(vars[at], value);
                self.implies(is_chosen, is_taken);
                supports[at].entry(value).or_default().push(is_chosen);
            }
            let mut endings = vec![!is_chosen];
            for row in group {
                endings.push(self.equals(vars[last], row[last]));
                supports[last].entry(row[last]).or_default().push(is_chosen);
            }
            self.clause(endings);
        }
        for (&var, supports) in vars.iter().zip(supports) {
            for (value, rows) in supports {
                let is_taken = self.equals(var, value);
                self.clause(rows.into_iter().chain([!is_taken]));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::testing::check;

    #[test]
    fn the_variables_take_one_of_the_rows() {
        check(300, |case| {
            case.ints(3, -1, 2);
            let (vars, read) = case.arguments(0..=4);
            let (count, random) = (case.random.usize(..=3 << vars.len()), &mut case.random);
            let rows: Vec<Vec<_>> =
                (0..count).map(|_| vars.iter().map(|_| random.i64(-1..=2)).collect()).collect();
            case.model.table(&vars, &rows);
            Box::new(move |values| rows.contains(&read(values)))
        });
    }
}
