//! Checks, in tests, that no reason and no learnt clause cuts off a known solution.

use super::Solver;
use super::domains::Reason;
use crate::Lit;

impl Solver {
    pub(super) fn audit_reason(&self, literal: Lit, reason: Reason, place: usize) {
        if self.known_solutions.is_empty() || matches!(reason, Reason::Given) {
            return;
        }
        let mut causes = Vec::new();
        self.explain(literal, reason, place, &mut causes);
        for &cause in &causes {
            let was_true =
                self.domains.is_true_at_root(cause) || self.domains.before(place).is_true(cause);
            assert!(was_true, "{cause:?} was not true when {reason:?} implied {literal:?}");
        }
        let clause: Vec<_> = causes.into_iter().map(|cause| !cause).chain([literal]).collect();
        self.audit_clause(&clause);
    }

    pub(super) fn audit_clause(&self, clause: &[Lit]) {
        for solution in &self.known_solutions {
            let holds = clause.iter().any(|literal| literal.holds_in(solution));
            assert!(holds, "the clause {clause:?} cuts off the solution {solution:?}");
        }
    }
}
