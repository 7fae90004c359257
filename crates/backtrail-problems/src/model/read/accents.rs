//! Programs encode `é` as one character or as two. A name must equal itself from any of them.

use super::{Content, Node};
use crate::model::Value;
use crate::text::composed;

fn compose(text: &mut String) {
    if let Some(composed) = composed(text) {
        *text = composed;
    }
}

impl Node {
    /// Writes the accents of a model that has tables as theirs are written. Paths stay as they are.
    pub(super) fn match_tables(&mut self) {
        let Content::Table(sections) = &mut self.content else { return };
        let is_tables = |key: &str| key.eq_ignore_ascii_case("tables");
        if !sections.iter().any(|(key, _)| is_tables(key)) {
            return;
        }
        for (key, section) in sections {
            match &mut section.content {
                Content::Table(paths) if is_tables(key) => {
                    paths.iter_mut().for_each(|(name, _)| compose(name));
                }
                _ => section.compose(),
            }
        }
    }

    /// Gives each accented letter in it one encoding.
    pub(super) fn compose(&mut self) {
        match &mut self.content {
            Content::Value(Value::Text(text)) => {
                if let Some(composed) = composed(text) {
                    *text = composed.into();
                }
            }
            Content::List(items) => items.iter_mut().for_each(Self::compose),
            Content::Table(entries) => {
                for (key, node) in entries {
                    compose(key);
                    node.compose();
                }
            }
            Content::Value(_) | Content::Other(_) => {}
        }
    }
}
