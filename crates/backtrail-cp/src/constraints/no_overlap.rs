//! Tasks that share a machine.

use crate::{Model, Relation, Var};

impl Model {
    /// Of every two tasks, one ends before the other starts. That holds at length 0 too.
    pub fn no_overlap(&mut self, starts: &[Var], lengths: &[Var]) {
        assert_eq!(starts.len(), lengths.len(), "each task needs a start and a length");
        for i in 0..starts.len() {
            for j in 0..i {
                let before = self.compare(starts[i] + lengths[i], Relation::AtMost, starts[j]);
                let after = self.compare(starts[j] + lengths[j], Relation::AtMost, starts[i]);
                self.clause([before, after]);
            }
        }
    }
}
