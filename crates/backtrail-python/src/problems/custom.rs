//! A problem that is written in Python.

use std::cell::Cell;
use std::fmt;
use std::io::{self, Write};
use std::sync::{Mutex, MutexGuard, PoisonError};

use backtrail::{Count, ExactRank, Label, Objective, Picture, Problem, Search, Watch};
use backtrail_catalog::tree::{Name, Tree};
use backtrail_catalog::{Budget, Entry, Question};
use backtrail_problems::{Error, Format};
use backtrail_view::{Figure, Page, Trace};
use pyo3::exceptions::{PyException, PyTypeError};
use pyo3::prelude::*;
use pyo3::types::{PyFrozenSet, PyIterator, PyList, PySet};

use super::subtrees::Subtrees;
use crate::cost::{approximately, number, rank};
use crate::decode::Row;
use crate::search::Native;
use crate::unwinding::{OrUnwind, guarded};
use crate::view::Drawn;

/// The methods of a `backtrail._walk.Walk`, which are mostly the user's own.
#[derive(FromPyObject)]
pub struct Methods {
    choices: Py<PyAny>,
    /// What `choices` gives in place of an invalid one.
    invalid: Py<PyAny>,
    in_order: Py<PyAny>,
    make: Py<PyAny>,
    undo: Py<PyAny>,
    is_solution: Py<PyAny>,
    solution: Py<PyAny>,
    cost: Option<Py<PyAny>>,
    bound: Option<Py<PyAny>>,
    cuts_off: Option<Py<PyAny>>,
    #[pyo3(from_py_with = rank)]
    better_than: Option<ExactRank>,
    strategy: Option<String>,
    /// It is there if `any` is to use restarts.
    restart_seed: Option<u64>,
    /// Is called at each improvement, with the problem in that state.
    announce: Option<Py<PyAny>>,
    /// It is there only if `choices` gives the invalid choices too, for a trace or for `cuts_off`.
    is_valid: Option<Py<PyAny>>,
    label: Py<PyAny>,
    picture: Py<PyAny>,
    /// Gives the number of the state's key, if it has one.
    key: Option<Py<PyAny>>,
    subtrees: Option<Subtrees>,
    trail: Py<Trail>,
    /// Gives another walk, for a clone.
    fork: Py<PyAny>,
}

/// The choices that are made, so that Python can put the problem back as it was.
#[derive(Default)]
#[pyclass(frozen, module = "backtrail._native")]
pub struct Trail(Mutex<Vec<Py<PyAny>>>);

#[pymethods]
impl Trail {
    #[new]
    fn new() -> Self {
        Self::default()
    }

    fn choices(&self) -> Vec<Py<PyAny>> {
        self.made().clone()
    }
}

impl Trail {
    fn made(&self) -> MutexGuard<'_, Vec<Py<PyAny>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[pyfunction]
pub fn custom(walk: Methods) -> Native {
    Native::new(walk).calling_python(true)
}

/// How the problem breaks its contract, if that shows within about so many nodes.
#[pyfunction]
pub fn check(
    py: Python<'_>,
    walk: Methods,
    nodes: u64,
    has_costs: bool,
) -> PyResult<Option<String>> {
    let checked = guarded(py, true, || backtrail::check_nodes(walk, nodes, has_costs))?;
    Ok(checked.err().map(|violation| violation.to_string()))
}

/// Its solutions are Python's objects, so it has no formats.
impl Entry for Methods {
    type Solution = Object;

    const FORMATS: &[(Format, &str)] = &[];

    fn default_question(&self) -> Question {
        Question::All
    }

    fn tree(&self, question: Question, _: &Budget<'_>) -> Result<Tree<Object>, Error> {
        let (problem, name) = (self.clone(), Name::new("python", 1, String::new));
        Ok(match question {
            Question::Any if self.restart_seed.is_some() => {
                Tree::for_restarts(problem, name, self.restart_seed.unwrap_or_default())
            }
            Question::Best | Question::FirstBest => {
                let (better_than, announce) = (self.better_than.clone(), problem.announcer());
                let name = name.with_bounds(None, approximately);
                let strategy = self.strategy.as_deref().and_then(|name| name.parse().ok());
                Tree::for_strategies(problem, name, strategy, |search| {
                    let search = better_than.into_iter().fold(search, Search::better_than);
                    announce.into_iter().fold(search, Search::on_improvement)
                })
            }
            _ => Tree::for_listing(problem, name, |_| |_: &Self, _: &mut Vec<u8>| {}),
        })
    }

    fn page(&self, trace: &Trace, question: Question, watch: &Watch<'_>) -> Result<Page, Error> {
        Ok(match question {
            Question::Best => trace.page_of_ranked(&mut self.clone(), written, watch),
            _ => trace.page(&mut self.clone(), watch),
        })
    }

    fn write(&self, _: Format, _: &Object, _: &mut dyn Write) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }
}

impl Methods {
    fn announcer(&self) -> Option<impl FnMut(&Self) + Send + use<>> {
        let announce = Python::attach(|_| self.announce.clone())?;
        Some(move |_: &Self| Python::attach(|py| announce.call0(py).map(drop)).or_unwind())
    }
}

impl Clone for Methods {
    fn clone(&self) -> Self {
        Python::attach(|py| self.fork.call0(py)?.extract(py)).or_unwind()
    }
}

thread_local! {
    /// The address of the last choice undone. `make` may have written in it, to help `undo`.
    static UNDONE: Cell<usize> = const { Cell::new(0) };
}

/// Any value, shown as Python does it.
#[derive(Clone)]
pub struct Object(pub Py<PyAny>);

impl PartialEq for Object {
    fn eq(&self, other: &Self) -> bool {
        let was_made = [self, other].iter().any(|each| each.0.as_ptr().addr() == UNDONE.get());
        let is_same = |py: Python<'_>| {
            // An array's `==` has no truth value.
            match self.0.bind(py).eq(&other.0) {
                Ok(true) => return Ok(true),
                Err(error) if !error.is_instance_of::<PyException>(py) => return Err(error),
                _ => {}
            }
            let module = py.import("backtrail._walk")?;
            module.call_method1("is_same_choice", (&self.0, &other.0, was_made))?.is_truthy()
        };
        self.0.is(&other.0) || Python::attach(is_same).or_unwind()
    }
}

impl fmt::Debug for Object {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Python::attach(|py| self.0.bind(py).fmt(f))
    }
}

impl From<Object> for Row {
    fn from(object: Object) -> Self {
        Self::Object(object.0)
    }
}

/// It is advanced only at its own node, so it may read the state as it goes, as in a `for` loop.
pub struct Choices(Py<PyIterator>);

impl Iterator for Choices {
    type Item = Object;

    #[inline]
    fn next(&mut self) -> Option<Object> {
        Python::attach(|py| Some(Object(self.0.bind(py).clone().next()?.or_unwind().unbind())))
    }
}

impl Problem for Methods {
    type Choice = Object;
    type Choices = Choices;
    type Solution = Object;

    #[inline]
    fn choices(&self) -> Choices {
        Python::attach(|py| {
            let mut choices = self.choices.bind(py).call0()?;
            // `make` may change these, and a set's order differs between processes.
            if let Ok(list) = choices.cast_exact::<PyList>() {
                choices = list.to_tuple().into_any();
            } else if choices.is_exact_instance_of::<PySet>()
                || choices.is_exact_instance_of::<PyFrozenSet>()
            {
                choices = self.in_order.bind(py).call1((choices,))?;
            }
            Ok(Choices(choices.try_iter()?.unbind()))
        })
        .or_unwind()
    }

    #[inline]
    fn is_valid(&self, choice: Object) -> bool {
        let Some(is_valid) = &self.is_valid else { return !choice.0.is(&self.invalid) };
        Python::attach(|py| is_valid.bind(py).call1((choice.0,))?.is_truthy()).or_unwind()
    }

    #[inline]
    fn make(&mut self, choice: Object) {
        Python::attach(|py| self.make.bind(py).call1((&choice.0,)).map(drop)).or_unwind();
        self.trail.get().made().push(choice.0);
    }

    #[inline]
    fn undo(&mut self, choice: Object) {
        UNDONE.set(choice.0.as_ptr().addr());
        let _made = self.trail.get().made().pop();
        Python::attach(|py| self.undo.bind(py).call1((choice.0,)).map(drop)).or_unwind();
    }

    #[inline]
    fn is_solution(&self) -> bool {
        Python::attach(|py| self.is_solution.bind(py).call0()?.is_truthy()).or_unwind()
    }

    #[inline]
    fn key(&self) -> Option<impl AsRef<[u64]>> {
        let key = self.key.as_ref()?;
        let number: Option<u64> = Python::attach(|py| key.bind(py).call0()?.extract()).or_unwind();
        Some([number?])
    }

    #[inline]
    fn count_subtree(&mut self, watch: &Watch<'_>) -> Option<Count> {
        // The kernel would walk what a key spares.
        let subtrees = self.subtrees.as_mut().filter(|_| self.key.is_none())?;
        let depth = self.trail.get().made().len();
        subtrees.offer(depth, watch, |kernel| kernel.call_method0("count")).map(Count::from)
    }

    #[inline]
    fn is_dead_end(
        &mut self,
        to_beat: impl FnOnce() -> Option<ExactRank>,
        watch: &Watch<'_>,
    ) -> bool {
        let Some(subtrees) = &mut self.subtrees else { return false };
        let depth = self.trail.get().made().len();
        let found = subtrees.offer(depth, watch, |kernel| {
            let best = to_beat().map(|best| number(kernel.py(), best)).transpose()?;
            kernel.call_method1("rule_out", (best,))
        });
        found.is_some()
    }

    fn take_kernel_nodes(&mut self) -> u64 {
        self.subtrees.as_mut().map_or(0, Subtrees::take_nodes)
    }

    fn label(&self, choice: Object) -> Option<Label> {
        let (text, cell, reason, culprit): (String, _, _, _) =
            Python::attach(|py| self.label.call1(py, (choice.0,))?.extract(py)).or_unwind();
        let mut label = Label::from(text);
        (label.cell, label.reason, label.culprit) = (cell, reason, culprit);
        Some(label)
    }

    fn picture(&self) -> Option<Picture> {
        let drawn: Option<Py<Drawn>> =
            Python::attach(|py| Ok(self.picture.call0(py)?.extract(py)?)).or_unwind();
        Some(drawn?.get().0.clone())
    }

    fn solution(&self) -> Object {
        Object(Python::attach(|py| self.solution.call0(py)).or_unwind())
    }
}

impl Objective for Methods {
    type Cost = ExactRank;

    fn cost(&self) -> ExactRank {
        asked(&self.cost).ok_or_else(|| PyTypeError::new_err("cost() returned None")).or_unwind()
    }

    fn bound(&self) -> Option<ExactRank> {
        asked(&self.bound)
    }

    #[inline]
    fn cuts_off(&self, choice: Object, best: ExactRank) -> bool {
        let Some(cuts_off) = &self.cuts_off else { return false };
        Python::attach(|py| cuts_off.bind(py).call1((choice.0, number(py, best)?))?.is_truthy())
            .or_unwind()
    }
}

/// A cost or a bound as Python writes it, since a rank forgets the kind of its number.
fn written(methods: &Methods, figure: Figure) -> String {
    let method = if figure == Figure::Cost { &methods.cost } else { &methods.bound };
    let Some(method) = method else { return String::new() };
    Python::attach(|py| Ok(method.bind(py).call0()?.str()?.to_string())).or_unwind()
}

/// The rank of the number that a method returns, if there is such a method and it returns one.
fn asked(method: &Option<Py<PyAny>>) -> Option<ExactRank> {
    let method = method.as_ref()?;
    Python::attach(|py| rank(&method.bind(py).call0()?)).or_unwind()
}
