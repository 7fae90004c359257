//! Constraints that cannot all hold, and how they are written.

use std::fmt;

use crate::model::{Data, Instance, Model, Value};

/// Up to so many constraints make a sentence, if that is no longer than this.
const MOST_IN_A_SENTENCE: usize = 4;
const LONGEST_SENTENCE: usize = 240;

/// Some of a model's constraints, which cannot all hold.
#[derive(Clone, Debug)]
pub struct Conflict {
    pub(super) model: Model,
    pub(super) origins: Vec<usize>,
    pub(super) is_minimal: bool,
}

impl Conflict {
    /// The constraints, in the model's order.
    pub fn instances(&self) -> impl ExactSizeIterator<Item = Instance> {
        self.origins.iter().map(|&origin| self.model.instance(origin))
    }

    /// Whether the others can hold if any one is left out. Only a stop leaves that unproven.
    pub fn is_minimal(&self) -> bool {
        self.is_minimal
    }

    /// Each constraint in JSON, such as `{"name": "cover", "where": {"d": 5}}`.
    pub fn to_json(&self) -> impl Iterator<Item = String> {
        self.instances().map(|Instance { name, loop_values, .. }| {
            let entries = loop_values.into_iter().map(|(name, value)| (Data::from(name), value));
            let (name, values) = (Value::from(name), Data::Dict(entries.collect()).to_json());
            format!(r#"{{"name": {name}, "where": {values}}}"#)
        })
    }
}

/// A sentence if it is short, and otherwise a list. Both show each rule's text once.
impl fmt::Display for Conflict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let instances: Vec<_> = self.instances().collect();
        let sentence = sentence(&instances);
        match &sentence {
            Some(sentence) => f.write_str(sentence)?,
            None if instances.len() == 1 => f.write_str("this constraint cannot hold:")?,
            None => write!(f, "these {} constraints cannot all hold:", instances.len())?,
        }
        for rule in instances.chunk_by(|one, next| one.name == next.name) {
            let (name, text) = (&rule[0].name, one_line(&rule[0].text));
            if *name != rule[0].text {
                write!(f, "\n  {name}: {text}")?;
            } else if sentence.is_none() {
                write!(f, "\n  {text}")?;
            }
            for instance in
                rule.iter().filter(|it| sentence.is_none() && !it.loop_values.is_empty())
            {
                let values = instance.loop_values.iter().map(|(name, it)| format!("{name} = {it}"));
                write!(f, "\n    {}", values.collect::<Vec<_>>().join(", "))?;
            }
        }
        Ok(())
    }
}

fn sentence(instances: &[Instance]) -> Option<String> {
    (instances.len() <= MOST_IN_A_SENTENCE).then_some(())?;
    let shown = |instance: &Instance| {
        // The text of a constraint may have an `and` or a comma of its own.
        let name = match instance.name == instance.text {
            true => format!("`{}`", one_line(&instance.name)),
            false => instance.name.clone(),
        };
        Instance { name, ..instance.clone() }.to_string()
    };
    let sentence = match &Vec::from_iter(instances.iter().map(shown))[..] {
        [] => return None,
        [only] => format!("{only} cannot hold"),
        [one, other] => format!("{one} and {other} cannot both hold"),
        [most @ .., last] => format!("{} and {last} cannot all hold", most.join(", ")),
    };
    (sentence.chars().count() <= LONGEST_SENTENCE).then_some(sentence)
}

fn one_line(text: &str) -> String {
    text.trim().lines().map(str::trim).collect::<Vec<_>>().join(" ")
}
