//! Reading rows off a model's inequalities, clauses and value literals.

use std::collections::hash_map::Entry;

use foldhash::{HashMap, HashSet};

use super::cliques;
use super::row::{Columns, Expression, Row};
use crate::model::Linear;
use crate::{Lit, Model, Var};

/// A bound is written as a sum of value literals for a variable with up to so many values.
const VALUES_FOR_BOUND: u64 = 64;

/// Among more values than this, each value literal tends to get only a small share.
const FEW_VALUES: u64 = 4;

/// A condition may switch an inequality off by up to so many times its largest coefficient.
const LARGEST_BIG_M: i128 = 100_000;

pub(super) struct Reader<'a> {
    model: &'a Model,
    pub columns: Columns,
    /// For the variable of a literal `x = v`, the size of `x`, and otherwise 0.
    choices: Vec<u64>,
    /// The numbers of each such `x` and literal's variable. Several variables may share a literal.
    encodings: HashSet<(usize, usize)>,
    /// The number of values of each variable.
    sizes: Vec<u64>,
    pub rows: Vec<Row>,
    places: HashMap<Vec<(usize, i64)>, usize>,
    /// Some row says more than a clause or a difference, which propagation handles as well.
    pub has_sum: bool,
}

impl<'a> Reader<'a> {
    pub fn new(model: &'a Model) -> Self {
        let origins = model.domains.iter().map(|domain| domain.low).collect();
        let ranges = model.domains.iter().map(|domain| domain.high - domain.low).collect();
        let sizes: Vec<_> =
            (0..model.domains.len()).map(|it| model.size(Var::numbered(it))).collect();
        let (mut choices, mut encodings) = (vec![0; sizes.len()], HashSet::default());
        for (number, domain) in model.domains.iter().enumerate() {
            for flag in domain.equalities.values().map(|literal| literal.var().number()) {
                choices[flag] = sizes[number];
                encodings.insert((number, flag));
            }
        }
        Self {
            model,
            columns: Columns { origins, ranges },
            choices,
            encodings,
            sizes,
            rows: Vec::new(),
            places: HashMap::default(),
            has_sum: model.cost_terms().0.len() > 1,
        }
    }

    /// Adds `sum <= 0`. A row with the same terms as another only tightens that one.
    fn add(&mut self, sum: Expression) {
        let Some(row) = Row::not_positive(sum, &self.columns) else { return };
        match self.places.entry(row.terms.clone()) {
            Entry::Occupied(place) => {
                let known = &mut self.rows[*place.get()];
                known.high = known.high.min(row.high);
                known.low = known.low.max(row.low).min(known.high);
            }
            Entry::Vacant(place) => {
                place.insert(self.rows.len());
                self.rows.push(row);
            }
        }
    }

    pub fn add_linear(&mut self, Linear { condition, terms, bound, .. }: &Linear) {
        let mut sum = Expression::constant(-bound);
        terms.iter().for_each(|&(coefficient, var)| sum.add_var(coefficient, var, &self.columns));
        if self.model.truth(*condition) == Some(true) {
            self.has_sum |= terms.len() > 2;
            return self.add(sum);
        }
        // An order between two wide variables is met by the least doubt about its condition.
        let is_wide = |term: &(i64, Var)| self.sizes[term.1.number()] > 2;
        if terms.len() == 2 && terms.iter().all(is_wide) {
            return;
        }
        let Some((_, greatest)) = self.columns.span(&sum.terms) else { return };
        let big_m = greatest + sum.constant;
        let largest = terms.iter().map(|term| i128::from(term.0)).max().unwrap_or(0);
        if (1..=LARGEST_BIG_M * largest).contains(&big_m)
            && let Some(is_off) = self.truth_of(!*condition)
        {
            sum.add(-big_m, &is_off);
            self.add(sum);
        }
    }

    pub fn add_clauses(&mut self) {
        let mut pairs = Vec::new();
        for clause in &self.model.clauses {
            match clause[..] {
                _ if self.is_encoding(clause) || self.is_weak(clause) => {}
                [one, other] if self.is_boolean(one) && self.is_boolean(other) => {
                    pairs.push([!one, !other]);
                }
                _ => self.add_clause(clause),
            }
        }
        for clique in cliques::cover(&pairs, &self.pairs_of_values()) {
            let mut sum = Expression::constant(-1);
            if clique.iter().all(|&literal| sum.add_literal(1, literal, &self.columns)) {
                self.has_sum |= clique.len() > 3;
                self.add(sum);
            }
        }
    }

    /// Whether it only ties a variable to its value literals, as the rows of its encoding will.
    fn is_encoding(&self, clause: &[Lit]) -> bool {
        let Some(bound) = clause.iter().find(|&&it| !self.is_boolean(it)) else { return false };
        let (owner, mut numbers) =
            (bound.var().number(), clause.iter().map(|it| it.var().number()));
        numbers.all(|number| number == owner || self.encodings.contains(&(owner, number)))
    }

    /// Whether it is long and denies two values, so that small shares of them meet it anyway.
    fn is_weak(&self, clause: &[Lit]) -> bool {
        let denies =
            |it: &&Lit| it.var().is_negated() && self.choices[it.var().number()] > FEW_VALUES;
        clause.len() > 2 && clause.iter().filter(denies).count() > 1
    }

    fn is_boolean(&self, literal: Lit) -> bool {
        self.columns.ranges[literal.var().number()] <= 1
    }

    /// The pairs of value literals of each variable with few values.
    fn pairs_of_values(&self) -> Vec<[Lit; 2]> {
        let mut pairs = Vec::new();
        for domain in
            self.model.domains.iter().filter(|it| it.equalities.len() as u64 <= FEW_VALUES)
        {
            for (at, &one) in domain.equalities.values().enumerate() {
                pairs.extend(domain.equalities.values().take(at).map(|&other| [one, other]));
            }
        }
        pairs
    }

    /// One literal may be a bound with no linear form. It must then hold if the others fail.
    fn add_clause(&mut self, clause: &[Lit]) {
        let (mut shortfall, mut bound) = (Expression::constant(1), None);
        for &literal in clause {
            match self.truth_of(literal) {
                Some(truth) => shortfall.add(-1, &truth),
                None if bound.is_none() => bound = Some(literal),
                None => return,
            }
        }
        let Some(bound) = bound else { return self.add(shortfall) };
        let low = self.model.bounds(bound.var()).0;
        let mut sum = Expression::constant(low);
        sum.add((bound.bound() - low).into(), &shortfall);
        sum.add_var(-1, bound.var(), &self.columns);
        self.add(sum);
    }

    /// What is 1 if `literal` holds and otherwise 0, if that can be said in columns.
    fn truth_of(&self, literal: Lit) -> Option<Expression> {
        let mut truth = Expression::default();
        if truth.add_literal(1, literal, &self.columns) {
            return Some(truth);
        }
        self.sum_of_values(literal).or_else(|| {
            truth.constant = 1;
            truth.add(-1, &self.sum_of_values(!literal)?);
            Some(truth)
        })
    }

    /// The sum of the literals of the values that meet `bound`, if each has one.
    fn sum_of_values(&self, bound: Lit) -> Option<Expression> {
        let (var, mut sum) = (bound.var(), Expression::default());
        let equalities = &self.model.domains[var.number()].equalities;
        if equalities.is_empty() || self.sizes[var.number()] > VALUES_FOR_BOUND {
            return None;
        }
        for value in self.model.values(var).into_iter().filter(|&value| value >= bound.bound()) {
            let literal = equalities.get(&if var.is_negated() { -value } else { value })?;
            sum.add_literal(1, *literal, &self.columns).then_some(())?;
        }
        Some(sum)
    }

    /// Ties value literals to each other and to their variable, where rows mention them.
    pub fn add_encodings(&mut self, cost: Var) {
        let mut is_used = vec![false; self.sizes.len()];
        self.rows.iter().flat_map(|row| &row.terms).for_each(|term| is_used[term.0] = true);
        is_used[cost.number()] = true;
        // An equation may already give a variable by the value literals of another, as for an element.
        let mut is_defined = vec![false; self.sizes.len()];
        for row in self.rows.iter().filter(|row| row.low == row.high) {
            let mut others = row.terms.iter().filter(|term| self.choices[term.0] == 0);
            if let (Some(&(column, _)), None) = (others.next(), others.next()) {
                is_defined[column] = row.terms.len() >= self.sizes[column] as usize;
            }
        }
        for (number, domain) in self.model.domains.iter().enumerate().filter(|it| !is_defined[it.0])
        {
            if domain.equalities.values().any(|literal| is_used[literal.var().number()]) {
                self.add_encoding(Var::numbered(number), is_used[number]);
            }
        }
    }

    fn add_encoding(&mut self, var: Var, is_used: bool) {
        let (mut count, mut weight) = (Expression::constant(-1), Expression::default());
        let mut encoded = Vec::new();
        for (&value, &literal) in &self.model.domains[var.number()].equalities {
            if self.model.contains(var, value) && count.add_literal(1, literal, &self.columns) {
                weight.add_literal(value.into(), literal, &self.columns);
                encoded.push(value);
            }
        }
        weight.add_var(-1, var, &self.columns);

        // With none of the literals, the variable is between the least and the greatest other value.
        let (low, high) = self.model.bounds(var);
        let is_complete = encoded.len() as u64 == self.sizes[var.number()];
        let is_encoded = |value: &i64| !is_complete && encoded.binary_search(value).is_ok();
        let least = (low..=high).find(|value| !is_encoded(value)).unwrap_or(low);
        let greatest = (low..=high).rev().find(|value| !is_encoded(value)).unwrap_or(high);
        for (sign, other) in [(1, least), (-1, if is_complete { least } else { greatest })] {
            let (mut one, mut link) = (Expression::default(), Expression::default());
            one.add(sign, &count);
            link.add(sign, &weight);
            link.add(-i128::from(other), &one);
            if sign > 0 || is_complete {
                self.add(one);
            }
            if is_used {
                self.add(link);
            }
        }
    }
}
