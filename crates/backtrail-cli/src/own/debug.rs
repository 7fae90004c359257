//! Reads the text that `Debug` writes, so that users' types need no other trait.

use std::fmt::Debug;

use super::Datum;

const DEEPEST: usize = 100;

impl Datum {
    /// The data in a value's `Debug` form. A hand-written form that has no such shape stays one string.
    pub fn of_debug(value: &impl Debug) -> Self {
        let text = format!("{value:?}");
        let mut reader = Reader(&text);
        reader.value(0).filter(|_| reader.0.is_empty()).unwrap_or_else(|| Self::Text(text.clone()))
    }
}

/// The `Debug` form, but a string as it is.
pub fn text(value: &impl Debug) -> String {
    let text = format!("{value:?}");
    let mut reader = Reader(&text);
    reader.string().filter(|_| reader.0.is_empty()).unwrap_or(text)
}

/// The text that is left.
struct Reader<'a>(&'a str);

impl<'a> Reader<'a> {
    fn value(&mut self, depth: usize) -> Option<Datum> {
        if self.0.starts_with(['"', '\'']) {
            return self.string().map(Datum::Text);
        }
        let name = self.word();
        if !self.0.starts_with(['(', '[', '{']) {
            return (!name.is_empty()).then(|| atom(name));
        }
        let mut inside = self.brackets(depth)?;
        if let Datum::List(items) = &mut inside
            && items.len() == 1
            && !name.is_empty()
        {
            inside = items.remove(0);
        }
        Some(match name {
            "" | "Some" => inside,
            name => Datum::Named(name.to_owned(), inside.into()),
        })
    }

    fn brackets(&mut self, depth: usize) -> Option<Datum> {
        let brackets = [("(", ")"), ("[", "]"), ("{", "}")];
        let (_, close) =
            brackets.into_iter().find(|(open, _)| depth < DEEPEST && self.skip(open))?;
        let (mut items, mut pairs) = (Vec::new(), Vec::new());
        while !self.skip(close) {
            // It stands for the fields that a struct does not show.
            if self.skip(".. }") {
                break;
            }
            let item = self.value(depth + 1)?;
            match self.skip(":") {
                true => pairs.push((item, self.value(depth + 1)?)),
                false => items.push(item),
            }
            if !self.skip(",") && !self.0.starts_with(close) {
                return None;
            }
        }
        match close {
            "}" if items.is_empty() => Some(Datum::Map(pairs)),
            _ if !pairs.is_empty() => None,
            "}" => Some(Datum::Set(items)),
            _ => Some(Datum::List(items)),
        }
    }

    /// A name, a number, or anything else up to the next punctuation.
    fn word(&mut self) -> &'a str {
        let is_end = |&(at, letter): &(usize, char)| {
            "()[]{},".contains(letter) || self.0[at..].starts_with(": ")
        };
        let end = self.0.char_indices().find(is_end).map_or(self.0.len(), |(at, _)| at);
        let (word, rest) = self.0.split_at(end);
        self.0 = rest;
        word.trim_end()
    }

    /// A string or a character.
    fn string(&mut self) -> Option<String> {
        let (mut letters, mut text) = (self.0.chars(), String::new());
        let quote = letters.next().filter(|quote| ['"', '\''].contains(quote))?;
        loop {
            text.push(match letters.next()? {
                letter if letter == quote => break,
                '\\' => match letters.next()? {
                    'n' => '\n',
                    'r' => '\r',
                    't' => '\t',
                    '0' => '\0',
                    'u' => {
                        let hex: String =
                            (&mut letters).skip(1).take_while(|&it| it != '}').collect();
                        char::from_u32(u32::from_str_radix(&hex, 16).ok()?)?
                    }
                    escaped => escaped,
                },
                letter => letter,
            });
        }
        self.0 = letters.as_str();
        Some(text)
    }

    /// Passes over spaces, and over `mark` if that comes next.
    fn skip(&mut self, mark: &str) -> bool {
        self.0 = self.0.trim_start();
        self.0.strip_prefix(mark).map(|rest| self.0 = rest.trim_start()).is_some()
    }
}

fn atom(word: &str) -> Datum {
    match word {
        "None" => Datum::Literal("null".to_owned()),
        "true" | "false" => Datum::Literal(word.to_owned()),
        _ if word.parse::<serde_json::Number>().is_ok() => Datum::Literal(word.to_owned()),
        _ => Datum::Text(word.to_owned()),
    }
}
