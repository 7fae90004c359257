//! What a user types for a constant. A shell takes quotes away, so words need none where the model's
//! own value shows that text is meant.

use unicode_ident::is_xid_continue;

use super::toml;
use crate::model::error::quoted;
use crate::model::{Builder, Data, Error, Over, Value};

/// Reads `text` in place of `own`, where `builder` has the constants before it.
pub fn read(builder: &mut Builder, own: &Over, text: &str) -> Result<Over, Error> {
    let text = text.trim();
    let (word, rest) =
        text.split_at(text.find(|next| !is_xid_continue(next)).unwrap_or(text.len()));
    let is_name = word.starts_with(char::is_alphabetic);
    let is_constant = is_name && builder.evaluate(&word.into()).is_ok();
    let is_computed =
        (is_name && rest.starts_with('(')) || (is_constant && rest.starts_with(['[', '.']));
    let items = text.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')).unwrap_or(text);
    let is_quoted = items.trim_start().starts_with(['\'', '"']);
    let expression = |text: &str| Ok(Over::Expression(text.to_owned()));
    let Ok((own, _)) = builder.evaluate(own) else { return expression(text) };
    match &own.to_data(&[]) {
        _ if is_computed => expression(text),
        Data::Value(Value::Text(_)) if !is_quoted => Ok(Over::Data(text.into())),
        Data::Value(value) => match (text.to_ascii_lowercase().as_str(), value) {
            ("true", _) | ("yes" | "on", Value::Bool(_)) => Ok(Over::Data(true.into())),
            ("false", _) | ("no" | "off", Value::Bool(_)) => Ok(Over::Data(false.into())),
            (number, _)
                if number.contains(',') && number.replace(',', "").parse::<f64>().is_ok() =>
            {
                let advice = "write it with a decimal point and no commas";
                Err(Error::new(format!("{} is not a number; {advice}", quoted(text))))
            }
            _ => expression(text),
        },
        own @ (Data::List(_) | Data::Tuple(_) | Data::Range { .. }) => {
            let has_brackets = items.contains(['[', '(', '{']);
            if has_brackets || items.contains(" for ") || (is_constant && !items.contains(',')) {
                expression(text)
            } else if !is_quoted && wants_words(own, items) {
                let words = items.split(',').map(str::trim).filter(|word| !word.is_empty());
                Ok(Over::Data(Data::list(words)))
            } else {
                expression(&format!("[{items}]"))
            }
        }
        _ => as_toml(text).map_or_else(|| expression(text), Ok),
    }
}

/// A dict as the model's file has it, such as `{ day = 3 }`.
fn as_toml(text: &str) -> Option<Over> {
    let document = toml::read(&format!("value = {text}")).ok()?;
    document.table("").ok()?.first()?.1.given("").ok()
}

/// Whether a list is of text. If the model's own is empty, the `items` that were typed decide.
fn wants_words(own: &Data, items: &str) -> bool {
    match own {
        Data::List(own) | Data::Tuple(own) if own.is_empty() => {
            items.trim_start().starts_with(char::is_alphabetic)
        }
        Data::List(own) | Data::Tuple(own) => {
            own.iter().all(|item| matches!(item, Data::Value(Value::Text(_))))
        }
        _ => false,
    }
}
