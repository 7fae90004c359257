//! Where the files of levels go.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use backtrail::Error;

/// A checkpoint's folder may hold the user's files too, and all that have such a name get removed.
const PREFIX: &str = "backtrail-level-";

/// A browser has none, and there even asking for the temporary folder panics.
const HAS_FILES: bool = cfg!(not(target_family = "wasm"));

#[derive(Debug)]
pub(crate) enum Disk {
    /// Files with no name, which go when the process does.
    Temporary,
    /// The folder of a checkpoint's levels.
    Saved(PathBuf),
}

impl Disk {
    fn folder(&self) -> PathBuf {
        // `/tmp` is often memory, and `/var/tmp` is meant for large files.
        let large = Path::new("/var/tmp");
        match self {
            Self::Saved(folder) => folder.clone(),
            _ if cfg!(unix) && std::env::var_os("TMPDIR").is_none() && large.is_dir() => {
                large.to_owned()
            }
            Self::Temporary => std::env::temp_dir(),
        }
    }

    fn name(&self, vertex: u32) -> PathBuf {
        self.folder().join(format!("{PREFIX}{vertex}"))
    }

    /// Fails if no file can be made.
    pub(super) fn check_folder(&self) -> io::Result<()> {
        fs::create_dir_all(self.folder())?;
        tempfile::tempfile_in(self.folder()).map(drop)
    }

    /// An empty file, and its name if it has one.
    pub(super) fn create(&self, vertex: u32) -> io::Result<(File, Option<PathBuf>)> {
        if !HAS_FILES {
            return Err(io::ErrorKind::Unsupported.into());
        }
        let Self::Saved(folder) = self else {
            return Ok((tempfile::tempfile_in(self.folder())?, None));
        };
        fs::create_dir_all(folder)?;
        let name = self.name(vertex);
        let file =
            File::options().read(true).write(true).create(true).truncate(true).open(&name)?;
        // As for the checkpoint itself, many file systems cannot sync a folder.
        let _ = File::open(folder).and_then(|folder| folder.sync_all());
        Ok((file, Some(name)))
    }

    pub(super) fn open(&self, vertex: u32) -> io::Result<File> {
        File::options().read(true).write(true).open(self.name(vertex))
    }

    /// Fails if a file of so many `bytes` has taken more than it leaves free. A count that is out of
    /// reach thus never fills a disk.
    pub(super) fn check_space(&self, file: &File, bytes: u64) -> io::Result<()> {
        if free_bytes(file).is_some_and(|free| free < bytes) {
            let reason = format!("a level of {} MB would leave too little free space", bytes >> 20);
            return Err(io::Error::new(io::ErrorKind::StorageFull, reason));
        }
        Ok(())
    }

    /// Removes a checkpoint's levels but for these, and their folder if that leaves it empty.
    pub(super) fn remove_all_but(&self, vertices: &[u32]) {
        let Self::Saved(folder) = self else { return };
        for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
            let name = entry.file_name();
            let vertex = name.to_str().and_then(|name| name.strip_prefix(PREFIX)?.parse().ok());
            if vertex.is_some_and(|vertex| !vertices.contains(&vertex)) {
                let _ = fs::remove_file(entry.path());
            }
        }
        let _ = fs::remove_dir(folder);
    }

    pub(super) fn error(&self, cause: &io::Error) -> Error {
        use io::ErrorKind::{AlreadyExists, InvalidData, NotFound};
        if !HAS_FILES {
            return Error::new(
                "this count outgrows a browser's memory; the command can use a disk",
            );
        }
        let advice = match (self, cause.kind()) {
            (Self::Temporary, _) => "; raise --memory, or set TMPDIR to another folder",
            (_, NotFound | InvalidData) => {
                "; restore them, or delete the checkpoint to start afresh"
            }
            (_, AlreadyExists) => "; it must be a folder, so give the checkpoint another name",
            _ => "",
        };
        let folder = self.folder();
        Error::new(format!("cannot use the count's files in {}: {cause}{advice}", folder.display()))
    }
}

#[cfg(unix)]
fn free_bytes(file: &File) -> Option<u64> {
    let about = rustix::fs::fstatvfs(file).ok().filter(|about| about.f_blocks > 0)?;
    Some(about.f_bavail.saturating_mul(about.f_frsize))
}

#[cfg(not(unix))]
fn free_bytes(_: &File) -> Option<u64> {
    None
}
