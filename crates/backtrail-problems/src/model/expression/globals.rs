//! What `no_overlap`, `cumulative`, `circuit` and a tuple `in` a table mean.
//!
//! Each stays false as more of its operands become known. So one function serves the evaluator, which
//! knows them all, and the search tree, which knows some.

use smallvec::SmallVec;

use super::datum::{Comparison, Datum, Fault};
use super::evaluate::{Evaluator, Halt};
use super::{Expression, Kind, Operator};

/// Times and demands are smaller than this, so that their sums never overflow.
pub const LARGEST_AMOUNT: f64 = 1e30;

/// The value of an operand, if it is known.
type Operand<'a> = &'a dyn Fn(&Expression) -> Result<Option<Datum>, Halt>;

/// The operands of `no_overlap` or `cumulative`. The first has no demands and no capacity, which
/// then are all 1.
#[derive(Clone, Copy)]
pub struct Tasks<'a> {
    pub starts: &'a [Expression],
    pub lengths: &'a [Expression],
    pub demands: Option<&'a [Expression]>,
    pub capacity: Option<&'a Expression>,
}

/// A task that runs from `start` until just before `end`.
struct Run {
    number: usize,
    start: Datum,
    end: Datum,
    demand: Datum,
}

impl Kind {
    pub fn tasks(&self) -> Option<Tasks<'_>> {
        match self {
            Self::NoOverlap { starts, lengths } => {
                Some(Tasks { starts, lengths, demands: None, capacity: None })
            }
            Self::Cumulative { starts, lengths, amounts } => {
                let (demands, capacity) = &**amounts;
                Some(Tasks { starts, lengths, demands: Some(demands), capacity: Some(capacity) })
            }
            _ => None,
        }
    }

    /// Whether it is one of the four constraints that this module defines.
    pub fn is_global(&self) -> bool {
        self.tasks().is_some() || matches!(self, Self::Circuit(_) | Self::InTable { .. })
    }
}

impl Evaluator<'_> {
    /// False only if no way to finish the assignment satisfies `constraint`.
    pub fn may_satisfy(self, constraint: &Expression) -> bool {
        let if_known = |operand: &Expression| match self.evaluate(operand) {
            Err(Halt::Unassigned(_)) => Ok(None),
            other => other.map(Some),
        };
        if constraint.kind.is_global() {
            return self.global(&constraint.kind, &if_known).unwrap_or(false);
        }
        if_known(constraint).is_ok_and(|value| value.is_none_or(|value| value.is_true()))
    }

    /// Whether the known operands allow it. All are evaluated, as the arguments of a call are.
    pub(super) fn global(self, kind: &Kind, operand: Operand<'_>) -> Result<bool, Halt> {
        match kind {
            Kind::Circuit(next) => circuit(next, operand),
            Kind::InTable { terms, rows } => {
                let values = terms.iter().map(operand).collect::<Result<SmallVec<[_; 4]>, _>>()?;
                let agrees = |(value, cell): (&Option<Datum>, _)| {
                    value.as_ref().is_none_or(|value| value.equals(cell))
                };
                let mut rows = rows.iter().filter(|row| row.len() == values.len());
                Ok(rows.any(|row| values.iter().zip(row).all(agrees)))
            }
            _ => self.schedule(kind.tasks().expect("a global constraint"), operand),
        }
    }

    fn schedule(self, tasks: Tasks<'_>, operand: Operand<'_>) -> Result<bool, Halt> {
        let amount = |expression: Option<&Expression>| {
            let Some(expression) = expression else { return Ok(Some(Datum::Int(1))) };
            match operand(expression)? {
                Some(value) if !value.to_float().is_some_and(|it| it.abs() < LARGEST_AMOUNT) => {
                    let why =
                        format!("a time or an amount must be a number under 1e30, not {value}");
                    Err(Halt::Fault(Fault::Refused(why), expression.span.clone()))
                }
                value => Ok(value),
            }
        };
        let is_negative = |value: &Datum| is_less(value, &Datum::Int(0));
        let (mut runs, mut has_negative) = (SmallVec::<[Run; 8]>::new(), false);
        for (number, (start, length)) in tasks.starts.iter().zip(tasks.lengths).enumerate() {
            let (start, length) = (amount(Some(start))?, amount(Some(length))?);
            let demand = amount(tasks.demands.map(|demands| &demands[number]))?;
            has_negative |= length.iter().chain(&demand).any(is_negative);
            if let (Some(start), Some(length), Some(demand)) = (start, length, demand) {
                runs.push(Run { number, end: add(start.clone(), length), start, demand });
            }
        }
        let capacity = amount(tasks.capacity)?.unwrap_or_else(|| {
            Datum::Float(tasks.capacity.map_or(1.0, |capacity| self.bounds(capacity).high))
        });
        Ok(!has_negative && !is_negative(&capacity) && fit(&mut runs, &capacity))
    }
}

/// An index, unless it is negative or huge.
pub(super) fn as_index(value: Datum, source: &Expression) -> Result<Option<usize>, Halt> {
    match value {
        Datum::Int(index) => Ok(index.try_into().ok()),
        Datum::Big(_) => Ok(None),
        other => {
            let why = format!("an index must be an integer, not {other}");
            Err(Halt::Fault(Fault::Refused(why), source.span.clone()))
        }
    }
}

fn circuit(next: &[Expression], operand: Operand<'_>) -> Result<bool, Halt> {
    let nodes = next.len();
    let mut arcs = SmallVec::<[Option<usize>; 16]>::with_capacity(nodes);
    let mut is_entered = SmallVec::<[bool; 16]>::from_elem(false, nodes);
    let mut holds = true;
    for successor in next {
        let to = operand(successor)?.map(|value| as_index(value, successor)).transpose()?;
        match to {
            Some(Some(to)) if to < nodes && !is_entered[to] => is_entered[to] = true,
            Some(_) => holds = false,
            None => {}
        }
        arcs.push(to.flatten());
    }
    if !holds || nodes == 0 {
        return Ok(holds);
    }
    // The arcs form paths and cycles. Either the paths have every node, or one cycle does.
    let from = |first: usize| std::iter::successors(Some(first), |&node| arcs[node]);
    let on_paths: usize = (0..nodes).filter(|&it| !is_entered[it]).map(|it| from(it).count()).sum();
    Ok(on_paths == nodes || (on_paths == 0 && from(0).take(nodes).skip(1).all(|node| node != 0)))
}

/// Whether the demands are within `capacity` whenever a task starts.
fn fit(runs: &mut [Run], capacity: &Datum) -> bool {
    runs.sort_by(|a, b| is_less(&b.start, &a.start).cmp(&is_less(&a.start, &b.start)));
    // Floats are added in the order of the tasks, since another might round otherwise.
    let mut running = SmallVec::<[&Run; 8]>::new();
    for together in runs.chunk_by(|a, b| a.start.equals(&b.start)) {
        running.extend(together);
        running.retain(|run| is_less(&together[0].start, &run.end));
        running.sort_by_key(|run| run.number);
        let load = running.iter().fold(Datum::Int(0), |load, run| add(load, run.demand.clone()));
        if is_less(capacity, &load) {
            return false;
        }
    }
    true
}

fn is_less(a: &Datum, b: &Datum) -> bool {
    Comparison::Less.holds(a, b).expect("both are numbers")
}

fn add(a: Datum, b: Datum) -> Datum {
    Operator::Add.apply(a, b).expect("both are modest numbers")
}
