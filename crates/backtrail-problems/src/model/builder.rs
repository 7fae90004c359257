//! Making a model, and checking each piece as it is added.

use std::sync::Arc;

use unicode_ident::is_xid_continue;

use super::compiled::{Compiled, Definition, Goal};
use super::domain::Domain;
use super::error::{quoted, unknown};
use super::expression::{Expression, Kind, Names, Use, is_keyword, parse, parse_domain, validate};
use super::plan::{Condition, Predicate, Test};
use super::{Data, Declaration, Dimension, Error, Model, Over, Value};
use crate::Simd;

/// Takes the variables, and then what mentions them. A piece that is refused changes nothing.
#[derive(Clone, Default)]
pub struct Builder {
    definition: Definition,
}

impl Builder {
    /// A builder with no variables.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a variable with these values, none of which may be repeated.
    pub fn variable(
        &mut self,
        name: &str,
        values: impl IntoIterator<Item: Into<Value>>,
    ) -> Result<&mut Self, Error> {
        self.add(name, Domain::list(values.into_iter().map(Into::into)))
    }

    /// Adds a variable with the values of Python's `range`, which leaves out `stop`.
    pub fn range(
        &mut self,
        name: &str,
        start: i64,
        stop: i64,
        step: i64,
    ) -> Result<&mut Self, Error> {
        self.add(name, Domain::range(start, stop, step))
    }

    /// Adds a variable whose values are given by a text such as `range(1, 2**10)` or `[1, 2, 4]`.
    pub fn variable_from(&mut self, name: &str, text: &str) -> Result<&mut Self, Error> {
        self.add(name, parse_domain(text))
    }

    /// Adds a constant.
    pub fn data(&mut self, name: &str, data: impl Into<Data>) -> Result<&mut Self, Error> {
        self.definition.data.push((name.to_owned(), data.into()));
        Ok(self)
    }

    /// Adds a constant that is the value of an expression.
    pub fn data_from(&mut self, name: &str, expression: &str) -> Result<&mut Self, Error> {
        let domain = parse_domain(expression)?;
        self.data(name, Data::list((0..domain.len()).map(|at| domain.value(at))))
    }

    /// Adds an array with a variable for each combination of keys, or one variable if `over` is empty.
    pub fn array(&mut self, name: &str, over: &[Over], values: Over) -> Result<&mut Self, Error> {
        let domain = |over: &Over| match over {
            Over::Expression(text) => parse_domain(text),
            Over::Data(data) => parse_domain(&data.to_string()),
        };
        if over.is_empty() {
            return self.add(name, domain(&values));
        }
        let (mut dimensions, mut cells) = (Vec::new(), vec![String::new()]);
        for over in over {
            let keys = domain(over)?;
            let keys: Arc<[Data]> = (0..keys.len()).map(|at| keys.value(at).into()).collect();
            let longer = |cell| keys.iter().map(move |key| format!("{cell}, {key}"));
            cells = cells.iter().flat_map(longer).collect();
            let title =
                if let Over::Expression(text) = over { text.clone() } else { String::new() };
            let is_counted = keys.iter().zip(0..).all(|(key, at)| *key == Data::from(at));
            dimensions.push(Dimension { title, keys, is_counted });
        }
        let first = self.definition.domains.len();
        for cell in &cells {
            self.add(&format!("{name}[{}]", &cell[2..]), domain(&values))?;
            self.definition.declarations.pop();
        }
        let variables = first..first + cells.len();
        self.definition.declarations.push(Declaration {
            name: name.to_owned(),
            dimensions,
            variables,
        });
        Ok(self)
    }

    /// Adds a constraint that messages call `name`.
    pub fn named_constraint(&mut self, name: &str, expression: &str) -> Result<&mut Self, Error> {
        self.constraint(expression)?.definition.constraints.pop();
        self.definition.constraints.push(name.to_owned());
        Ok(self)
    }

    /// Adds an expression that must be true.
    pub fn constraint(&mut self, expression: &str) -> Result<&mut Self, Error> {
        let parsed = self.parse(expression, Use::Constraint)?;
        let Definition { constraints, conditions, .. } = &mut self.definition;
        Condition::split(parsed, constraints.len(), conditions);
        constraints.push(expression.to_owned());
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
        let Definition { names, domains, constraints, conditions, .. } = &mut self.definition;
        let number = |name: &&str| {
            let known = names.in_order.iter().map(String::as_str);
            names
                .numbers
                .get(*name)
                .copied()
                .ok_or_else(|| Error::new(unknown("variable", name, known)))
        };
        let numbers = variables.iter().map(number).collect::<Result<Vec<_>, _>>()?;
        let mut scope: Vec<_> = numbers.iter().copied().filter(|&v| domains[v].len() > 1).collect();
        scope.sort_unstable();
        scope.dedup();
        let test = Test::Predicate(Predicate { variables: numbers, function: Arc::new(function) });
        conditions.push(Condition { test, scope, origin: constraints.len() });
        constraints.push(format!("{name}({})", variables.join(", ")));
        Ok(self)
    }

    /// Makes the best solution the one where `expression` is least.
    pub fn minimize(&mut self, expression: &str) -> Result<&mut Self, Error> {
        self.aim(expression, false)
    }

    /// Makes the best solution the one where `expression` is greatest.
    pub fn maximize(&mut self, expression: &str) -> Result<&mut Self, Error> {
        self.aim(expression, true)
    }

    /// The model. Every piece has been checked by now.
    pub fn build(self) -> Result<Model, Error> {
        Ok(self.build_for(Simd::default()))
    }

    pub(super) fn build_for(self, simd: Simd) -> Model {
        Model(Arc::new(Compiled { definition: self.definition, simd }))
    }

    /// Whether `text` would be a constraint on the variables, and is more than a name or arithmetic.
    pub(super) fn reads_as_constraint(&self, text: &str) -> bool {
        let Definition { names, domains, .. } = &self.definition;
        let is_test = |expression: Expression| {
            matches!(
                expression.kind,
                Kind::Compare(..)
                    | Kind::And(_)
                    | Kind::Or(_)
                    | Kind::If(_)
                    | Kind::AllDifferent(_)
            )
        };
        // An unknown word costs a search for the nearest name, so most strings are dismissed first.
        text.split(|next| !is_xid_continue(next)).any(|word| names.numbers.contains_key(word))
            && parse(text, names, domains).is_ok_and(is_test)
            && parse(text, &Names::default(), &[]).is_err()
    }

    fn add(&mut self, name: &str, domain: Result<Domain, Error>) -> Result<&mut Self, Error> {
        let Definition { names, domains, .. } = &mut self.definition;
        let refuse = |why: &dyn ToString| {
            Error::new(format!("variable {}: {}", quoted(name), why.to_string()))
        };
        if is_keyword(name) {
            return Err(refuse(&"this word has a meaning in expressions, so choose another"));
        }
        if names.numbers.contains_key(name) {
            return Err(refuse(&"it is repeated"));
        }
        domains.push(domain.map_err(|error| refuse(&error))?);
        names.numbers.insert(name.to_owned(), names.in_order.len());
        names.in_order.push(name.to_owned());
        let variables = domains.len() - 1..domains.len();
        let declaration = Declaration { name: name.to_owned(), dimensions: Vec::new(), variables };
        self.definition.declarations.push(declaration);
        Ok(self)
    }

    fn aim(&mut self, text: &str, is_maximum: bool) -> Result<&mut Self, Error> {
        let expression = self.parse(text, Use::Objective)?;
        self.definition.goals.push(Goal { text: text.to_owned(), expression, is_maximum });
        Ok(self)
    }

    fn parse(&mut self, text: &str, purpose: Use) -> Result<Expression, Error> {
        let Definition { names, domains, .. } = &self.definition;
        let expression = parse(text, names, domains)?;
        validate(&expression, purpose, text, &names.in_order, domains)?;
        self.definition.has_compensated_sum |= expression.has_compensated_sum();
        Ok(expression)
    }
}
