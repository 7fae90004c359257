//! `--report`: the outcome of solving a model, in JSON.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use backtrail_catalog::Verdict;
use backtrail_problems::model::{Data, Value};

use crate::runner::Destination;
use crate::watchdog;

/// How every report starts.
const OPENING: &str = r#"{"status": "#;

pub struct Report(Destination);

impl Report {
    /// Covers a run that is stopped while it reads the model. It does not know the model's tables
    /// yet, so the only file that it replaces is an earlier report.
    pub fn before_reading(file: &Path) -> Result<()> {
        ensure!(file.as_os_str() != "-", "--report needs a file, not standard output");
        let is_report = || {
            let mut opening = [0; OPENING.len()];
            let read = File::open(file).and_then(|mut file| file.read_exact(&mut opening));
            read.is_ok() && opening == OPENING.as_bytes()
        };
        if !file.exists() || (file.is_file() && is_report()) {
            Self::new(file, &[])?;
        }
        Ok(())
    }

    /// Checks that `file` can be written and is none of `others`. If the process has to be ended
    /// from outside the search, the report says that nothing is known.
    pub fn new(file: &Path, others: &[PathBuf]) -> Result<Self> {
        watchdog::on_forced_exit(|| {});
        let destination = Destination::new(Some(&file.to_owned()), others).context("--report")?;
        let spare = destination.clone();
        watchdog::on_forced_exit(move || _ = spare.write_text(&text("unknown", &[], &[])));
        Ok(Self(destination))
    }

    pub fn write(&self, verdict: &Verdict) -> Result<()> {
        watchdog::on_forced_exit(|| {});
        self.0.write_text(&text(verdict.status.name(), &verdict.objectives, &verdict.bounds))
    }
}

fn text(status: &str, objectives: &[Option<Value>], bounds: &[Option<Value>]) -> String {
    let (objective, bound) = (json(objectives), json(bounds));
    let seconds = watchdog::STARTED.elapsed().as_secs_f64();
    format!(
        "{OPENING}\"{status}\", \"objective\": {objective}, \"bound\": {bound}, \
         \"seconds\": {seconds:.3}}}\n"
    )
}

/// One value as it is, and several as a list, unless none is known.
fn json(values: &[Option<Value>]) -> String {
    let shown = |value: &Option<Value>| {
        value.clone().map_or("null".to_owned(), |value| Data::from(value).to_json())
    };
    match values {
        _ if values.iter().all(Option::is_none) => shown(&None),
        [only] => shown(only),
        _ => format!("[{}]", Vec::from_iter(values.iter().map(shown)).join(", ")),
    }
}
