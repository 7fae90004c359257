//! Reading a model from TOML or JSON. Both become one small tree, which is then interpreted.

mod accents;
mod data;
mod files;
mod json;
mod length;
mod part;
mod setting;
mod tables;
mod toml;
mod variables;

use unicode_ident::is_xid_continue;

use super::error::{quoted, unknown};
use super::{Builder, Data, Error, Model, Over, Value};

pub use files::{Files, Replacements};

const KEYS: [&str; 6] = ["variables", "constraints", "minimize", "maximize", "data", "tables"];

/// JSON is not read below this depth, since each level reads again all that is inside it.
const DEEPEST: usize = 16;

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
    /// The pieces of a model file, as [`Model::read`] takes it.
    pub fn read(text: &str) -> Result<Self, Error> {
        Self::read_with(text, &mut NoFiles)
    }

    /// The same, with tables and replacements from `sources`.
    pub fn read_with(text: &str, sources: &mut dyn Sources) -> Result<Self, Error> {
        let text = &crate::text::lines(text).collect::<Vec<_>>().join("\n");
        let located = |(error, at): Located| {
            error.at(1 + text.bytes().take(at).filter(|&byte| byte == b'\n').count())
        };
        let read = if text.trim_start().starts_with('{') { json::read } else { toml::read };
        let mut document = length::check(text).and_then(|()| read(text)).map_err(located)?;
        document.match_tables();
        let sections = Sections::of(&document).map_err(located)?;
        let replacements = sources.replacements()?;
        let names = sections.tables.iter().chain(sections.data).map(|(name, _)| name.as_str());
        data::check_names(&replacements, names)?;
        sections.interpret(sources, &replacements).map_err(located)
    }
}

struct NoFiles;

impl Sources for NoFiles {
    fn table(&mut self, _: &str, path: &str) -> Result<Data, Error> {
        Err(Error::new(format!("{} is not read, since this model is not in a file", quoted(path))))
    }
}

/// The parts of a model file.
struct Sections<'a> {
    tables: &'a [(String, Node)],
    data: &'a [(String, Node)],
    variables: &'a [(String, Node)],
    /// Each with its name, if it has one.
    constraints: Vec<(Option<&'a str>, &'a Node)>,
    objectives: &'a [Node],
    is_maximum: bool,
}

impl<'a> Sections<'a> {
    fn of(document: &'a Node) -> Result<Self, Located> {
        let entries = document.table("a model")?;
        let [variables, listed, minimize, maximize, data, tables] = by_key(entries, KEYS)?;
        let table =
            |node: Option<&'a Node>, what| node.map_or(Ok(&[][..]), |node| node.table(what));
        let variables = table(variables, "`variables`")?;
        if variables.is_empty() {
            return Err((Error::new("the model has no `variables`"), 0));
        }
        if let (Some(_), Some(node)) = (minimize, maximize) {
            let why = "a model has `minimize` or `maximize`, not both; list the objectives under \
                       one, with a minus before those that go the other way";
            return Err(node.refused(why.to_owned()));
        }
        let mut constraints = Vec::new();
        if let Some(Content::Table(named)) = listed.map(|node| &node.content) {
            for (name, node) in named {
                refuse_misplaced(name, node, "constraints")?;
                let all = node.expressions(&format!("constraint {}", quoted(name)))?;
                constraints.extend(all.iter().map(|node| (Some(name.as_str()), node)));
            }
        } else if let Some(node) = listed {
            constraints.extend(node.expressions("`constraints`")?.iter().map(|node| (None, node)));
        }
        Ok(Self {
            tables: table(tables, "`tables`")?,
            data: table(data, "`data`")?,
            variables,
            constraints,
            objectives: minimize
                .or(maximize)
                .map_or(Ok(&[][..]), |it| it.expressions("the objective"))?,
            is_maximum: maximize.is_some(),
        })
    }

    fn interpret(
        &self,
        sources: &mut dyn Sources,
        replacements: &[(String, Over)],
    ) -> Result<Builder, Located> {
        let mut builder = Builder::new();
        data::add(&mut builder, self.tables, self.data, sources, replacements)?;
        for (name, node) in self.variables {
            variables::add(&mut builder, name, node)?;
        }
        let nodes = self.constraints.iter().map(|(_, node)| *node).chain(self.objectives);
        let texts = nodes.flat_map(|node| node.text(""));
        let words = texts.flat_map(|text| text.split(|next| !is_xid_continue(next)));
        variables::refuse_stray_constraints(&builder, self.variables, words)?;
        for (name, node) in &self.constraints {
            let text = node.text("a constraint")?;
            let added = match name {
                Some(name) => builder.named_constraint(name, text),
                None => builder.constraint(text),
            };
            added.map_err(|error| (error, node.at))?;
        }
        let aim = if self.is_maximum { Builder::maximize } else { Builder::minimize };
        for node in self.objectives {
            aim(&mut builder, node.text("an objective")?).map_err(|error| (error, node.at))?;
        }
        Ok(builder)
    }
}

/// The entry for each of `keys`, in any letter case. Others are refused.
fn by_key<'a, const N: usize>(
    entries: &'a [(String, Node)],
    keys: [&str; N],
) -> Result<[Option<&'a Node>; N], Located> {
    let mut nodes = [None; N];
    for (key, node) in entries {
        let Some(number) = keys.iter().position(|known| known.eq_ignore_ascii_case(key)) else {
            let why = unknown("key", key, keys.into_iter());
            return Err(node.refused(format!("{why} (the keys are {})", keys.join(", "))));
        };
        if nodes[number].replace(node).is_some() {
            return Err(node.refused(format!("the key {} is repeated", quoted(key))));
        }
    }
    Ok(nodes)
}

/// In TOML, a key that is written below the line `[section]` belongs to that section.
fn refuse_misplaced(name: &str, node: &Node, section: &str) -> Result<(), Located> {
    let keys = ["constraints", "constraint", "minimize", "minimise", "maximize", "maximise"];
    let mut keys = keys.iter().filter(|key| !section.starts_with(**key));
    if keys.any(|key| key.eq_ignore_ascii_case(name)) && node.expressions("").is_ok() {
        let first = if section == "variables" {
            "the line `[variables]`"
        } else {
            "the first `[…]` line"
        };
        let why = format!("is among the {section}; move it out, which in TOML is above {first}");
        return Err(node.refused(format!("{} {why}", quoted(name))));
    }
    Ok(())
}

impl Node {
    fn table(&self, what: &str) -> Result<&[(String, Self)], Located> {
        match &self.content {
            Content::Table(entries) => Ok(entries),
            _ => Err(self.is_not(what, "a table of names")),
        }
    }

    /// A list, or one string in place of it.
    fn expressions(&self, what: &str) -> Result<&[Self], Located> {
        match &self.content {
            Content::List(items) => Ok(items),
            Content::Value(Value::Text(_)) => Ok(std::slice::from_ref(self)),
            _ => Err(self.is_not(what, "an expression in quotes, or a list of them")),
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
