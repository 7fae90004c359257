//! Arrays as tables: which go together, and where their keys and variables are.

use super::spelling::{self, Quoting, Spelling};
use crate::model::{Declaration, Dimension, Model};

pub struct Grid {
    /// A cell above each key of a row, and then one above each of its variables.
    pub heading: Vec<String>,
    /// One for each column of variables.
    pub spellings: Vec<Spelling>,
    pub rows: Vec<Row>,
}

pub struct Row {
    pub keys: Vec<String>,
    pub variables: Vec<usize>,
}

impl Grid {
    /// The tables of a model's arrays. Those of one dimension over the same set share a table.
    pub fn all(model: &Model, quote: Quoting) -> Vec<Self> {
        let mut groups = Vec::<Vec<&Declaration>>::new();
        for array in model.declarations().iter().filter(|it| !it.dimensions.is_empty()) {
            match groups.iter_mut().find(|group| have_the_same_rows(group[0], array)) {
                Some(group) => group.push(array),
                None => groups.push(vec![array]),
            }
        }
        let grid = |group: Vec<&Declaration>| match &group[0].dimensions[..] {
            [dimension] => Self::side_by_side(model, &group, dimension, quote),
            _ => Self::of_array(model, group[0], quote),
        };
        groups.into_iter().map(grid).collect()
    }

    /// A row for each key, and a column for each array.
    fn side_by_side(
        model: &Model,
        arrays: &[&Declaration],
        over: &Dimension,
        quote: Quoting,
    ) -> Self {
        let names = arrays.iter().map(|array| quote(&array.name, false));
        let corner = if over.title.is_empty() { String::new() } else { quote(&over.title, false) };
        let row = |(number, key)| Row {
            keys: vec![key],
            variables: arrays.iter().map(|array| array.variables.start + number).collect(),
        };
        Self {
            heading: [corner].into_iter().chain(names).collect(),
            spellings: arrays.iter().map(|array| Spelling::new(model, array, quote)).collect(),
            rows: spelling::keys(over, quote).into_iter().enumerate().map(row).collect(),
        }
    }

    /// A column for each key of the last dimension, and a row for each combination of the others.
    fn of_array(model: &Model, array: &Declaration, quote: Quoting) -> Self {
        let mut keys: Vec<_> =
            array.dimensions.iter().map(|it| spelling::keys(it, quote)).collect();
        let columns = keys.pop().unwrap_or_default();
        let width = columns.len();
        let row = |(number, first): (usize, usize)| Row {
            keys: combination(&keys, number),
            variables: (first..first + width).collect(),
        };
        let mut heading = vec![quote(&array.name, false)];
        heading.resize(keys.len(), String::new());
        heading.extend(columns);
        Self {
            heading,
            spellings: vec![Spelling::new(model, array, quote); width],
            rows: array.variables.clone().step_by(width.max(1)).enumerate().map(row).collect(),
        }
    }
}

/// Two counts, such as of jobs and of machines, may be equal by chance.
fn have_the_same_rows(first: &Declaration, second: &Declaration) -> bool {
    match (&first.dimensions[..], &second.dimensions[..]) {
        ([a], [b]) => a.keys == b.keys && (a.title == b.title || !a.is_counted),
        _ => false,
    }
}

/// One key of each dimension, where the last changes fastest as `number` goes up.
fn combination(dimensions: &[Vec<String>], mut number: usize) -> Vec<String> {
    let mut picked = Vec::new();
    for keys in dimensions.iter().rev() {
        picked.insert(0, keys[number % keys.len()].clone());
        number /= keys.len();
    }
    picked
}
