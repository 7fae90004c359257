//! Counting solutions by a key, such as paths by their length.

use std::collections::BTreeMap;
use std::hash::Hash;

use num_bigint::BigInt;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::{Count, Error};

/// The number of solutions for each key that has any.
pub type Tally<K = usize> = BTreeMap<K, Count>;

/// What a [`tally`](crate::Search::tally) can count by: integers, strings, bools, tuples and lists of
/// them, and any type that derives these traits. Checkpoints hold a key as JSON.
pub trait TallyKey: Ord + Hash + Serialize + DeserializeOwned {}

impl<K: Ord + Hash + Serialize + DeserializeOwned> TallyKey for K {}

/// A tally whose keys are written as JSON, which is how all but the inner loop hold it.
pub(crate) type Rows = Tally<String>;

/// Adds `more` to `total`, row by row.
pub fn add_tally<K: Ord>(total: &mut Tally<K>, more: Tally<K>) {
    for (key, count) in more {
        *total.entry(key).or_default() += count;
    }
}

/// The rows of a tally as [`Merged::table`](crate::Merged::table) gives them, whatever its type.
pub fn tally_table<K: TallyKey>(tally: Tally<K>) -> Result<Vec<(String, Count)>, Error> {
    let rows = tally.into_iter().map(|(key, count)| Ok((encode(&key)?, count)));
    let mut rows = rows.collect::<Result<Vec<_>, Error>>()?;
    rows.sort_by_cached_key(|(key, _)| natural_order(key));
    Ok(rows)
}

/// Fails on a key that would come back as another, and so could join that one's row.
pub(crate) fn encode<K: TallyKey>(key: &K) -> Result<String, Error> {
    let text = serde_json::to_string(key)
        .map_err(|cause| Error::new(format_args!("a tally's key must fit JSON: {cause}")))?;
    match serde_json::from_str::<K>(&text) {
        Ok(read) if read == *key => Ok(text),
        _ => Err(Error::new(format_args!(
            "a tally's key is written as {text}, which does not read back as the same key"
        ))),
    }
}

pub(crate) fn decode<K: TallyKey>(rows: Rows) -> Result<Tally<K>, Error> {
    let mut tally = Tally::new();
    for (text, count) in rows {
        let key = serde_json::from_str(&text).map_err(|cause| {
            Error::new(format_args!("the saved tally's key {text} is of another type: {cause}"))
        })?;
        *tally.entry(key).or_default() += count;
    }
    Ok(tally)
}

/// Divides each row by `copies`, rounding down. The error is about the first with a remainder.
pub(crate) fn divide(rows: &mut Rows, copies: u64) -> Result<(), Error> {
    let uneven = rows.iter().find(|(_, found)| found.remainder(copies) > 0).map(|(key, found)| {
        Error::new(format_args!(
            "the key {key} has {found} solutions, which is no multiple of the {copies} that \
             `copies` says; all the copies of a thing must have the same key"
        ))
    });
    rows.values_mut().for_each(|found| found.0 /= copies);
    rows.retain(|_, count| *count != 0);
    uneven.map_or(Ok(()), Err)
}

/// A part of a key's JSON, for sorting keys whose type is unknown.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Token {
    /// The end of a list or a string, so that a shorter one comes first.
    End,
    /// The rank of the nearest float, and then the exact value of an integer.
    Number(i64, Option<BigInt>),
    Other(char),
}

/// Sorts numbers by value, also inside lists and strings.
pub(crate) fn natural_order(mut json: &str) -> Vec<Token> {
    let (mut tokens, mut is_quoted, mut is_escaped) = (Vec::new(), false, false);
    while let Some(first) = json.chars().next() {
        let mut length = first.len_utf8();
        if first.is_ascii_digit() || (first == '-' && !is_quoted) {
            let is_part = |c: char| c.is_ascii_digit() || (!is_quoted && "+-.eE".contains(c));
            length = json.find(|c| !is_part(c)).unwrap_or(json.len());
            let bits = json[..length].parse().unwrap_or(f64::NAN).to_bits() as i64;
            let rank = if bits < 0 { bits ^ i64::MAX } else { bits };
            tokens.push(Token::Number(rank, json[..length].parse().ok()));
        } else {
            let is_quote = first == '"' && !is_escaped;
            let is_end = if is_quoted { is_quote } else { first == ']' };
            tokens.push(if is_end { Token::End } else { Token::Other(first) });
            is_quoted ^= is_quote;
        }
        is_escaped = first == '\\' && !is_escaped;
        json = &json[length..];
    }
    tokens
}

/// The tally that the consumer of a listing keeps itself, for [`Checkpoint::of_tally`](crate::Checkpoint::of_tally).
/// Its keys are written as JSON.
pub trait KeptTally: std::fmt::Debug + Send + Sync {
    /// Takes the rows that an earlier run saved.
    fn restore(&self, rows: Tally<String>) -> Result<(), Error>;

    /// The rows of the first so many solutions. Unless they add up to that, the save is skipped.
    fn rows(&self, solutions: &Count) -> Result<Tally<String>, Error>;
}
