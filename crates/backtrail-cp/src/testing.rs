//! The harness that checks any constraint against its meaning.
//!
//! A test gives only a random model and a function that says which values satisfy it. The harness
//! tries every assignment, and then runs searches in which every reason and every learnt clause is
//! checked against all the solutions.

use std::ops::RangeInclusive;

use backtrail::Watch;
use fastrand::Rng;

use crate::engine::{Solver, Step};
use crate::{Lit, Model, Var};

/// Says whether some values of a test's variables are a solution.
pub(crate) type Meaning = Box<dyn Fn(&[i64]) -> bool>;

/// Gives the value of a result, from those of a test's variables.
type Formula = Box<dyn Fn(&[i64]) -> i64>;

/// A model under test, and the variables that its meaning speaks of.
pub(crate) struct Case {
    pub model: Model,
    pub random: Rng,
    vars: Vec<Var>,
    domains: Vec<Vec<i64>>,
    results: Vec<(Var, Formula)>,
}

impl Case {
    pub fn new(seed: u64) -> Self {
        Self {
            model: Model::new(),
            random: Rng::with_seed(seed),
            vars: Vec::new(),
            domains: Vec::new(),
            results: Vec::new(),
        }
    }

    /// A variable with some of the values from `low` to `high`. The meaning gets the values of all
    /// such variables, in the order in which they were made.
    pub fn int(&mut self, low: i64, high: i64) -> Var {
        let kept = self.random.i64(low..=high);
        let share = [100, 100, 80, 50][self.random.usize(..4)];
        let values: Vec<_> =
            (low..=high).filter(|&it| it == kept || self.random.u8(..100) < share).collect();
        let var = match self.random.u8(..4) {
            0 => -self.model.int_in(&values.iter().map(|value| -value).collect::<Vec<_>>()),
            _ => self.model.int_in(&values),
        };
        self.vars.push(var);
        self.domains.push(values);
        var
    }

    pub fn ints(&mut self, count: usize, low: i64, high: i64) -> Vec<Var> {
        (0..count).map(|_| self.int(low, high)).collect()
    }

    /// A Boolean, which the meaning gets as 0 or 1.
    pub fn bool(&mut self) -> Lit {
        self.int(0, 1).at_least(1)
    }

    /// Arguments for a constraint: the variables so far in turn, with some repeats, negatives and
    /// constants. The function gives their values, from those that the meaning gets.
    pub fn arguments(
        &mut self,
        count: RangeInclusive<usize>,
    ) -> (Vec<Var>, impl Fn(&[i64]) -> Vec<i64> + Clone + use<>) {
        let (mut vars, mut sources) = (Vec::new(), Vec::new());
        for at in 0..self.random.usize(count) {
            let place = if self.random.u8(..6) == 0 { self.random.usize(..9) } else { at };
            let (place, constant) = (place % self.vars.len(), self.random.i64(-2..=2));
            let (var, factor, constant) = match self.random.u8(..10) {
                0 => (self.model.constant(constant), 0, constant),
                1 => (-self.vars[place], -1, 0),
                _ => (self.vars[place], 1, 0),
            };
            vars.push(var);
            sources.push((place, factor, constant));
        }
        (vars, move |values: &[i64]| sources.iter().map(|&(at, a, b)| a * values[at] + b).collect())
    }

    /// Has it checked that, in each solution, `result` can take this value and no other.
    pub fn expect(&mut self, result: Var, value: impl Fn(&[i64]) -> i64 + 'static) {
        self.results.push((result, Box::new(value)));
    }

    /// The values of the test's variables, among those of all the model's.
    pub fn project(&self, values: &[i64]) -> Vec<i64> {
        self.vars.iter().map(|var| var.value_in(values)).collect()
    }

    /// Every assignment of the test's variables.
    pub fn assignments(&self) -> Vec<Vec<i64>> {
        let mut all = vec![Vec::new()];
        for values in &self.domains {
            all = all
                .iter()
                .flat_map(|start| values.iter().map(move |&value| [start, &[value][..]].concat()))
                .collect();
        }
        all
    }

    /// Checks `solver` on every assignment, and returns the solutions with the values of all variables.
    fn solutions(&self, mut solver: Solver, meaning: &Meaning) -> Vec<Vec<i64>> {
        let mut solutions = Vec::new();
        for values in self.assignments() {
            let bounds = |(var, &value): (&Var, _)| [var.at_least(value), var.at_most(value)];
            let assumptions: Vec<_> = self.vars.iter().zip(&values).flat_map(bounds).collect();
            solver.backtrack(0);
            let is_solution =
                solver.search(&assumptions, u64::MAX, &Watch::never()) == Step::Solution;
            assert_eq!(is_solution, meaning(&values), "at {values:?}");
            solutions.extend(is_solution.then(|| solver.values()));
            for (result, formula) in self.results.iter().filter(|_| is_solution) {
                let value = formula(&values);
                for wrong in [result.at_most(value - 1), result.at_least(value + 1)] {
                    solver.backtrack(0);
                    let assumptions = [&[wrong], &assumptions[..]].concat();
                    let step = solver.search(&assumptions, u64::MAX, &Watch::never());
                    assert_ne!(step, Step::Solution, "{wrong:?} at {values:?}");
                }
            }
        }
        solutions
    }

    /// Checks `solver`, which is one of this case's model, against `meaning`.
    pub fn check(&mut self, mut solver: Solver, meaning: &Meaning) {
        assert_eq!(self.model.error(), None);
        let solutions = self.solutions(solver.clone(), meaning);
        for linear in &self.model.linears {
            for values in solutions.iter().filter(|values| linear.condition.holds_in(values)) {
                let total: i64 = linear.terms.iter().map(|it| it.0 * it.1.value_in(values)).sum();
                assert!(total <= linear.bound, "{linear:?} cuts off {values:?}");
            }
        }
        solver.known_solutions = solutions.clone();
        for _ in 0..30 {
            let assumptions = self.random_literals();
            solver.backtrack(0);
            match solver.search(&assumptions, u64::MAX, &Watch::never()) {
                Step::Solution => assert!(meaning(&self.project(&solver.values()))),
                Step::Core(core) => {
                    assert!(core.iter().all(|literal| assumptions.contains(literal)));
                    assert!(
                        !solutions.iter().any(|values| core.iter().all(|it| it.holds_in(values)))
                    );
                }
                Step::Paused => unreachable!("nothing stops it"),
            }
        }
    }

    fn random_literals(&mut self) -> Vec<Lit> {
        let mut literals = Vec::new();
        for _ in 0..self.random.usize(..6) {
            let var = Var::numbered(self.random.usize(..self.model.domains.len()));
            let (low, high) = self.model.bounds(var);
            let value = self.random.i64(low..=high);
            literals.push(if self.random.bool() {
                var.at_least(value)
            } else {
                var.at_most(value)
            });
        }
        literals
    }
}

/// Checks so many random models, each made by `build`, which returns its meaning.
pub(crate) fn check(cases: u64, build: impl Fn(&mut Case) -> Meaning) {
    let scale = std::env::var("BACKTRAIL_TEST_SCALE").map_or(1, |scale| scale.parse().unwrap());
    for seed in 0..cases * scale {
        println!("seed {seed}");
        let mut case = Case::new(seed);
        let meaning = build(&mut case);
        case.check(Solver::new(&case.model), &meaning);
    }
}
