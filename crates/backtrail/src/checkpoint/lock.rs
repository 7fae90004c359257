//! Keeping two searches from using one checkpoint.

use std::collections::BTreeSet;
use std::fs::{self, File, OpenOptions, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

/// The system's lock belongs to the whole process, so it cannot keep its threads apart.
static TAKEN: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());

/// A lock that the system releases when its process dies. It has a file of its own, since each
/// save replaces the checkpoint.
pub(super) struct Lock {
    path: PathBuf,
    _file: File,
    /// A file system without locks lets every process have this one.
    pub is_exclusive: bool,
}

impl Lock {
    /// `None` if someone else holds it.
    pub fn take(path: PathBuf) -> io::Result<Option<Self>> {
        let mut taken = taken();
        if taken.contains(&path) {
            return Ok(None);
        }
        loop {
            let file = OpenOptions::new().write(true).create(true).truncate(false).open(&path)?;
            let is_exclusive = match try_lock(&file) {
                Ok(()) => true,
                Err(TryLockError::WouldBlock) => return Ok(None),
                Err(TryLockError::Error(_)) => false,
            };
            // The last holder may have removed the file between our opening and locking it.
            if !is_exclusive || is_at(&file, &path)? {
                taken.insert(path.clone());
                return Ok(Some(Self { path, _file: file, is_exclusive }));
            }
        }
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        // A file that stays behind is unlocked, and so harmless.
        let _ = fs::remove_file(&self.path);
        taken().remove(&self.path);
    }
}

fn taken() -> MutexGuard<'static, BTreeSet<PathBuf>> {
    TAKEN.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A record lock, since a forked child would inherit an `flock`, and keep it after its parent died.
#[cfg(unix)]
fn try_lock(file: &File) -> Result<(), TryLockError> {
    use rustix::fs::{FlockOperation, fcntl_lock};
    use rustix::io::Errno;

    fcntl_lock(file, FlockOperation::NonBlockingLockExclusive).map_err(|errno| match errno {
        Errno::AGAIN | Errno::ACCESS => TryLockError::WouldBlock,
        _ => TryLockError::Error(errno.into()),
    })
}

#[cfg(not(unix))]
fn try_lock(file: &File) -> Result<(), TryLockError> {
    file.try_lock()
}

/// Whether `path` still names `file`. Opening and closing the path would release a record lock.
#[cfg(unix)]
fn is_at(file: &File, path: &Path) -> io::Result<bool> {
    use std::os::unix::fs::MetadataExt;

    let open = file.metadata()?;
    match path.metadata() {
        Ok(named) => Ok((named.dev(), named.ino()) == (open.dev(), open.ino())),
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => Ok(false),
        Err(cause) => Err(cause),
    }
}

#[cfg(not(unix))]
fn is_at(file: &File, path: &Path) -> io::Result<bool> {
    use same_file::Handle;

    match Handle::from_path(path) {
        Ok(named) => Ok(named == Handle::from_file(file.try_clone()?)?),
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => Ok(false),
        Err(cause) => Err(cause),
    }
}
