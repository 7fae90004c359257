//! Adding constraints and objectives.

use std::mem;
use std::sync::Arc;

use unicode_ident::is_xid_continue;

use super::{Builder, about};
use crate::model::Error;
use crate::model::compiled::{Constraint, Definition, Goal, Loops};
use crate::model::error::unknown;
use crate::model::expand::{Expander, Symbols};
use crate::model::expression::syntax::Form;
use crate::model::expression::{Kind, Use, parse};
use crate::model::plan::{Condition, Predicate, Test};

impl Builder {
    /// Adds an expression that must be true, or a generator of such.
    pub fn constraint(&mut self, expression: &str) -> Result<&mut Self, Error> {
        self.add_constraint(None, expression)?;
        Ok(self)
    }

    /// The same, under a name for messages and conflicts. Several constraints may share one.
    pub fn named_constraint(&mut self, name: &str, expression: &str) -> Result<&mut Self, Error> {
        self.add_constraint(Some(name), expression)
            .map_err(|error| about("constraint", name, &error))?;
        Ok(self)
    }

    /// Adds a function that must return true. It is given each variable's position in its list of
    /// values, and must depend on those alone. Messages and checkpoints know it by its `name`.
    pub fn predicate(
        &mut self,
        name: &str,
        variables: &[&str],
        function: impl Fn(&[usize]) -> bool + Send + Sync + 'static,
    ) -> Result<&mut Self, Error> {
        let number = |name: &&str| {
            let known = self.definition.names.in_order.iter().map(String::as_str);
            self.definition.number(name).ok_or_else(|| Error::new(unknown("variable", name, known)))
        };
        let numbers = variables.iter().map(number).collect::<Result<Vec<_>, _>>()?;
        let Definition { domains, conditions, instances, .. } = &mut self.definition;
        let mut scope: Vec<_> = numbers.iter().copied().filter(|&v| domains[v].len() > 1).collect();
        scope.sort_unstable();
        scope.dedup();
        let test = Test::Predicate(Predicate { variables: numbers, function: Arc::new(function) });
        conditions.push(Condition { test, scope, origin: *instances });
        self.record(None, format!("{name}({})", variables.join(", ")), 1, None);
        Ok(self)
    }

    /// A [`predicate`](Self::predicate) that conflicts call `name`, and checkpoints `function_name`.
    pub fn named_predicate(
        &mut self,
        name: &str,
        function_name: &str,
        variables: &[&str],
        function: impl Fn(&[usize]) -> bool + Send + Sync + 'static,
    ) -> Result<&mut Self, Error> {
        let added =
            self.predicate(function_name, variables, function)?.definition.constraints.last_mut();
        added.expect("it was just added").name = Some(name.into());
        Ok(self)
    }

    /// Makes the best solution one where `expression` is least. Later objectives break ties.
    pub fn minimize(&mut self, expression: &str) -> Result<&mut Self, Error> {
        self.aim(expression, false)
    }

    /// Makes the best solution one where `expression` is greatest. Later objectives break ties.
    pub fn maximize(&mut self, expression: &str) -> Result<&mut Self, Error> {
        self.aim(expression, true)
    }

    /// Whether `text` would be a constraint on the variables, and is more than a name or arithmetic.
    pub(in crate::model) fn reads_as_constraint(&self, text: &str) -> bool {
        // An unknown word costs a search for the nearest name, so most strings are dismissed first.
        if !text.split(|next| !is_xid_continue(next)).any(|word| self.is_declared(word)) {
            return false;
        }
        let Ok(parsed) = parse(text) else { return false };
        let expanded = |expander: Expander<'_>| expander.reading(text, &parsed).unchecked(&parsed);
        let is_test = |kind: Kind| {
            kind.is_global()
                || matches!(
                    kind,
                    Kind::Compare(..)
                        | Kind::And(_)
                        | Kind::Or(_)
                        | Kind::If(_)
                        | Kind::AllDifferent(_)
                )
        };
        matches!(parsed.syntax.form, Form::Comprehension(..))
            || (expanded(self.expander()).is_ok_and(|expression| is_test(expression.kind))
                && expanded(Expander::new(&Definition::default(), &Symbols::default())).is_err())
    }

    fn add_constraint(&mut self, name: Option<&str>, text: &str) -> Result<(), Error> {
        let parsed = parse(text)?;
        let mut conditions = mem::take(&mut self.definition.conditions);
        let (first, kept) = (self.definition.instances, conditions.len());
        let (mut count, mut loops, mut has_compensated_sum) = (0, Loops::default(), false);
        let mut expander = self.expander().reading(text, &parsed);
        let expanded = expander.constraints(&parsed, &mut |expression, locals| {
            has_compensated_sum |= expression.has_compensated_sum();
            Condition::split(expression, first + count, &mut conditions);
            if count == 0 {
                loops.names = locals.iter().map(|(name, _)| (*name).to_owned()).collect();
            }
            loops.values.extend(locals.iter().map(|(_, value)| value.clone()));
            count += 1;
        });
        let (budget, unmatched) = (expander.budget(), expander.unmatched);
        if expanded.is_err() {
            conditions.truncate(kept);
        }
        self.definition.conditions = conditions;
        expanded?;
        self.symbols.budget = budget;
        self.symbols.unmatched.extend(unmatched);
        self.definition.has_compensated_sum |= has_compensated_sum;
        self.record(name, text.to_owned(), count, (!loops.names.is_empty()).then(|| loops.into()));
        Ok(())
    }

    fn record(
        &mut self,
        name: Option<&str>,
        text: String,
        instances: usize,
        loops: Option<Arc<Loops>>,
    ) {
        let first = self.definition.instances;
        self.definition.instances += instances;
        self.definition.constraints.push(Constraint {
            name: name.map(Into::into),
            text,
            first,
            loops,
        });
    }

    fn aim(&mut self, text: &str, is_maximum: bool) -> Result<&mut Self, Error> {
        let parsed = parse(text)?;
        let mut expander = self.expander().reading(text, &parsed);
        let expression = expander.whole(&parsed, Use::Objective)?;
        let (budget, unmatched) = (expander.budget(), expander.unmatched);
        self.symbols.budget = budget;
        self.symbols.unmatched.extend(unmatched);
        self.definition.has_compensated_sum |= expression.has_compensated_sum();
        self.definition.goals.push(Goal { text: text.to_owned(), expression, is_maximum });
        Ok(self)
    }
}
