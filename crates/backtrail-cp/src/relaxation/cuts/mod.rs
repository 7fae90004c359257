//! Cuts: rows that every solution in integers meets, and the relaxation's solution does not.
//!
//! Floats choose which to try. Each is derived in integers, from rows and from bounds at the root.

mod cover;
mod rounding;
mod subtours;

use self::subtours::Circuit;
use super::program::Program;
use super::row::Row;
use crate::Model;
use crate::engine::Domains;

/// The most cuts in a round, and in all.
const CUTS_PER_ROUND: usize = 30;
const MOST_CUTS: usize = 1500;

/// Rounds stop after so many that did not raise the objective, until the search has gone on a while.
const IDLE_ROUNDS: u32 = 3;

/// A cut must be this far from the solution.
const LEAST_DEPTH: f64 = 5e-3;

/// Of two cuts whose angle has a greater cosine, only the deeper is taken.
const MOST_PARALLEL: f64 = 0.9;

/// Rounds may take so much work at first, and then this share of the search's.
const FIRST_WORK: u64 = 3_000_000;
const SHARE_OF_WORK: u64 = 5;

#[derive(Clone)]
pub(super) struct Cuts {
    circuits: Vec<Circuit>,
    count: usize,
    work: u64,
    /// The objective and the search's work at the last round, and the rounds since the former rose.
    objective: f64,
    last_work: u64,
    idle_rounds: u32,
}

impl Cuts {
    pub fn new(model: &Model) -> Self {
        let circuits = model.circuits.iter().map(|arcs| Circuit::new(arcs)).collect();
        Self { circuits, count: 0, work: 0, objective: f64::MIN, last_work: 0, idle_rounds: 0 }
    }

    /// Adds cuts to a program that is solved, and says whether there were any.
    pub fn add_to(&mut self, program: &mut Program, domains: &mut Domains) -> bool {
        let subtours = self.circuits.iter_mut().flat_map(|it| it.cuts(program, domains)).collect();
        if program.add(subtours, false) {
            return true;
        } else if domains.level() > 0 || !self.is_round_due(program.objective(), domains.work) {
            return false;
        }
        let start = domains.work;
        let mut cuts = Vec::new();
        for (place, row) in program.rows().enumerate() {
            if !program.simplex.is_loose(place) && row.terms.iter().any(|term| term.1.abs() > 1) {
                cuts.extend(
                    [1, -1].into_iter().filter_map(|it| cover::cut(row, it, program, domains)),
                );
                cuts.extend(rounding::cut_from_row(place, program, domains));
            }
        }
        cuts.extend(rounding::cuts_from_tableau(program, domains));
        let cuts = select(cuts, &program.values, &mut domains.work);
        self.count += cuts.len();
        self.work += domains.work - start;
        program.add(cuts, true)
    }

    fn is_round_due(&mut self, objective: f64, work: u64) -> bool {
        let has_risen = objective > self.objective + 0.01 || work > 2 * self.last_work;
        self.idle_rounds = if has_risen { 0 } else { self.idle_rounds + 1 };
        let is_due = self.idle_rounds < IDLE_ROUNDS
            && self.count < MOST_CUTS
            && self.work < FIRST_WORK + work / SHARE_OF_WORK;
        if is_due {
            (self.objective, self.last_work) = (objective, work);
        }
        is_due
    }
}

/// The deepest of `cuts`, leaving out those that say much the same.
fn select(cuts: Vec<Row>, values: &[f64], work: &mut u64) -> Vec<Row> {
    let mut cuts: Vec<_> = cuts.into_iter().map(|cut| (cut.distance(values), cut)).collect();
    cuts.retain(|it| it.0 > LEAST_DEPTH);
    cuts.sort_by(|one, other| other.0.total_cmp(&one.0));
    let (mut chosen, mut dense) = (Vec::<(f64, Row)>::new(), vec![0.0; values.len()]);
    for (_, cut) in cuts {
        let length = cut.length();
        cut.terms.iter().for_each(|&(column, it)| dense[column] = it as f64 / length);
        let is_parallel = |(length, other): &(f64, Row)| {
            *work += other.terms.len() as u64 / 2;
            other.activity(&dense).abs() > MOST_PARALLEL * length
        };
        let is_new = chosen.len() < CUTS_PER_ROUND && !chosen.iter().any(is_parallel);
        cut.terms.iter().for_each(|&(column, _)| dense[column] = 0.0);
        chosen.extend(is_new.then_some((length, cut)));
    }
    chosen.into_iter().map(|it| it.1).collect()
}
