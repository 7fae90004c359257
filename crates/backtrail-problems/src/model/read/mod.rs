//! Reading a model from TOML or JSON. Both become one small tree, which is then interpreted.

mod files;
mod json;
mod length;
mod tables;
mod toml;

use std::cell::LazyCell;

use foldhash::HashSet;
use unicode_ident::is_xid_continue;

use super::error::{quoted, unknown};
use super::{Builder, Data, Error, Model, Over, Value};

pub use files::{Files, Replacements};

const KEYS: [&str; 4] = ["variables", "constraints", "minimize", "maximize"];

/// The document, `variables`, a list of values, and a list that has no place inside that.
const DEEPEST: usize = 3;

/// So many values at the start of a list are checked for being constraints.
const MOST_LOOKED_AT: usize = 4;

struct Node {
    /// The byte at which it starts.
    at: usize,
    content: Content,
}

enum Content {
    Value(Value),
    List(Vec<Node>),
    /// In the order of the text, with any repeated keys.
    Table(Vec<(String, Node)>),
    /// What no model has, and what to call it.
    Other(&'static str),
}

/// An error, and the byte that it is at.
type Located = (Error, usize);

/// What a model file takes from outside itself.
pub trait Sources {
    /// The table `name`, which the model says is at `path`. It is not asked for if it is replaced.
    fn table(&mut self, name: &str, path: &str) -> Result<Data, Error>;

    /// What takes the place of constants and tables, by name. It is asked for once.
    fn replacements(&mut self) -> Result<Vec<(String, Over)>, Error> {
        Ok(Vec::new())
    }
}

impl Model {
    /// Reads a model file: JSON if it starts with `{`, and otherwise TOML.
    pub fn read(text: &str) -> Result<Self, Error> {
        Builder::read(text)?.build()
    }
}

impl Builder {
    /// The same as [`read`](Self::read), with tables and replacements from `sources`.
    pub fn read_with(text: &str, sources: &mut dyn Sources) -> Result<Self, Error> {
        sources.replacements()?;
        Self::read(text)
    }

    /// The pieces of a model file, as [`Model::read`] takes it.
    pub fn read(text: &str) -> Result<Self, Error> {
        let text = &crate::text::lines(text).collect::<Vec<_>>().join("\n");
        let read = if text.trim_start().starts_with('{') { json::read } else { toml::read };
        length::check(text).and_then(|()| read(text)).and_then(interpret).map_err(|(error, at)| {
            error.at(1 + text.bytes().take(at).filter(|&byte| byte == b'\n').count())
        })
    }
}

fn interpret(document: Node) -> Result<Builder, Located> {
    let mut sections: [Option<Node>; 4] = Default::default();
    for (key, node) in document.into_table("a model")? {
        let Some(number) = KEYS.iter().position(|known| known.eq_ignore_ascii_case(&key)) else {
            let why = unknown("key", &key, KEYS.into_iter());
            return Err(node.refused(format!("{why} (the keys are {})", KEYS.join(", "))));
        };
        if sections[number].is_some() {
            return Err(node.refused(format!("the key {} is repeated", quoted(&key))));
        }
        sections[number] = Some(node);
    }
    let [variables, constraints, minimize, maximize] = sections;
    let variables = variables
        .map(|node| node.into_table("`variables`"))
        .transpose()?
        .filter(|all| !all.is_empty());
    let variables = variables.ok_or((Error::new("the model has no `variables`"), 0))?;

    let mut builder = Builder::new();
    for (name, node) in &variables {
        add_variable(&mut builder, name, node)?;
    }
    let constraints = constraints.as_ref().map_or(Ok(&[][..]), Node::expressions)?;
    let texts = constraints.iter().chain(&minimize).chain(&maximize).flat_map(|node| node.text(""));
    let words = texts.flat_map(|text| text.split(|next| !is_xid_continue(next)));
    refuse_stray_constraints(&builder, &variables, words)?;
    for node in constraints {
        builder.constraint(node.text("a constraint")?).map_err(|error| (error, node.at))?;
    }
    if let (Some(_), Some(node)) = (&minimize, &maximize) {
        return Err(node.refused("a model has `minimize` or `maximize`, not both".to_owned()));
    }
    if let Some(node) = minimize {
        builder.minimize(node.text("`minimize`")?).map_err(|error| (error, node.at))?;
    }
    if let Some(node) = maximize {
        builder.maximize(node.text("`maximize`")?).map_err(|error| (error, node.at))?;
    }
    Ok(builder)
}

fn add_variable(builder: &mut Builder, name: &str, node: &Node) -> Result<(), Located> {
    // In TOML, a key that is written below `[variables]` is one of them.
    let mut keys = KEYS[1..].iter().chain(&["constraint", "minimise", "maximise"]);
    let is_text = |node: &Node| {
        node.text("").is_ok_and(|text| {
            !["range(", "["].iter().any(|start| text.trim_start().starts_with(start))
        })
    };
    if keys.any(|key| key.eq_ignore_ascii_case(name))
        && node.expressions().is_ok_and(|all| all.iter().all(is_text))
    {
        let why =
            "is among the variables; move it out, which in TOML is above the line `[variables]`";
        return Err(node.refused(format!("{} {why}", quoted(name))));
    }
    let what = format!("variable {}", quoted(name));
    let added = match &node.content {
        Content::Value(Value::Text(text)) => builder.variable_from(name, text),
        Content::List(items) => {
            let value =
                |item: &Node| match &item.content {
                    Content::Value(value) => Ok(value.clone()),
                    _ => Err(item
                        .is_not(&format!("a value of {what}"), "a number, a string or a boolean")),
                };
            builder.variable(name, items.iter().map(value).collect::<Result<Vec<_>, _>>()?)
        }
        _ => return Err(node.is_not(&what, "a list, or \"range(start, stop, step)\"")),
    };
    added.map(drop).map_err(|error| (error, node.at))
}

/// Constraints among the variables, under a name of the writer's own, would hold nothing back. They
/// are taken for values only if the variable is among the `words` that the expressions use.
fn refuse_stray_constraints<'a>(
    builder: &Builder,
    variables: &[(String, Node)],
    words: impl Iterator<Item = &'a str>,
) -> Result<(), Located> {
    // Most models have no value of several words, and are spared this pass over their text.
    let words = LazyCell::new(|| words.collect::<HashSet<_>>());
    for (name, node) in variables {
        let Content::List(items) = &node.content else { continue };
        let mut texts = items.iter().take(MOST_LOOKED_AT).map_while(|item| item.text("").ok());
        let is_stray = |text: &&str| {
            !text.chars().all(is_xid_continue)
                && !words.contains(&**name)
                && builder.reads_as_constraint(text)
        };
        if let Some(text) = texts.find(is_stray) {
            return Err(node.refused(format!(
                "the variable {} has a constraint for a value, {}; move it to `constraints`, which \
                 in TOML is above the line `[variables]`",
                quoted(name),
                quoted(text)
            )));
        }
    }
    Ok(())
}

impl Node {
    fn into_table(self, what: &str) -> Result<Vec<(String, Self)>, Located> {
        match self.content {
            Content::Table(entries) => Ok(entries),
            _ => Err(self.is_not(what, "a table of names")),
        }
    }

    /// A list, or one string in place of it.
    fn expressions(&self) -> Result<&[Self], Located> {
        match &self.content {
            Content::List(items) => Ok(items),
            Content::Value(Value::Text(_)) => Ok(std::slice::from_ref(self)),
            _ => Err(self.is_not("`constraints`", "a list of strings")),
        }
    }

    fn text(&self, what: &str) -> Result<&str, Located> {
        match &self.content {
            Content::Value(Value::Text(text)) => Ok(text),
            _ => Err(self.is_not(what, "an expression in quotes")),
        }
    }

    fn is_not(&self, what: &str, expected: &str) -> Located {
        let found = match &self.content {
            Content::Value(Value::Text(_)) => "a string",
            Content::Value(Value::Bool(_)) => "a boolean",
            Content::Value(_) => "a number",
            Content::List(_) => "a list",
            Content::Table(_) => "a table",
            Content::Other(name) => name,
        };
        self.refused(format!("{what} must be {expected}, and is {found}"))
    }

    fn refused(&self, why: String) -> Located {
        (Error::new(why), self.at)
    }
}

impl Content {
    fn integer(digits: &str, radix: u32) -> Self {
        let integer = i128::from_str_radix(digits, radix);
        integer
            .map_or(Self::Other("an integer of over 127 bits"), |value| Self::Value(value.into()))
    }

    fn float(text: &str) -> Self {
        text.parse::<f64>()
            .map_or(Self::Other("a malformed number"), |value| Self::Value(value.into()))
    }
}
