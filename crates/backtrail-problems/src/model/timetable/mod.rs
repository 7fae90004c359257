//! A solution's schedule as a Gantt chart: a lane for each resource, and a bar for each task.

mod stack;
mod svg;

use foldhash::HashMap;

use self::stack::{Piece, stacked};
use super::{Data, Error, Instance, Model, Solution, Task};

/// A browser cannot show many more.
const MOST_TASKS: usize = 20_000;

struct Lane {
    name: String,
    /// Only a `cumulative` has one.
    capacity: Option<f64>,
    bars: Vec<Bar>,
}

struct Bar {
    task: Task,
    /// What is written on it.
    label: String,
    /// Bars of one group, such as the steps of a job, have one colour.
    group: usize,
    pieces: Vec<Piece>,
}

impl Model {
    /// Refuses a model whose solutions have no [timetable](Solution::timetable).
    pub fn check_timetable(&self) -> Result<(), Error> {
        match self.resources().iter().map(|resource| resource.len()).reduce(|a, b| a + b) {
            None => Err(Error::new(
                "a timetable needs a constraint that is a `no_overlap` or a `cumulative`, and this \
                 model has neither",
            )),
            Some(tasks) if tasks > MOST_TASKS => Err(Error::new(format!(
                "a timetable has at most {MOST_TASKS} tasks, and this model has {tasks}"
            ))),
            Some(_) => Ok(()),
        }
    }

    /// The keys of a cell of an array, or else the variable's name.
    pub(super) fn keys_of(&self, variable: usize) -> Vec<String> {
        let declarations = self.declarations();
        let array = &declarations[declarations.partition_point(|it| it.variables.end <= variable)];
        let (mut keys, mut rest) = (Vec::new(), variable - array.variables.start);
        for dimension in array.dimensions.iter().rev() {
            keys.insert(0, dimension.keys[rest % dimension.keys.len()].clone());
            rest /= dimension.keys.len();
        }
        match &keys[..] {
            [] => vec![array.name.clone()],
            [Data::Tuple(parts)] if !parts.is_empty() => parts.iter().map(short).collect(),
            _ => keys.iter().map(short).collect(),
        }
    }
}

impl Solution {
    /// An SVG file that shows when each task of each `no_overlap` and `cumulative` runs.
    pub fn timetable(&self) -> Result<String, Error> {
        self.model.check_timetable()?;
        let (mut lanes, mut groups) = (Vec::new(), HashMap::default());
        for resource in self.model.resources() {
            let schedule = resource.schedule(self);
            let pieces = stacked(&schedule.tasks, schedule.capacity);
            let mut bars = Vec::new();
            for (task, pieces) in schedule.tasks.into_iter().zip(pieces) {
                let keys = match task.variable {
                    Some(variable) => self.model.keys_of(variable),
                    None => vec![task.label.clone()],
                };
                let unused = groups.len();
                let group = *groups.entry(keys[0].clone()).or_insert(unused);
                bars.push(Bar { task, label: keys.join(", "), group, pieces });
            }
            let name = lane_name(&self.model.instance(resource.origin));
            let capacity = resource.is_cumulative.then_some(schedule.capacity);
            lanes.push(Lane { name, capacity, bars });
        }
        Ok(svg::draw(&lanes))
    }
}

/// Such as `machine 3`. The text of a constraint with no name gives way to its loop's values.
fn lane_name(Instance { name, loop_values, .. }: &Instance) -> String {
    if name.contains('(') && !loop_values.is_empty() {
        let values = loop_values.iter().map(|(name, value)| format!("{name} = {}", short(value)));
        return values.collect::<Vec<_>>().join(", ");
    }
    let values = loop_values.iter().map(|(_, value)| short(value));
    [name.clone()].into_iter().chain(values).collect::<Vec<_>>().join(" ")
}

/// A row of a table goes by its first cell.
fn short(data: &Data) -> String {
    match data {
        Data::Dict(cells) if !cells.is_empty() => cells[0].1.label(),
        _ => data.label(),
    }
}
