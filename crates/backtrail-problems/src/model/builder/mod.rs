//! Making a model, and checking each piece as it is added.

mod constraints;
mod data;
mod variables;

use std::sync::Arc;

use super::compiled::{Compiled, Definition};
use super::error::quoted;
use super::expand::{Expander, Symbols};
use super::expression::is_keyword;
use super::{Error, Model};
use crate::Simd;
use crate::table::Note;

/// Takes data and variables, and then what mentions them. A piece that is refused changes nothing.
///
/// ```
/// use backtrail_problems::model::{Builder, Data};
///
/// let mut builder = Builder::new();
/// builder.data("people", Data::list(["Ana", "Ben"]))?;
/// builder.array("works", &["people".into(), "range(7)".into()], "[0, 1]".into())?;
/// builder.named_constraint("cover", "sum(works[:, d]) == 1 for d in range(7)")?;
/// let model = builder.build()?;
///
/// assert_eq!(model.names().nth(8), Some("works['Ben', 1]"));
/// assert_eq!(model.instance(6).to_string(), "cover (d = 6)");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Default)]
pub struct Builder {
    definition: Definition,
    symbols: Symbols,
    /// How many variables the arrays have.
    cells: usize,
}

impl Builder {
    /// A builder with no variables.
    pub fn new() -> Self {
        Self::default()
    }

    /// Warnings about cells of tables that are compared with a variable, though none can be them.
    pub fn notes(&self) -> Vec<Note> {
        self.symbols.unmatched_cells()
    }

    /// The model. Every piece has been checked by now.
    pub fn build(self) -> Result<Model, Error> {
        Ok(self.build_for(Simd::default()))
    }

    pub(super) fn build_for(self, simd: Simd) -> Model {
        Model(Arc::new(Compiled { definition: self.definition, simd }))
    }

    fn expander(&self) -> Expander<'_> {
        Expander::new(&self.definition, &self.symbols)
    }

    fn is_declared(&self, name: &str) -> bool {
        self.definition.number(name).is_some() || self.symbols.named.contains_key(name)
    }

    /// Refuses a name that cannot be given to anything new.
    fn check_name(&self, name: &str) -> Result<(), Error> {
        if is_keyword(name) {
            return Err(Error::new("this word has a meaning in expressions, so choose another"));
        }
        if self.is_declared(name) {
            let is_data = self.symbols.data_names.iter().any(|known| known == name);
            return Err(Error::new(if is_data {
                "some data has that name already"
            } else {
                "it is repeated"
            }));
        }
        Ok(())
    }
}

/// Says which piece of the model an error is about.
fn about(kind: &str, name: &str, error: &Error) -> Error {
    Error::new(format!("{kind} {}: {error}", quoted(name)))
}
