//! Where a listing goes, and how it is picked up again after a stop.

use std::fs::{File, OpenOptions, TryLockError};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::Error;
use crate::checkpoint::{Saved, if_supported, resolve};

/// So much of the end of a file is compared, to see that it is the one a checkpoint wrote.
const TAIL_BYTES: u64 = 4096;

/// Where [`Search::write`](crate::Search::write) puts solutions, and what goes around them.
pub struct Output<'a> {
    target: Target<'a>,
    open: Vec<u8>,
    pub(crate) separator: Vec<u8>,
    close: Vec<u8>,
    /// The length of the file that a stream adds to, if it is known to be one.
    appends_to: Option<u64>,
}

enum Target<'a> {
    Path(PathBuf),
    Stream(Box<dyn Write + Send + 'a>),
}

impl<'a> Output<'a> {
    /// A file, which is replaced. With a checkpoint, a listing that is killed and resumed ends up
    /// byte for byte as if it had never stopped.
    pub fn file(path: impl Into<PathBuf>) -> Self {
        Self::to(Target::Path(path.into()))
    }

    /// Any writer; it needs no buffer. With a checkpoint, a listing that stops and resumes repeats
    /// nothing, and one that is killed repeats what it wrote after its last save.
    pub fn stream(writer: impl Write + Send + 'a) -> Self {
        Self::to(Target::Stream(Box::new(writer)))
    }

    fn to(target: Target<'a>) -> Self {
        let (open, separator, close) = Default::default();
        Self { target, open, separator, close, appends_to: None }
    }

    /// Says that a stream adds to a file that has so many `bytes`, as redirected standard output
    /// does. A resumed listing then fails if the file has lost what earlier runs wrote.
    #[must_use]
    pub fn appending_to(mut self, bytes: u64) -> Self {
        self.appends_to = Some(bytes);
        self
    }

    /// Text to put between two solutions.
    #[must_use]
    pub fn separator(mut self, separator: impl Into<Vec<u8>>) -> Self {
        self.separator = separator.into();
        self
    }

    /// Text to put before and after the listing, even one that stops early. With no `close`, `open`
    /// is a heading, which a resumed listing does not repeat.
    #[must_use]
    pub fn enclosed(mut self, open: impl Into<Vec<u8>>, close: impl Into<Vec<u8>>) -> Self {
        (self.open, self.close) = (open.into(), close.into());
        self
    }
}

/// The part of an output file that a checkpoint vouches for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Written {
    bytes: u64,
    tail_crc32: u32,
}

impl Written {
    /// Describes the first `bytes` of a file, and leaves it positioned after them.
    fn of(mut file: &File, bytes: u64) -> io::Result<Self> {
        let from = file.seek(SeekFrom::Start(bytes.saturating_sub(TAIL_BYTES)))?;
        let mut tail = vec![0; (bytes - from) as usize];
        file.read_exact(&mut tail)?;
        Ok(Self { bytes, tail_crc32: crc32fast::hash(&tail) })
    }
}

enum Destination<'a> {
    /// A regular file that a checkpoint keeps track of.
    Tracked(File),
    Stream(Box<dyn Write + Send + 'a>),
}

/// An output that is open.
pub(crate) struct Sink<'a> {
    destination: Destination<'a>,
    name: String,
    /// Batches have a separator before every solution, and the very first must go.
    skip: usize,
    close: Vec<u8>,
}

impl<'a> Sink<'a> {
    pub fn open(
        output: Output<'a>,
        checkpoint: Option<&Path>,
        saved: Option<&Saved>,
    ) -> Result<Self, Error> {
        let Output { target, open, separator, close, appends_to } = output;
        let name = match &target {
            Target::Path(path) => path.display().to_string(),
            Target::Stream(_) => "the output".to_owned(),
        };
        let destination = Destination::open(target, checkpoint, saved, close.len(), &name)?;
        if let (Some(bytes), Some(saved), Some(checkpoint)) = (appends_to, saved, checkpoint)
            // Each solution took a byte at least.
            && saved.totals.found > bytes.into()
        {
            return Err(Error::new(format_args!(
                "the output file lacks the {} solutions that earlier runs printed, and a resumed \
                 listing prints only the rest; for the whole listing, delete {} and run again with \
                 `-o FILE` or `>> FILE`, since `>` empties the file",
                saved.totals.found,
                checkpoint.display()
            )));
        }
        // A stream with closing text starts afresh on each run, so that each run's is well formed.
        let is_begun = close.is_empty() && appends_to != Some(0);
        let carries_on = saved.filter(|saved| saved.written.is_some() || is_begun);
        let has_solutions = carries_on.is_some_and(|saved| saved.totals.found != 0);
        let mut sink = Self { destination, name, skip: 0, close };
        if carries_on.is_none() {
            sink.write(&open)?;
        }
        sink.skip = if has_solutions { 0 } else { separator.len() };
        Ok(sink)
    }

    pub fn write(&mut self, batch: &[u8]) -> Result<(), Error> {
        let bytes = &batch[std::mem::take(&mut self.skip)..];
        let written = match &mut self.destination {
            Destination::Tracked(file) => file.write_all(bytes),
            Destination::Stream(stream) => stream.write_all(bytes).and_then(|()| stream.flush()),
        };
        written.map_err(|cause| cannot_write(&self.name, &cause))
    }

    /// Makes what was written durable, before a checkpoint claims it.
    pub fn sync(&mut self) -> Result<Option<Written>, Error> {
        let Destination::Tracked(file) = &mut self.destination else { return Ok(None) };
        let written = if_supported(file.sync_data()).and_then(|()| file.stream_position());
        let written = written.and_then(|bytes| Written::of(file, bytes));
        written.map(Some).map_err(|cause| cannot_write(&self.name, &cause))
    }

    pub fn close(mut self) -> Result<(), Error> {
        self.skip = 0;
        let close = std::mem::take(&mut self.close);
        self.write(&close)?;
        self.sync().map(drop)
    }
}

impl<'a> Destination<'a> {
    fn open(
        target: Target<'a>,
        checkpoint: Option<&Path>,
        saved: Option<&Saved>,
        closing_bytes: usize,
        name: &str,
    ) -> Result<Self, Error> {
        let is_regular = |path: &Path| path.metadata().map_or(true, |about| about.is_file());
        let is_tracked =
            matches!(&target, Target::Path(path) if checkpoint.is_some() && is_regular(path));
        let written = saved.and_then(|saved| saved.written);
        if saved.is_some() && written.is_some() != is_tracked {
            let (was, now) =
                if is_tracked { ("a stream", "a file") } else { ("a file", "a stream") };
            return Err(Error::new(format_args!(
                "the checkpoint is of a listing that went to {was}, and cannot go on to {now}; \
                 use the same output as before"
            )));
        }
        let path = match target {
            Target::Stream(stream) => return Ok(Self::Stream(stream)),
            Target::Path(path) => path,
        };
        if is_tracked && resolve(&path).ok().as_deref() == checkpoint {
            return Err(Error::new(format_args!("{name} cannot be both output and checkpoint")));
        }
        if !is_tracked {
            let file = File::create(path).map_err(|cause| cannot_write(name, &cause))?;
            return Ok(Self::Stream(Box::new(file)));
        }
        let is_finished = saved.is_some_and(|saved| saved.tasks.is_empty());
        let most_extra_bytes = if is_finished { closing_bytes as u64 } else { u64::MAX };
        take_over(&path, written, most_extra_bytes, name).map(Self::Tracked)
    }
}

/// Takes a file for this search alone, and cuts off whatever follows the part that was `written`.
fn take_over(
    path: &Path,
    written: Option<Written>,
    most_extra_bytes: u64,
    name: &str,
) -> Result<File, Error> {
    const ADVICE: &str = "restore it, or delete the checkpoint to start again";
    let kept = written.map_or(0, |written| written.bytes);
    let file = OpenOptions::new().read(true).write(true).create(kept == 0).open(path);
    let file = file.map_err(|cause| match cause.kind() {
        io::ErrorKind::NotFound if kept > 0 => {
            Error::new(format_args!("{name} is missing, and the checkpoint wrote to it; {ADVICE}"))
        }
        _ => cannot_write(name, &cause),
    })?;
    // The lock guards against a slip, so a file system without locks is no reason to refuse.
    if let Err(TryLockError::WouldBlock) = file.try_lock() {
        return Err(Error::new(format_args!("{name} is the output of another running search")));
    }
    let size = file.metadata().map_err(|cause| cannot_write(name, &cause))?.len();
    let has_changed = |written| Written::of(&file, kept).ok() != Some(written);
    if written.is_some_and(has_changed) || size.saturating_sub(kept) > most_extra_bytes {
        return Err(Error::new(format_args!(
            "{name} is not the file that the checkpoint wrote, with {kept} bytes of the listing; \
             {ADVICE}"
        )));
    }
    file.set_len(kept).map_err(|cause| cannot_write(name, &cause))?;
    Ok(file)
}

fn cannot_write(name: &str, cause: &io::Error) -> Error {
    Error::io(format_args!("cannot write {name}"), cause)
}
