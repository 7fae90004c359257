//! An entry of the catalog, as the object that Python holds.

use std::sync::Arc;

use backtrail::Watch;
use backtrail_catalog::tree::Job;
use backtrail_catalog::{Answer, Entry, Question, Reply, Request, Settings, answer, remote_worker};
use backtrail_problems::Error;
use backtrail_view::{Page, Trace};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;

use crate::cluster::Worker;
use crate::decode::{Decoder, Row, integer};
use crate::errors::{explained, refused, stopped};
use crate::problems::model::data::object;
use crate::settings::Keywords;
use crate::stream::Stream;
use crate::unwinding::{guarded, is_interrupted};

#[pyclass(frozen, module = "backtrail._native")]
pub struct Native {
    entry: Arc<dyn AnyEntry>,
    /// Its nodes run Python code, and so need the GIL and have no use for threads.
    pub calls_python: bool,
}

#[pymethods]
impl Native {
    /// A count, a solution or `None`, or a stream of solutions.
    fn run(
        &self,
        py: Python<'_>,
        aim: &str,
        settings: Keywords,
        decoder: Py<Decoder>,
    ) -> PyResult<Py<PyAny>> {
        let question = match settings.sample {
            Some((size, seed)) => Question::Sample { size, seed },
            None => question(aim)?,
        };
        self.ask(py, question, settings, decoder)
    }

    /// What does a cluster's jobs, for a run with this aim and limit.
    fn worker(&self, aim: &str, limit: Option<u64>, memory: usize) -> PyResult<Worker> {
        let settings = Settings { limit, memory: Some(memory), ..Settings::default() };
        let job = self.entry.remote_worker(question(aim)?, &settings).map_err(explained)?;
        Ok(Worker { work: job.into(), calls_python: self.calls_python })
    }

    fn trace(
        &self,
        py: Python<'_>,
        title: &str,
        nodes: u64,
        limit: Option<u64>,
        aim: &str,
    ) -> PyResult<String> {
        let trace = limit.into_iter().fold(Trace::new(title).nodes(nodes), Trace::limit);
        let question = question(aim)?;
        let page = || self.entry.page(&trace, question, &Watch::new(&is_interrupted));
        guarded(py, self.calls_python, page)?.map(|page| page.html).map_err(explained)
    }

    /// Raises if the entry has a reason why it cannot be drawn.
    fn check_drawable(&self) -> PyResult<()> {
        self.entry.writes_svg(Question::First).map(drop).map_err(explained)
    }

    /// The aim that gives the solution which the command would show first.
    fn aim_for_one(&self) -> &'static str {
        match self.entry.default_question() {
            Question::One => "one",
            Question::Best => "best",
            _ => "first",
        }
    }

    fn obstacle(&self, py: Python<'_>) -> PyResult<Option<String>> {
        guarded(py, self.calls_python, || self.entry.obstacle())
    }
}

impl Native {
    pub fn new<E: Entry<Solution: Into<Row>> + 'static>(entry: E) -> Self {
        Self { entry: Arc::new(entry), calls_python: false }
    }

    pub fn calling_python(self, calls_python: bool) -> Self {
        Self { calls_python, ..self }
    }

    /// The entry, if it is of this type.
    pub fn entry<E: 'static>(&self) -> Option<&E> {
        (&*self.entry as &dyn std::any::Any).downcast_ref()
    }

    pub fn ask(
        &self,
        py: Python<'_>,
        question: Question,
        keywords: Keywords,
        decoder: Py<Decoder>,
    ) -> PyResult<Py<PyAny>> {
        let (entry, wants_pictures) = (Arc::clone(&self.entry), decoder.get().wants_pictures());
        let request = Request::new(question, keywords.settings(self.calls_python));
        let reply = guarded(py, self.calls_python, || entry.answer(request, wants_pictures))?;
        let Reply { answer, stop, bounds, .. } = reply.map_err(explained)?;
        let decode = |row| decoder.get().decode(py, row);
        let value = match answer {
            Answer::Count(count) => integer(py, &count)?,
            Answer::CountByLength(counts) => {
                let by_length = pyo3::types::PyDict::new(py);
                for (length, count) in &counts {
                    by_length.set_item(length, integer(py, count)?)?;
                }
                by_length.into_py_any(py)?
            }
            Answer::Written(solutions) => solutions.into_py_any(py)?,
            Answer::One(row) => row.map_or(Ok(py.None()), decode)?,
            Answer::Several(rows) if question == Question::All => {
                Stream::of_rows(rows, decoder).into_py_any(py)?
            }
            Answer::Several(rows) => {
                rows.into_iter().map(decode).collect::<PyResult<Vec<_>>>()?.into_py_any(py)?
            }
            Answer::Stream(rows) => {
                Stream::new(rows, decoder, self.calls_python).into_py_any(py)?
            }
            Answer::Estimate(_) | Answer::Table(..) => unreachable!("none was asked for"),
        };
        let Some(stop) = stop else { return Ok(value) };
        let error = stopped(stop, value);
        if let Some(bound) = bounds.bound {
            error.value(py).setattr("bound", object(py, Some(&bound))?)?;
        }
        Err(error)
    }
}

/// An entry whose solutions have become rows, so that one class can hold any.
trait AnyEntry: std::any::Any + Send + Sync {
    fn answer(
        self: Arc<Self>,
        request: Request<'_>,
        as_pictures: bool,
    ) -> Result<Reply<Row>, Error>;
    fn remote_worker(&self, question: Question, settings: &Settings) -> Result<Job, Error>;
    fn page(&self, trace: &Trace, question: Question, watch: &Watch<'_>) -> Result<Page, Error>;
    fn obstacle(&self) -> Option<String>;
    fn default_question(&self) -> Question;
    fn writes_svg(&self, question: Question) -> Result<bool, Error>;
}

impl<E: Entry<Solution: Into<Row>> + 'static> AnyEntry for E {
    fn answer(
        self: Arc<Self>,
        request: Request<'_>,
        as_pictures: bool,
    ) -> Result<Reply<Row>, Error> {
        Ok(answer(&*self, request)?.map(move |solution| match as_pictures {
            true => Row::Picture(self.picture(solution).map(Box::new)),
            false => solution.into(),
        }))
    }

    fn remote_worker(&self, question: Question, settings: &Settings) -> Result<Job, Error> {
        remote_worker(self, question, settings)
    }

    fn page(&self, trace: &Trace, question: Question, watch: &Watch<'_>) -> Result<Page, Error> {
        backtrail_catalog::page(self, trace.clone(), question, watch)
    }

    fn obstacle(&self) -> Option<String> {
        Entry::obstacle(self)
    }

    fn default_question(&self) -> Question {
        Entry::default_question(self)
    }

    fn writes_svg(&self, question: Question) -> Result<bool, Error> {
        Entry::writes_svg(self, question)
    }
}

pub fn question(aim: &str) -> PyResult<Question> {
    match aim {
        "count" => Ok(Question::Count),
        "count by length" => Ok(Question::CountByLength),
        "first" => Ok(Question::First),
        "any" => Ok(Question::Any),
        "best" => Ok(Question::Best),
        "one" => Ok(Question::One),
        "first best" => Ok(Question::FirstBest),
        // Workers only count for a sample.
        "sample" => Ok(Question::Sample { size: 0, seed: 0 }),
        "list" => Ok(Question::All),
        _ => Err(refused(format_args!("unknown aim {aim:?}"))),
    }
}
