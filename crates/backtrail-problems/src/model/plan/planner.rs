//! Turning conditions into filters, and giving each its place in the plan.
//!
//! What is pruned where is part of the tree, which saved searches depend on. How a rule is
//! evaluated is not.

use std::collections::BTreeMap;
use std::sync::Arc;

use backtrail::Watch;

use super::distinct::{self, Classes, DistinctStep};
use super::keys::{self, Lifetime};
use super::order::Order;
use super::partial::{self, Partial};
use super::rule::{Method, Rule};
use super::state::{Layout, Link};
use super::sum::{Limited, SumStep};
use super::{Condition, Filter, Level, Plan, Slot, State, Test, Weights};
use crate::Simd;
use crate::model::Error;
use crate::model::domain::Domain;
use crate::model::expression::{Expression, Scope};

/// An `all_different` of so few terms is its pairs, which prune sooner.
const MOST_PAIRED: usize = 32;

/// About what each part of a global constraint takes, before it is a filter.
const WORDS_PER_PART: usize = 32;

pub enum Failure {
    Refused(Error),
    Impossible(Impossible),
    Stopped,
}

/// The constraint that has shown there to be no solution, and the variable it left with no value.
pub struct Impossible {
    pub origin: usize,
    pub variable: Option<usize>,
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Refused(error)
    }
}

/// The plan and the root's state, for variables that all have values.
pub fn plan(
    domains: &[Domain],
    conditions: Vec<Condition>,
    simd: Simd,
    watch: &Watch<'_>,
) -> Result<(Plan, State), Failure> {
    let mut planner = Planner::new(domains, simd, watch)?;
    let scopes = conditions.iter().map(|condition| condition.scope.clone());
    let scopes: Vec<_> = scopes.filter(|scope| scope.len() > 1).collect();
    let mut simple = Vec::new();
    for condition in conditions {
        planner.origin = condition.origin;
        match condition.test {
            Test::Expression(global) if global.kind.is_global() => {
                for part in partial::strengthened(global, condition.origin, domains) {
                    planner.layout.spend(WORDS_PER_PART)?;
                    planner.simplify(part, &mut simple)?;
                }
            }
            _ => planner.simplify(condition, &mut simple)?,
        }
    }
    // The order, and the limits of sums, go by the values that conditions on one variable leave.
    planner.add_all(simple.extract_if(.., |condition| condition.scope.len() < 2))?;
    planner.choose_order(&scopes);
    planner.add_all(simple)?;
    Ok(planner.finish()?)
}

struct Planner<'a> {
    domains: &'a [Domain],
    watch: &'a Watch<'a>,
    order: Order,
    layout: Layout,
    /// By variable: its depth, its live positions at the root, and the last depth to read its position.
    depths: Arc<[usize]>,
    live: Vec<Slot>,
    last_reads: Vec<usize>,
    /// By depth: the rows for each later variable, and the other filters with their variables.
    tables: Vec<BTreeMap<usize, Vec<u64>>>,
    filters: Vec<Vec<(usize, Filter)>>,
    lifetimes: Vec<Lifetime>,
    /// The constraint at hand.
    origin: usize,
}

impl<'a> Planner<'a> {
    fn new(domains: &'a [Domain], simd: Simd, watch: &'a Watch<'a>) -> Result<Self, Error> {
        let mut layout = Layout::new(domains.len(), simd);
        let live =
            domains.iter().map(|domain| layout.full_set(domain.len())).collect::<Result<_, _>>()?;
        let (tables, filters) = domains.iter().map(|_| Default::default()).unzip();
        let ([depths, last_reads], (order, lifetimes)) =
            ([(); 2].map(|()| vec![0; domains.len()]), Default::default());
        Ok(Self {
            domains,
            watch,
            order,
            layout,
            depths: depths.into(),
            live,
            last_reads,
            tables,
            filters,
            lifetimes,
            origin: 0,
        })
    }

    fn choose_order(&mut self, scopes: &[Vec<usize>]) {
        let sizes: Vec<_> =
            self.live.iter().map(|&set| self.layout.state.live(set).count()).collect();
        self.order = Order::new(self.domains, &sizes, scopes);
        let depths = Arc::make_mut(&mut self.depths);
        for (depth, &variable) in self.order.variables.iter().enumerate() {
            depths[variable] = depth;
        }
    }

    fn add_all(&mut self, conditions: impl IntoIterator<Item = Condition>) -> Result<(), Failure> {
        conditions.into_iter().try_for_each(|condition| self.add(condition))
    }

    /// Turns an `all_different` into its pairs, unless it is long and its terms have a variable each.
    fn simplify(
        &mut self,
        condition: Condition,
        simple: &mut Vec<Condition>,
    ) -> Result<(), Failure> {
        let Test::AllDifferent(terms) = &condition.test else {
            simple.push(condition);
            return Ok(());
        };
        let varying = terms.iter().filter(|term| term.scope != Scope::Constant);
        let is_plain = varying.clone().all(|term| term.scope != Scope::Many)
            && varying.count() == condition.scope.len();
        if is_plain && terms.len() > MOST_PAIRED {
            simple.push(condition);
            return Ok(());
        }
        let words = terms.iter().map(Expression::size).sum::<usize>() * size_of::<Expression>() / 8;
        self.layout.spend(words.saturating_mul(terms.len()) / 4)?;
        self.require(!distinct::is_overfull(terms, self.domains), None)?;
        simple.extend(Condition::pairs(terms, condition.origin));
        Ok(())
    }

    fn add(&mut self, Condition { test, mut scope, origin }: Condition) -> Result<(), Failure> {
        self.check_watch()?;
        self.origin = origin;
        let domains = self.domains;
        scope.sort_unstable_by_key(|&variable| self.depths[variable]);
        let is_small = |variable: usize| domains[variable].len() <= 64;
        match (test, &scope[..]) {
            (Test::AllDifferent(terms), _) => self.add_distinct(&terms),
            (Test::Expression(constant), []) => {
                self.require(constant.at(domains, 0).is_some_and(|value| value.is_true()), None)
            }
            (test, []) => self
                .require(Method::new(test, domains).holds(domains, &self.layout.state.words), None),
            (test @ Test::Expression(_), &[first, second])
                if is_small(first) && is_small(second) =>
            {
                Ok(self.add_table(&Method::new(test, domains), first, second)?)
            }
            (Test::Expression(condition), [_, _, ..]) if Partial::suits(&condition) => {
                self.add_partial(Arc::new(condition), &scope)
            }
            (Test::Expression(condition), _) => match Limited::new(&condition, domains) {
                Some(sum) if sum.linear.error == 0 => self.add_sum(&sum, &scope),
                Some(rounded) => {
                    self.add_sum(&rounded, &scope)?;
                    self.add_rule(Test::Expression(condition), &scope)
                }
                None => self.add_rule(Test::Expression(condition), &scope),
            },
            (test, _) => self.add_rule(test, &scope),
        }
    }

    fn add_table(&mut self, method: &Method, first: usize, second: usize) -> Result<(), Error> {
        let rows = method.table([first, second], self.domains, &mut self.layout.state);
        let tables = &mut self.tables[self.depths[first]];
        let Some(table) = tables.get_mut(&second) else {
            self.layout.spend(rows.len())?;
            tables.insert(second, rows);
            return Ok(());
        };
        table.iter_mut().zip(rows).for_each(|(row, also)| *row &= also);
        Ok(())
    }

    /// Tests the first variable, then the first two, and so on.
    fn add_partial(&mut self, expression: Arc<Expression>, scope: &[usize]) -> Result<(), Failure> {
        for known in Partial::lengths(scope.len()) {
            let (expression, depths) = (Arc::clone(&expression), Arc::clone(&self.depths));
            let partial = Partial { expression, last_depth: depths[scope[known - 1]], depths };
            self.add_method(Method::Partial(partial), &scope[..known])?;
        }
        Ok(())
    }

    fn add_rule(&mut self, test: Test, scope: &[usize]) -> Result<(), Failure> {
        self.add_method(Method::new(test, self.domains), scope)
    }

    fn add_method(&mut self, method: Method, scope: &[usize]) -> Result<(), Failure> {
        let rule = Rule::new(method, scope, self.domains, &mut self.layout)?;
        let (&last, earlier) = scope.split_last().expect("a rule has variables");
        let trigger = earlier.last().copied();
        for &variable in earlier {
            self.last_reads[variable] =
                self.last_reads[variable].max(trigger.map_or(0, |v| self.depths[v]));
        }
        self.place(Filter::Rule(rule), trigger, last)
    }

    fn add_sum(&mut self, sum: &Limited, scope: &[usize]) -> Result<(), Failure> {
        let weights = |variable| &sum.linear.terms[&variable];
        let extremes = |&v: &usize| weights(v).extremes(self.layout.state.live(self.live[v]));
        let extremes: Vec<_> = scope.iter().map(extremes).collect();
        let [mut low, mut high] = sum.limits;
        for [least, most] in &extremes {
            (low, high) = (low - most, high - least);
        }
        let (mut before, mut own) = (self.layout.slot(1)?.at, Weights::Even { first: 0, step: 0 });
        for (number, (&variable, [least, most])) in scope.iter().zip(extremes).enumerate() {
            (low, high) = (low + most, high + least);
            let (after, next) = (self.carry(1, scope, number)?.at, weights(variable).clone());
            if let Weights::List(list) = &next {
                self.layout.spend(list.len())?;
            }
            let step = SumStep { before, after, own, next: next.clone(), limits: [low, high] };
            self.place(Filter::Sum(step), scope[..number].last().copied(), variable)?;
            (before, own) = (after, next);
        }
        Ok(())
    }

    fn add_distinct(&mut self, terms: &[Expression]) -> Result<(), Failure> {
        let (mut classes, mut constants, mut by_depth) =
            (Classes::default(), Vec::new(), BTreeMap::new());
        for term in terms {
            let of_term = classes.of(term, self.domains, &mut self.layout, self.watch)?;
            match term.scope {
                Scope::One(variable) => {
                    _ = by_depth.insert(self.depths[variable], (variable, of_term))
                }
                _ => constants.push(of_term[0]),
            }
        }
        let mut before = self.layout.slot(classes.len().div_ceil(64))?;
        let used = &mut self.layout.state.words[before.range()];
        let is_possible = [distinct::FAULT]
            .into_iter()
            .chain(constants)
            .all(|class| distinct::insert(used, class));
        self.require(is_possible && classes.len() > terms.len(), None)?;

        let (scope, all): (Vec<_>, Vec<_>) = by_depth.into_values().unzip();
        let mut own: Arc<[u32]> = Arc::new([distinct::FAULT]);
        for (number, next) in all.into_iter().enumerate() {
            let after = self.carry(before.len, &scope, number)?;
            let step = DistinctStep { before: before.at, after, own, next: Arc::clone(&next) };
            self.place(Filter::Distinct(step), scope[..number].last().copied(), scope[number])?;
            (before, own) = (after, next);
        }
        Ok(())
    }

    /// A slot in which the step that filters `scope[number]` leaves something for the next step.
    fn carry(&mut self, len: usize, scope: &[usize], number: usize) -> Result<Slot, Error> {
        let slot = self.layout.slot(len)?;
        if number > 0 && number + 1 < scope.len() {
            let [written, read] = [number - 1, number].map(|number| self.depths[scope[number]]);
            self.lifetimes.push(Lifetime { slot, written, read });
        }
        Ok(slot)
    }

    /// Has `filter` run on `target` whenever `trigger` is assigned, or once and now if there is none.
    fn place(
        &mut self,
        filter: Filter,
        trigger: Option<usize>,
        target: usize,
    ) -> Result<(), Failure> {
        if let Some(trigger) = trigger {
            self.filters[self.depths[trigger]].push((target, filter));
            return Ok(());
        }
        let link = Link { from: self.live[target].at, to: self.live[target] };
        let has_values = filter.narrow(self.domains, &mut self.layout.state, link, 0, self.watch);
        self.check_watch()?;
        self.require(has_values, Some(target))
    }

    fn check_watch(&self) -> Result<(), Failure> {
        if self.watch.should_stop() { Err(Failure::Stopped) } else { Ok(()) }
    }

    fn require(&self, is_possible: bool, variable: Option<usize>) -> Result<(), Failure> {
        is_possible
            .then_some(())
            .ok_or(Failure::Impossible(Impossible { origin: self.origin, variable }))
    }

    /// Chains each variable's filters, in the order in which they run.
    fn finish(self) -> Result<(Plan, State), Error> {
        let Self {
            domains,
            order,
            mut layout,
            mut live,
            last_reads,
            tables,
            filters,
            mut lifetimes,
            ..
        } = self;
        let mut plan = Plan { parts: order.parts, ..Plan::default() };
        let (mut writers, at_root) = (vec![None; domains.len()], live.clone());
        let by_depth = order.variables.into_iter().zip(tables).zip(filters);
        for (depth, ((variable, tables), mut filters)) in by_depth.enumerate() {
            lifetimes.push(Lifetime {
                slot: Slot { at: variable, len: 1 },
                written: depth,
                read: last_reads[variable],
            });
            let mut read = |target: usize| {
                let (slot, written) = (live[target], writers[target].replace(depth));
                lifetimes.extend(written.map(|written| Lifetime { slot, written, read: depth }));
                if target != variable {
                    live[target] = layout.set(slot.len)?;
                }
                Ok::<_, Error>(Link { from: slot.at, to: live[target] })
            };
            let (live, live_at_root) = (read(variable)?.to, at_root[variable]);
            let mut level = Level { variable, live, live_at_root, ..Level::default() };
            for &target in tables.keys() {
                level.tables.push(read(target).map(|link| [link.from as u32, link.to.at as u32])?);
            }
            let positions = 0..tables.values().next().map_or(0, Vec::len);
            level.masks =
                positions.flat_map(|at| tables.values().map(move |rows| rows[at])).collect();
            // A caller's function is slow, and may count on the expressions to guard it.
            filters.sort_by_key(
                |(_, filter)| matches!(filter, Filter::Rule(rule) if rule.is_predicate()),
            );
            for (target, filter) in filters {
                level.filters.push((filter, read(target)?));
            }
            if level.tables.len() + level.filters.len() > 0 {
                plan.tail = depth + 1;
            }
            plan.levels.push(level);
        }
        let mut combinations = 1u64;
        for level in plan.levels.iter_mut().rev() {
            combinations = combinations.saturating_mul(domains[level.variable].len() as u64);
            level.combinations = combinations;
        }
        keys::assign(&mut plan, lifetimes);
        Ok((plan, layout.state))
    }
}
