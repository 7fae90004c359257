//! Where answers go. A file is left as it is until there is something to put in it.

use std::fs::{self, File, OpenOptions};
use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use backtrail::Output;
use same_file::Handle;

use super::Palette;
use crate::watchdog::{UntimedWriter, while_writing};

/// An answer up to this long is shown on standard error if it cannot be written.
const SHORT: usize = 2000;

#[derive(Clone)]
pub struct Destination {
    file: Option<PathBuf>,
    pub palette: Palette,
}

impl Destination {
    /// Checks, before any work is at stake, that `file` can be written and is none of `others`.
    pub fn new(file: Option<&PathBuf>, others: &[PathBuf]) -> Result<Self> {
        let destination = Self { file: file.cloned(), palette: Palette::default() };
        // Opening a pipe or a device only to try it would disturb it.
        let is_special = |file: &&PathBuf| {
            file.metadata().is_ok_and(|about| !about.is_file() && !about.is_dir())
        };
        let Some(file) = file.filter(|file| !is_special(file)) else { return Ok(destination) };

        let ends_in = |end| file.extension().is_some_and(|it| it.eq_ignore_ascii_case(end));
        ensure!(
            !["xlsx", "xlsm", "xlsb", "xls", "ods"].into_iter().any(ends_in),
            "cannot write the workbook {}; name a `.csv` file, which a spreadsheet opens",
            file.display()
        );
        let is_new = file.symlink_metadata().is_err();
        OpenOptions::new()
            .append(true)
            .create(true)
            .open(file)
            .with_context(|| destination.cannot_write())?;
        let handle = |path: &PathBuf| match path.as_os_str() == "-" {
            true => Handle::stdin().ok(),
            false => path.is_file().then(|| Handle::from_path(path).ok())?,
        };
        let clashes = others
            .iter()
            .any(|other| handle(other).is_some_and(|other| Some(other) == handle(file)));
        if is_new {
            fs::remove_file(file).with_context(|| destination.cannot_write())?;
        }
        ensure!(!clashes, "the output would overwrite {}; name another file", file.display());
        Ok(destination)
    }

    pub fn for_listing(&self) -> Output<'static> {
        if let Some(file) = &self.file {
            return Output::file(file);
        }
        let output = Output::stream(UntimedWriter(self.palette.stdout()));
        match Handle::stdout().and_then(|stdout| stdout.as_file().metadata()) {
            Ok(about) if about.is_file() => output.appending_to(about.len()),
            _ => output,
        }
    }

    pub fn open(&self) -> Result<Box<dyn Write + Send>> {
        let Some(file) = &self.file else {
            return Ok(Box::new(UntimedWriter(self.palette.stdout())));
        };
        Ok(Box::new(UntimedWriter(File::create(file).with_context(|| self.cannot_write())?)))
    }

    /// Writes an answer that may have taken weeks. If it is short, a failure's message has it.
    pub fn write(&self, write: impl Fn(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        let written = self.open().and_then(|out| {
            let mut out = BufWriter::new(out);
            let written = while_writing(|| write(&mut out).and_then(|()| out.flush()));
            written.with_context(|| self.cannot_write())
        });
        written.map_err(|error| {
            let mut short = io::Cursor::new([0; SHORT]);
            if write(&mut short).is_err() {
                return error;
            }
            let answer = String::from_utf8_lossy(&short.get_ref()[..short.position() as usize]);
            error.context(format!("could not deliver the answer {:?}", answer.trim_end()))
        })
    }

    pub fn write_text(&self, text: &str) -> Result<()> {
        self.write(|out| out.write_all(text.as_bytes()))
    }

    pub fn cannot_write(&self) -> String {
        let name =
            self.file.as_ref().map_or("the output".into(), |file| file.display().to_string());
        format!("cannot write {name}")
    }
}
