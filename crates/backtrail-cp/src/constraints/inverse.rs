//! Two permutations that undo each other.

use crate::{Model, Var};

impl Model {
    /// Makes `f[i] = j` hold exactly when `g[j] = i` does, counting from 0. Lists of different
    /// lengths have no solution. It takes a literal for each pair `i`, `j` that is possible.
    pub fn inverse(&mut self, f: &[Var], g: &[Var]) {
        if f.len() != g.len() {
            return self.clause([]);
        }
        for &var in f.iter().chain(g) {
            self.keep_within(var, f.len());
        }
        for (one, other) in [(f, g), (g, f)] {
            for (i, &var) in (0..).zip(one) {
                let mut values = self.values(var);
                values.retain(|&j| other.get(j as usize).is_some_and(|&it| self.contains(it, i)));
                self.restrict(var, &values);
            }
        }
        if self.is_infeasible {
            return;
        }
        for (i, &var) in (0..).zip(f) {
            for (j, is_taken) in self.equalities(var) {
                self.tie_equality(g[j as usize], i, is_taken);
            }
        }
        self.all_different(f);
        self.all_different(g);
    }
}

#[cfg(test)]
mod tests {
    use crate::testing::check;

    #[test]
    fn each_list_undoes_the_other() {
        check(100, |case| {
            let size = case.random.usize(..=3);
            let f = case.ints(size, 0, size as i64);
            let is_involution = case.random.u8(..4) == 0;
            let g = if is_involution { f.clone() } else { case.ints(size, 0, size as i64 - 1) };
            case.model.inverse(&f, &g);
            Box::new(move |values| {
                let (f, g) = (&values[..size], &values[values.len() - size..]);
                (0..).zip(f).all(|(i, &j)| g.get(j as usize) == Some(&i))
            })
        });
    }
}
