//! A solution in every format, so that merging shards can show it without its problem.

use std::collections::BTreeMap;
use std::slice;

use backtrail_problems::{Error, Format};

use crate::{Entry, Frame, Question};

/// The whole output for a solution, by the name of its format.
pub struct StoredAnswer(BTreeMap<String, String>);

impl StoredAnswer {
    pub(crate) fn of<E: Entry>(entry: &E, question: Question, solution: &E::Solution) -> Self {
        let mut texts = BTreeMap::new();
        for &(format, _) in E::FORMATS {
            let mut text = Vec::new();
            if !matches!(format, Format::Svg | Format::Png)
                && Frame::of_answer(entry, format, question, solution)
                    .write(entry, format, slice::from_ref(solution), &mut text)
                    .is_ok()
            {
                texts.insert(format.to_string(), String::from_utf8_lossy(&text).into_owned());
            }
        }
        Self(texts)
    }

    pub(crate) fn encode(&self) -> String {
        serde_json::json!(self.0).to_string()
    }

    /// Reads the answer in a checkpoint. What other programs store there is their answer's text.
    pub fn decode(stored: &str) -> Self {
        let as_text = |_| BTreeMap::from([("text".to_owned(), format!("{}\n", stored.trim_end()))]);
        Self(serde_json::from_str(stored).unwrap_or_else(as_text))
    }

    /// The output in one format.
    pub fn text(&self, format: Format) -> Result<&str, Error> {
        self.0.get(format.name()).map(String::as_str).ok_or_else(|| {
            let formats: Vec<_> = self.0.keys().map(String::as_str).collect();
            let (name, formats) = (format.name(), formats.join(", "));
            Error::new(format!("this answer has no format {name:?}, only {formats}"))
        })
    }
}
