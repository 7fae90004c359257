//! The keys of a list, a dict or a dimension of an array, for indexing by a variable.

use foldhash::HashMap;

use super::{Bounds, Class, Datum};

/// The position of each key. Several keys may have one, as -1 and 2 do in a list of three.
#[derive(Debug, PartialEq)]
pub struct Positions {
    by_key: HashMap<Class, usize>,
    last: usize,
}

impl Positions {
    pub fn get(&self, key: Datum) -> Option<Datum> {
        self.by_key.get(&key.class()).map(|&position| Datum::Int(position as i128))
    }

    pub fn bounds(&self) -> Bounds {
        Bounds::between(&Datum::Int(0), &Datum::Int(self.last as i128))
    }
}

/// Of equal keys, the first counts.
impl FromIterator<(Datum, usize)> for Positions {
    fn from_iter<I: IntoIterator<Item = (Datum, usize)>>(pairs: I) -> Self {
        let (mut by_key, mut last) = (HashMap::default(), 0);
        for (key, position) in pairs {
            by_key.entry(key.class()).or_insert(position);
            last = last.max(position);
        }
        Self { by_key, last }
    }
}
