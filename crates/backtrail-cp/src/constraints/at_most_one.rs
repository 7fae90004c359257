//! At most one of many literals. It infers what the inequality would, with reasons of one literal.

use std::sync::Arc;

use crate::engine::{Conflict, Domains, Propagator};
use crate::{Lit, Model, Var};

/// Up to so many literals, a clause for each pair is quicker.
const PAIRWISE: usize = 6;

impl Model {
    /// Lets no two of `literals` hold.
    pub(crate) fn make_exclusive(&mut self, literals: &[Lit]) {
        let count = self.count(literals.iter().copied());
        if literals.len() > 2 {
            self.imply_not_positive(count - 1);
        }
        if literals.len() > PAIRWISE {
            return self.add_propagator(AtMostOne(literals.into()));
        }
        for (at, &one) in literals.iter().enumerate() {
            literals[..at].iter().for_each(|&other| self.implies(one, !other));
        }
    }
}

#[derive(Clone)]
struct AtMostOne(Arc<[Lit]>);

impl Propagator for AtMostOne {
    fn watched(&self) -> Vec<Var> {
        self.0.iter().map(|literal| literal.var()).collect()
    }

    fn propagate(&mut self, domains: &mut Domains, changed: &[u32]) -> Result<(), Conflict> {
        let Some(&place) = changed.iter().find(|&&at| domains.is_true(self.0[at as usize])) else {
            return Ok(());
        };
        domains.work += self.0.len() as u64;
        let (before, rest) = self.0.split_at(place as usize);
        before.iter().chain(&rest[1..]).try_for_each(|&other| domains.set(!other, &rest[..1]))
    }
}

#[cfg(test)]
mod tests {
    use crate::testing::check;

    #[test]
    fn no_two_literals_hold() {
        check(150, |case| {
            case.ints(4, -1, 2);
            let (vars, read) = case.arguments(0..=10);
            case.model.make_exclusive(&vars.iter().map(|it| it.at_least(1)).collect::<Vec<_>>());
            Box::new(move |values| read(values).iter().filter(|&&value| value >= 1).count() <= 1)
        });
    }
}
