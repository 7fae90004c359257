//! Asking the catalog about an entry, and putting its reply into JSON.

use std::cell::Cell;
use std::sync::Arc;
use std::task::Poll;
use std::time::Duration;

use backtrail::{Stop, Watch};
use backtrail_catalog::{Answer, Entry, Frame, Question, Report, Request, Settings};
use backtrail_problems::table::Note;
use backtrail_problems::{Error, Format};
use backtrail_view::{Page, Trace, fits, svg};
use serde::Deserialize;
use serde_json::{Value, json};
use web_time::Instant;

/// A listing shows so many solutions.
const MOST_LISTED: usize = 120;

/// The bytes for a count's tables. A tab on a phone is ended if it takes much more.
const MEMORY: usize = 256 << 20;

/// After a trace is cut, its search goes on until so many nodes have been counted. That is
/// enough for the plain search of 8 queens.
const MOST_MEASURED: u64 = 20_000_000;

/// Or until it has taken this long, since the visitor sees no tree before it ends.
const LONGEST_MEASURING: Duration = Duration::from_secs(3);

#[derive(Clone, Copy, Deserialize, PartialEq, Eq)]
#[serde(rename_all = "lowercase")]
pub enum Ask {
    Answer,
    Count,
    Trace,
}

pub struct Runner {
    pub ask: Ask,
    pub is_plain: bool,
    /// What the command would say on standard error.
    pub notes: Vec<String>,
    pub progress: Arc<dyn Fn(f64) + Send + Sync>,
}

impl Runner {
    pub fn warn(&mut self, notes: &[Note]) {
        self.notes.extend(notes.iter().map(|note| format!("warning: {}", crate::located(note))));
    }

    /// Replies about the entry's own question.
    pub fn run(self, entry: &impl Entry, title: &str) -> Result<Value, Error> {
        self.run_for(entry, entry.default_question(), title)
    }

    pub fn run_for(
        self,
        entry: &impl Entry,
        question: Question,
        title: &str,
    ) -> Result<Value, Error> {
        match self.ask {
            Ask::Answer => self.answer(entry, question),
            Ask::Count => self.count(entry),
            Ask::Trace => self.trace(entry, question, title),
        }
    }

    fn settings(&self) -> Settings {
        let progress = Arc::clone(&self.progress);
        let report = move |report: Report<'_>| match report {
            Report::Search(search, _) => search.fraction.into_iter().for_each(&*progress),
            Report::Share(share) => progress(share),
            _ => {}
        };
        let (memory, progress) = (Some(MEMORY), Some(Arc::new(report) as _));
        Settings { threads: 1, memory, progress, ..Settings::default() }
    }

    fn count(self, entry: &impl Entry) -> Result<Value, Error> {
        let request = Request::new(Question::Count, self.settings());
        let reply = backtrail_catalog::answer(entry, request)?;
        ensure_finished(reply.stop)?;
        let Answer::Count(count) = reply.answer else { unreachable!("a count was asked for") };
        Ok(json!({ "count": count.to_string(), "note": self.notes.join("\n") }))
    }

    fn answer<E: Entry>(mut self, entry: &E, question: Question) -> Result<Value, Error> {
        let mut solutions = self.solutions(entry, question)?;
        if solutions.len() > MOST_LISTED {
            solutions.truncate(MOST_LISTED);
            self.notes.push(format!("these are the first {MOST_LISTED}"));
        }
        if solutions.is_empty() {
            let why = entry.obstacle().map(|why| format!(": {why}"));
            self.notes.push(format!("no solution{}", why.unwrap_or_default()));
        }
        let text = write(entry, question, Format::Text, &solutions)?;
        let picture = match entry.writes_svg(question) {
            _ if solutions.is_empty() => None,
            Ok(true) => write(entry, question, Format::Svg, &solutions[..1]).ok(),
            Ok(false) => {
                let picture = entry.picture(solutions.swap_remove(0));
                picture.filter(|picture| fits(picture, 1)).map(|picture| svg(&[picture]))
            }
            Err(_) => None,
        };
        Ok(json!({ "text": text, "svg": picture, "note": self.notes.join("\n") }))
    }

    /// A listing has one more than can be shown, if there are so many.
    fn solutions<E: Entry>(
        &self,
        entry: &E,
        question: Question,
    ) -> Result<Vec<E::Solution>, Error> {
        let limit = (question == Question::All).then_some(MOST_LISTED as u64 + 1);
        let request = Request::new(question, Settings { limit, ..self.settings() });
        let reply = backtrail_catalog::answer(entry, request)?;
        ensure_finished(reply.stop)?;
        Ok(match reply.answer {
            Answer::One(solution) => Vec::from_iter(solution),
            Answer::Several(solutions) => solutions,
            Answer::Stream(mut stream) => {
                let mut solutions = Vec::new();
                loop {
                    match stream.poll() {
                        Poll::Ready(Some(solution)) => solutions.push(solution),
                        Poll::Ready(None) => break,
                        Poll::Pending => {}
                    }
                }
                ensure_finished(stream.finish(false, true).1)?;
                solutions
            }
            _ => unreachable!("solutions were asked for"),
        })
    }

    fn trace(self, entry: &impl Entry, question: Question, title: &str) -> Result<Value, Error> {
        let is_one = matches!(question, Question::First | Question::Any | Question::One);
        let limit = if is_one { 1 } else { u64::MAX };
        let trace = Trace::new(title).limit(limit).measure(MOST_MEASURED);
        let trace = if self.is_plain { trace.plain() } else { trace };
        // The watch is asked at each choice, so the clock is first read once the recording is full.
        let (started, choices) = (Instant::now(), Cell::new(0));
        let is_late = || {
            choices.set(choices.get() + 1);
            choices.get() % (2 * Trace::DEFAULT_NODES) == 0 && started.elapsed() > LONGEST_MEASURING
        };
        let Page { html, nodes, is_whole, is_plain, .. } =
            backtrail_catalog::page(entry, trace, question, &Watch::new(&is_late))?;
        let nodes = nodes.to_string();
        Ok(json!({ "page": html, "nodes": nodes, "isWhole": is_whole, "isPlain": is_plain }))
    }
}

fn write<E: Entry>(
    entry: &E,
    question: Question,
    format: Format,
    solutions: &[E::Solution],
) -> Result<String, Error> {
    let frame = match solutions {
        [answer] if question != Question::All => Frame::of_answer(entry, format, question, answer),
        _ => entry.frame(format),
    };
    let mut text = Vec::new();
    frame.write(entry, format, solutions, &mut text).map_err(|why| Error::new(why.to_string()))?;
    Ok(String::from_utf8_lossy(&text).into_owned())
}

fn ensure_finished(stop: Option<Stop>) -> Result<(), Error> {
    stop.map_or(Ok(()), |stop| Err(Error::new(stop.to_string())))
}
