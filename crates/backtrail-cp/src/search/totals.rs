//! Refuting a model by its totals: all the contracts add up to fewer shifts than all the days need.
//!
//! The relaxation sees that too, but takes long on a large model. Here, inequalities that are alike
//! and share no variable are added up. Variables that the totals cannot tell apart are then only
//! counted, which leaves a tiny model. Every solution gives one of that, so it may refute the whole.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use backtrail::Watch;
use foldhash::HashSet;

use super::{Search, Status};
use crate::model::Linear;
use crate::{Lit, Model, Relation, Sum, Var};

const MOST_TOTALS: usize = 32;
const TOTALS_PER_SHAPE: usize = 2;
const MOST_WORK: u64 = 5_000_000;

/// The literals `x = v` are known to exclude each other for a variable with up to so many values.
const MOST_VALUES: u64 = 64;

/// With no larger coefficient or value, nothing here overflows.
const LARGEST: i64 = 1 << 16;

/// A Boolean that stands for `owner = value`, which is where `literal` holds.
#[derive(Clone, Copy)]
struct Flag {
    owner: usize,
    value: i64,
    literal: Lit,
}

/// The sum of some inequalities.
#[derive(Default)]
struct Total {
    terms: Vec<(i64, Var)>,
    bound: i64,
    rows: usize,
    variables: HashSet<usize>,
}

/// Whether the totals show that the model has no solution.
pub(super) fn refute(model: &Model, watch: &Watch<'_>) -> bool {
    let flags = flags(model);
    let totals = totals(model, &flags);
    if totals.iter().all(|total| total.rows == 1) {
        return false;
    }
    let counted = counted(model, &flags, &totals);
    let mut search = Search::new(&counted).most_work(MOST_WORK);
    search.options.tries_totals = false;
    search.solve(watch).is_ok_and(|outcome| outcome.status == Status::Infeasible)
}

/// For each variable, what it stands for if it is a flag.
fn flags(model: &Model) -> Vec<Option<Flag>> {
    let mut flags = vec![None; model.domains.len()];
    for (owner, domain) in model.domains.iter().enumerate() {
        for (&value, &literal) in &domain.equalities {
            let number = literal.var().number();
            if model.bounds(Var::numbered(number)) == (0, 1)
                && model.truth(literal).is_none()
                && model.size(Var::numbered(owner)) <= MOST_VALUES
            {
                flags[number].get_or_insert(Flag { owner, value, literal });
            }
        }
    }
    flags
}

/// Inequalities are alike if they have the same values with the same signs. The longest go first.
fn totals(model: &Model, flags: &[Option<Flag>]) -> Vec<Total> {
    let is_small = |&(coefficient, var): &(i64, Var)| {
        let (low, high) = model.bounds(var);
        coefficient.abs().max(low.abs()).max(high.abs()) <= LARGEST
    };
    let is_usable = |row: &&Linear| {
        row.terms.len() > 2
            && model.truth(row.condition) == Some(true)
            && row.bound.abs() <= LARGEST * LARGEST
            && row.terms.iter().all(is_small)
    };
    let mut rows: Vec<_> = model.linears.iter().filter(is_usable).collect();
    rows.sort_by_key(|row| Reverse(row.terms.len()));
    let mut by_shape = BTreeMap::<BTreeSet<_>, [Total; TOTALS_PER_SHAPE]>::new();
    for row in rows {
        let kind =
            |&(_, var): &(i64, Var)| (flags[var.number()].map(|it| it.value), var.is_negated());
        let numbers = || row.terms.iter().map(|term| term.1.number());
        let alike = by_shape.entry(row.terms.iter().map(kind).collect()).or_default();
        let has_room = |total: &&mut Total| !numbers().any(|it| total.variables.contains(&it));
        if let Some(total) = alike.iter_mut().find(has_room) {
            total.terms.extend(&row.terms[..]);
            total.variables.extend(numbers());
            (total.bound, total.rows) = (total.bound + row.bound, total.rows + 1);
        }
    }
    let mut totals: Vec<_> = by_shape.into_values().flatten().filter(|it| it.rows > 0).collect();
    totals.sort_by_key(|total| Reverse(total.terms.len()));
    totals.truncate(MOST_TOTALS);
    totals
}

/// The totals, over the number of variables of each kind that take each value.
fn counted(model: &Model, flags: &[Option<Flag>], totals: &[Total]) -> Model {
    let nothing = vec![0; totals.len()];
    // What each value of an owner adds to each total, and each other variable's coefficients.
    let (mut owners, mut others) = (BTreeMap::new(), BTreeMap::new());
    for (place, total) in totals.iter().enumerate() {
        for &(coefficient, var) in &total.terms {
            let signed = if var.is_negated() { -coefficient } else { coefficient };
            let Some(Flag { owner, value, literal }) = flags[var.number()] else {
                others.entry(var.number()).or_insert_with(|| nothing.clone())[place] += signed;
                continue;
            };
            let values = model.values(Var::numbered(owner));
            let added = owners.entry(owner).or_insert_with(|| vec![nothing.clone(); values.len()]);
            for (added, taken) in added.iter_mut().zip(values) {
                let is_one = (taken == value) != literal.var().is_negated();
                added[place] += signed * i64::from(is_one);
            }
        }
    }
    let (mut counts, mut ranges) = (BTreeMap::<_, i64>::new(), BTreeMap::<_, (i64, i64)>::new());
    for added in owners.into_values() {
        *counts.entry(BTreeSet::from_iter(added)).or_default() += 1;
    }
    for (number, coefficients) in others {
        let ((low, high), range) =
            (model.bounds(Var::numbered(number)), ranges.entry(coefficients).or_default());
        *range = (range.0 + low, range.1 + high);
    }

    let (mut counted, mut sums) = (Model::new(), vec![Sum::default(); totals.len()]);
    let mut add = |var: Var, coefficients: &[i64]| {
        sums.iter_mut().zip(coefficients).for_each(|(sum, &it)| *sum += var * it);
    };
    for (kind, count) in counts {
        let mut all = Sum::default();
        for added in kind {
            let taking = counted.int(0, count);
            add(taking, &added);
            all += taking;
        }
        counted.linear(all, Relation::Equal, count);
    }
    for (coefficients, (low, high)) in ranges {
        add(counted.int(low, high), &coefficients);
    }
    for (sum, total) in sums.into_iter().zip(totals) {
        counted.linear(sum, Relation::AtMost, total.bound);
    }
    counted
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each day needs so many people on each of two shifts, and each person may work so many days.
    fn rota(needs: &[[i64; 2]], most: &[i64], is_away: impl Fn(usize, usize) -> bool) -> Model {
        let mut model = Model::new();
        let mut shifts = Vec::new();
        for (person, &most) in most.iter().enumerate() {
            let days =
                (0..needs.len()).map(|day| model.int(0, if is_away(person, day) { 0 } else { 2 }));
            let days: Vec<_> = days.collect();
            let worked: Vec<_> = days.iter().map(|&shift| !model.equals(shift, 0)).collect();
            let worked = model.count(worked);
            model.linear(worked, Relation::AtMost, most);
            shifts.push(days);
        }
        for (day, needs) in needs.iter().enumerate() {
            for (shift, &need) in (1..).zip(needs) {
                let on: Vec<_> = shifts.iter().map(|days| model.equals(days[day], shift)).collect();
                let on = model.count(on);
                model.linear(need, Relation::AtMost, on);
            }
        }
        model
    }

    #[test]
    fn a_large_rota_that_is_one_shift_short_is_refuted() {
        for (most, is_short) in [(19, true), (20, false)] {
            let most = [vec![most], vec![19; 38], vec![18; 21]].concat();
            let model = rota(&[[25, 15]; 28], &most, |person, day| (person + day) % 14 == 0);
            assert_eq!(refute(&model, &Watch::never()), is_short);
        }
    }

    #[test]
    fn only_a_model_with_no_solution_is_refuted() {
        let (mut rng, mut refuted) = (fastrand::Rng::with_seed(0), 0);
        for _ in 0..200 {
            let needs = [(); 4].map(|()| [rng.i64(1..3), rng.i64(1..3)]);
            let (most, away) = ([(); 6].map(|()| rng.i64(1..4)), rng.usize(..24));
            let model = rota(&needs, &most, |person, day| 4 * person + day == away);
            if refute(&model, &Watch::never()) {
                let mut search = Search::new(&model);
                search.options.tries_totals = false;
                assert_eq!(search.solve(&Watch::never()).unwrap().status, Status::Infeasible);
                refuted += 1;
            }
        }
        assert!((20..180).contains(&refuted), "{refuted}");
    }
}
