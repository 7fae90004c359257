//! Values that are interchangeable, as the colours of a map or the slots of an exam timetable are.
//!
//! A *label* is a variable that is only ever tested for equality, with a constant or another label.
//! Two values of some linked labels are interchangeable if the same labels can take them, and the
//! conditions that name one read just like those that name the other. Swapping them then turns
//! solutions into solutions, so such values may as well be first used in ascending order. That does
//! no harm either to an objective that minimises the greatest of all those labels. The terms of an
//! objective that counts, such as `len(set(labels))`, are compared as conditions are.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;
use std::sync::Arc;

use backtrail_cp::Lit;
use foldhash::HashMap;

use super::Flattened;
use super::logic::is_boolean;
use crate::model::compiled::Definition;
use crate::model::expression::{Class, Comparison, Datum, Expression, Kind, Operator, Scope};
use crate::model::plan::Test;

/// A variable with more values is no label.
const MOST_VALUES: usize = 128;

/// Constants, each with a label that it is compared with.
type Named<'a> = Vec<(usize, &'a Datum)>;

/// A condition, an objective or a term of one, with the constants that it names.
struct Naming<'a> {
    /// Its expression, if another may read like it.
    expression: Option<&'a Expression>,
    /// The rank of the objective that it is part of.
    rank: Option<usize>,
    named: Named<'a>,
}

/// Values that are interchangeable.
struct Interchangeable {
    /// The labels that can take them.
    labels: Vec<usize>,
    /// For each value, its position in the list of each label.
    positions: Vec<Vec<usize>>,
    /// Whether an objective has a term for each value.
    is_counted: bool,
}

/// How the conditions and the objective use the variables.
struct Uses<'a> {
    /// Linked variables form a tree, whose root stands for them all.
    parents: Vec<usize>,
    /// Variables that are no labels, which goes for those linked to them too.
    spoiled: Vec<usize>,
    naming: Vec<Naming<'a>>,
    /// The operands of each maximum that is minimised.
    maxima: Vec<BTreeSet<usize>>,
}

/// What a value of some linked labels has to share with another.
#[derive(Default, PartialEq, Eq, PartialOrd, Ord)]
struct Role {
    is_unique: bool,
    labels: Vec<usize>,
    conditions: BTreeSet<String>,
    /// The terms that name it, each with the rank of its objective.
    terms: BTreeSet<(usize, String)>,
}

impl Flattened {
    /// The same without many of the solutions that differ from another only by a renaming of values.
    /// It still has a best solution if the model has one, and proves that much sooner.
    #[must_use]
    pub fn without_symmetry(mut self) -> Self {
        let model = self.model.clone();
        let definition = &model.0.definition;
        if !definition.domains.iter().any(|domain| domain.len() == 0) {
            for values in Uses::new(definition).interchangeable(definition) {
                self.use_in_order(&values.labels, &values.positions);
                if values.is_counted {
                    self.leave_no_gaps(&values.labels, &values.positions);
                }
            }
        }
        self
    }

    /// Lets a value be used only if the one before is, so that a limit on their count rules out the last.
    fn leave_no_gaps(&mut self, labels: &[usize], positions: &[Vec<usize>]) {
        let mut is_earlier_used = Lit::TRUE;
        for positions in positions {
            let takers = labels.iter().zip(positions).map(|(&label, &position)| {
                let variable = &self.variables[label];
                self.solver.equals(variable.var, variable.key(position))
            });
            let takers: Vec<_> = takers.collect();
            let is_used = self.solver.or(takers);
            self.solver.implies(is_used, is_earlier_used);
            is_earlier_used = is_used;
        }
    }

    /// Lets a label take a value only if an earlier label has the one before.
    fn use_in_order(&mut self, labels: &[usize], positions: &[Vec<usize>]) {
        // Labels that all differ go first, since that leaves each of them just one value.
        let mut order = Vec::from_iter(0..labels.len());
        order.sort_by_key(|&at| Reverse(self.largest_cliques.get(&self.vars[labels[at]])));
        let mut is_used = vec![Lit::FALSE; positions.len()];
        for at in order.into_iter().take(2 * positions.len()) {
            let variable = &self.variables[labels[at]];
            for value in (0..positions.len()).rev() {
                let is_taken = self.solver.equals(variable.var, variable.key(positions[value][at]));
                if value > 0 {
                    self.solver.implies(is_taken, is_used[value - 1]);
                }
                is_used[value] = self.solver.or([is_used[value], is_taken]);
            }
        }
    }
}

impl<'a> Uses<'a> {
    fn new(Definition { domains, conditions, goals, .. }: &'a Definition) -> Self {
        let mut uses = Self {
            parents: (0..domains.len()).collect(),
            spoiled: (0..domains.len()).filter(|&it| domains[it].len() > MOST_VALUES).collect(),
            naming: Vec::new(),
            maxima: Vec::new(),
        };
        // A variable that is minimised, and that some others may not pass, is their maximum.
        let least = goals.first().filter(|goal| !goal.is_maximum).map(|goal| &goal.expression);
        let mut bounded = BTreeSet::new();
        for condition in conditions {
            let mut named = Vec::new();
            if let Some(variable) = least.and_then(|least| bounded_by(least, &condition.test)) {
                bounded.insert(variable);
                continue;
            }
            match &condition.test {
                Test::Expression(expression) => uses.visit(expression, &mut named),
                Test::AllDifferent(terms) => uses.visit_compared(terms.iter(), &mut named),
                Test::Predicate(_) => uses.spoiled.extend(&condition.scope),
            }
            let expression =
                if let Test::Expression(it) = &condition.test { Some(it) } else { None };
            uses.add_naming(expression, None, named);
        }
        uses.maxima.push(bounded);
        for (rank, goal) in goals.iter().enumerate() {
            if let Some(variables) =
                operands_of_maximum(&goal.expression).filter(|_| !goal.is_maximum)
            {
                uses.maxima.push(variables);
                continue;
            }
            let terms = terms_of_count(&goal.expression);
            let is_count = terms.is_some();
            for term in terms.unwrap_or(vec![&goal.expression]) {
                let mut named = Vec::new();
                uses.visit(term, &mut named);
                uses.add_naming(is_count.then_some(term), Some(rank), named);
            }
        }
        uses
    }

    fn add_naming(
        &mut self,
        expression: Option<&'a Expression>,
        rank: Option<usize>,
        named: Named<'a>,
    ) {
        if let Some(&(first, value)) = named.first() {
            named.iter().for_each(|&(label, _)| self.link(first, label));
            let names_one = named.iter().all(|other| other.1.equals(value));
            self.naming.push(Naming { expression: expression.filter(|_| names_one), rank, named });
        }
    }

    fn visit(&mut self, expression: &'a Expression, named: &mut Named<'a>) {
        match &expression.kind {
            &Kind::Variable(variable) => self.spoiled.push(variable),
            Kind::Compare(first, rest, list) if rest.iter().all(|it| !it.0.is_ordering()) => {
                let listed = list.iter().flat_map(|list| &list.items);
                let operands = [&**first].into_iter().chain(rest.iter().map(|it| &it.1));
                self.visit_compared(operands.chain(listed), named);
            }
            Kind::AllDifferent(terms) => self.visit_compared(terms.iter(), named),
            kind => kind.visit_operands(&mut |operand| self.visit(operand, named)),
        }
    }

    /// Visits operands that are tested for equality with each other.
    fn visit_compared(
        &mut self,
        operands: impl Iterator<Item = &'a Expression> + Clone,
        named: &mut Named<'a>,
    ) {
        if !operands.clone().all(is_plain) {
            return operands.for_each(|operand| self.visit(operand, named));
        }
        let variable =
            |it: &Expression| if let Scope::One(only) = it.scope { Some(only) } else { None };
        let Some(first) = operands.clone().find_map(variable) else { return };
        for operand in operands {
            match &operand.kind {
                Kind::Literal(value) => named.push((first, value)),
                _ => self.link(first, variable(operand).unwrap_or(first)),
            }
        }
    }

    fn root(&mut self, mut variable: usize) -> usize {
        while self.parents[variable] != variable {
            self.parents[variable] = self.parents[self.parents[variable]];
            variable = self.parents[variable];
        }
        variable
    }

    fn link(&mut self, one: usize, other: usize) {
        let (one, other) = (self.root(one), self.root(other));
        self.parents[other] = one;
    }

    fn interchangeable(mut self, definition: &Definition) -> Vec<Interchangeable> {
        let spoiled: BTreeSet<_> =
            std::mem::take(&mut self.spoiled).into_iter().map(|it| self.root(it)).collect();
        let mut numbers = HashMap::<(usize, Class), usize>::default();
        let mut values: Vec<(Role, Vec<usize>)> = Vec::new();
        for (label, domain) in definition.domains.iter().enumerate() {
            let root = self.root(label);
            for position in (0..domain.len()).take_while(|_| !spoiled.contains(&root)) {
                let number =
                    *numbers.entry((root, domain.datum(position).class())).or_insert_with(|| {
                        values.push(Default::default());
                        values.len() - 1
                    });
                let (role, positions) = &mut values[number];
                // 1 and True are equal.
                role.is_unique |= role.labels.last() == Some(&label);
                role.labels.push(label);
                positions.push(position);
            }
        }
        // Those with no like go first, which spares writing out the others.
        self.naming.sort_by_key(|naming| naming.expression.is_some());
        for Naming { expression, rank, named } in std::mem::take(&mut self.naming) {
            let root = self.root(named[0].0);
            for (_, value) in named.iter().take(if expression.is_some() { 1 } else { usize::MAX }) {
                let Some(&number) = numbers.get(&(root, Datum::clone(value).class())) else {
                    continue;
                };
                match (expression, &mut values[number].0) {
                    (Some(expression), role) if !role.is_unique => {
                        let mut text = String::new();
                        write_form(expression, &mut text);
                        match rank {
                            // A term that is repeated counts twice.
                            Some(rank) => role.is_unique = !role.terms.insert((rank, text)),
                            None => _ = role.conditions.insert(text),
                        }
                    }
                    (_, role) => role.is_unique = true,
                }
            }
        }
        let mut alike = BTreeMap::<Role, Vec<_>>::new();
        for (role, positions) in values.into_iter().filter(|value| !value.0.is_unique) {
            alike.entry(role).or_default().push(positions);
        }
        let mut sets = Vec::new();
        for (Role { labels, terms, .. }, mut positions) in alike {
            let count_in =
                |set: &BTreeSet<usize>| labels.iter().filter(|it| set.contains(it)).count();
            let mut counts = self.maxima.iter().map(count_in);
            let in_maximum = counts.clone().max().unwrap_or(0);
            if positions.len() > 1 && counts.all(|count| count == 0 || count == labels.len()) {
                let domain = &definition.domains[labels[0]];
                if in_maximum > 0 && domain.bounds.is_numbers() {
                    positions
                        .sort_by_key(|positions| backtrail::Cost::rank(domain.value(positions[0])));
                } else if in_maximum > 0 {
                    continue;
                }
                sets.push(Interchangeable { labels, positions, is_counted: !terms.is_empty() });
            }
        }
        sets
    }
}

fn is_plain(expression: &Expression) -> bool {
    matches!(expression.kind, Kind::Variable(_) | Kind::Literal(_))
}

/// The variable `x`, if `limit` is a variable and the test reads `x <= limit`.
fn bounded_by(limit: &Expression, test: &Test) -> Option<usize> {
    let Test::Expression(Expression { kind: Kind::Compare(first, rest, None), .. }) = test else {
        return None;
    };
    let (less, greater) = match &rest[..] {
        [(Comparison::AtMost, second)] => (&**first, second),
        [(Comparison::AtLeast, second)] => (second, &**first),
        _ => return None,
    };
    match (&less.kind, &limit.kind) {
        (&Kind::Variable(variable), Kind::Variable(_)) if greater == limit => Some(variable),
        _ => None,
    }
}

/// The terms of a sum of truth values, whose order does not matter.
fn terms_of_count(expression: &Expression) -> Option<Vec<&Expression>> {
    let Kind::Fold(first, rest) = &expression.kind else { return None };
    let terms = Vec::from_iter([&**first].into_iter().chain(rest.iter().map(|it| &it.1)));
    (rest.iter().all(|it| it.0 == Operator::Add) && terms.iter().all(|it| is_boolean(it)))
        .then_some(terms)
}

/// The variables of `max(a, b, 3)`, if it is of that form.
fn operands_of_maximum(expression: &Expression) -> Option<BTreeSet<usize>> {
    let Kind::Fold(first, rest) = &expression.kind else { return None };
    (is_plain(first)
        && rest.iter().all(|(operator, it)| *operator == Operator::Max && is_plain(it)))
    .then(|| expression.variables().into_iter().collect())
}

/// Writes an expression without the one constant that it compares labels with.
fn write_form(expression: &Expression, text: &mut String) {
    let mut is_about_labels = false;
    let _ = match &expression.kind {
        _ if expression.scope == Scope::Constant => {
            let _ = write!(text, "{:?},", expression.at(&[], 0));
            return;
        }
        Kind::Variable(variable) => write!(text, "x{variable}"),
        Kind::Fold(_, rest) => write!(text, "{:?}", Vec::from_iter(rest.iter().map(|it| it.0))),
        Kind::Compare(_, rest, list) => {
            is_about_labels = rest.iter().all(|it| !it.0.is_ordering());
            let is_negated = list.as_ref().map(|list| list.is_negated);
            write!(text, "{:?}{is_negated:?}", Vec::from_iter(rest.iter().map(|it| it.0)))
        }
        Kind::Position(_, positions) => write!(text, "at{:p}", Arc::as_ptr(positions)),
        Kind::InTable { rows, .. } => write!(text, "in{:p}", Arc::as_ptr(rows)),
        other => {
            is_about_labels = matches!(other, Kind::AllDifferent(_));
            write!(text, "{:?}", std::mem::discriminant(other))
        }
    };
    expression.kind.visit_operands(&mut |operand| is_about_labels &= is_plain(operand));
    text.push('(');
    expression.kind.visit_operands(&mut |operand| match operand.kind {
        Kind::Literal(_) if is_about_labels => text.push('_'),
        _ => write_form(operand, text),
    });
    text.push(')');
}
