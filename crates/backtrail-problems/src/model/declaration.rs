//! Variables and constraints as they were written, before arrays and loops were spelt out.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use super::Data;

/// A single variable, or an array of them.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Declaration {
    /// Its name.
    pub name: String,
    /// None for a single variable.
    pub dimensions: Vec<Dimension>,
    /// The numbers of its variables. The last index changes fastest.
    pub variables: Range<usize>,
}

/// One index of an array.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Dimension {
    /// Its expression in `over`. It is empty where the keys were given as data.
    pub title: String,
    /// What the index can be, in order.
    pub keys: Arc<[Data]>,
    /// Whether it is over `range(n)`, which makes it a list in JSON.
    pub is_counted: bool,
}

/// A constraint, or one item of a constraint that is a generator.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Instance {
    /// The constraint's name, or else its text.
    pub name: String,
    /// The constraint as it was written.
    pub text: String,
    /// The generator's loop variables, outermost first. A row of a table is a dict.
    pub loop_values: Vec<(String, Data)>,
}

/// Such as `cover (d = 'Sat')`.
impl fmt::Display for Instance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)?;
        for (number, (name, value)) in self.loop_values.iter().enumerate() {
            write!(f, "{}{name} = {value}", if number == 0 { " (" } else { ", " })?;
        }
        f.write_str(if self.loop_values.is_empty() { "" } else { ")" })
    }
}
