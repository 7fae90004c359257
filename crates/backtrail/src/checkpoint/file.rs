//! Owning a checkpoint file, and replacing it so that a good state is there at every moment.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use web_time::Instant;

use super::lock::Lock;
use super::{Checkpoint, Identity, Saved};
use crate::shard::ShardCut;
use crate::{Error, Shard};

pub(crate) struct CheckpointFile {
    /// The file as the user named it.
    name: PathBuf,
    file: PathBuf,
    identity: Identity,
    every: Duration,
    last_save: Instant,
    lock: Lock,
}

impl CheckpointFile {
    /// Takes the file for this process, and reads the state in it, if there is one.
    pub fn open(
        checkpoint: Checkpoint,
        identity: Identity,
        shard: Option<Shard>,
    ) -> Result<(Self, Option<Saved>), Error> {
        let Checkpoint { file: name, every, former_input, .. } = checkpoint;
        let failed =
            |cause| Error::io(format_args!("cannot use checkpoint {}", name.display()), &cause);
        let file = resolve(&name).map_err(failed)?;
        if file.metadata().is_ok_and(|about| !about.is_file()) {
            return Err(Error::new(format_args!("{} is not a regular file", name.display())));
        }
        let lock = Lock::take(beside(&file, "lock")).map_err(failed)?.ok_or_else(|| {
            Error::new(format_args!("{} is in use by another search", name.display()))
        })?;

        let mut saved =
            file.try_exists().map_err(failed)?.then(|| Saved::read(&name)).transpose()?;
        let former = former_input.map(|input| identity.with_input(&input));
        let is_former =
            saved.as_ref().is_some_and(|saved| Some(&saved.identity) == former.as_ref());
        if let Some(saved) = saved.as_mut().filter(|_| is_former) {
            saved.identity = identity.clone();
        }
        let shard = shard.unwrap_or(ShardCut::WHOLE.shard());
        let difference = saved.as_ref().and_then(|saved| {
            let theirs = saved.share.shard();
            let other_shard =
                || (theirs != shard).then(|| format!("its shard is {theirs}, not {shard}"));
            saved.identity.difference(&identity).or_else(other_shard)
        });
        if let Some(difference) = difference {
            return Err(Error::new(format_args!(
                "{} is a checkpoint of another search: {difference}",
                name.display()
            )));
        }
        let mut opened = Self { name, file, identity, every, last_save: Instant::now(), lock };
        // A finished search is never saved again, and would keep its former input for good.
        if let Some(saved) = saved.as_ref().filter(|_| is_former) {
            opened.save(saved)?;
        }
        Ok((opened, saved))
    }

    pub fn path(&self) -> &Path {
        &self.file
    }

    pub fn identity(&self) -> &Identity {
        &self.identity
    }

    pub fn is_due(&self) -> bool {
        self.last_save.elapsed() >= self.every
    }

    pub fn save(&mut self, state: &Saved) -> Result<(), Error> {
        // A lock makes one name safe, and so a kill leaves at most one draft behind.
        let draft = match self.lock.is_exclusive {
            true => beside(&self.file, "new"),
            false => beside(&self.file, &format!("{:016x}.new", fastrand::u64(..))),
        };
        let replaced = self.replace_with(&draft, state);
        self.last_save = Instant::now();
        replaced.map_err(|cause| {
            let _ = fs::remove_file(&draft);
            Error::io(format_args!("cannot save checkpoint {}", self.name.display()), &cause)
        })
    }

    fn replace_with(&self, draft: &Path, state: &Saved) -> io::Result<()> {
        let mut file = File::create(draft)?;
        file.write_all(&state.encode()?)?;
        if_supported(file.sync_all())?;
        drop(file);
        fs::rename(draft, &self.file)?;
        // The new name is durable only once its folder is. Many file systems cannot sync a folder,
        // and at worst a crash then brings back the save before this one.
        let _ = File::open(self.file.with_file_name(".")).and_then(|folder| folder.sync_all());
        Ok(())
    }
}

/// The one true name of a file that may not exist yet.
pub(crate) fn resolve(path: &Path) -> io::Result<PathBuf> {
    path.canonicalize().or_else(|missing| {
        let path = std::path::absolute(path)?;
        let (folder, name) = path.parent().zip(path.file_name()).ok_or(missing)?;
        Ok(folder.canonicalize()?.join(name))
    })
}

/// A hidden neighbour of `file`.
fn beside(file: &Path, extension: &str) -> PathBuf {
    let mut name = OsString::from(".");
    name.push(file.file_name().unwrap_or_default());
    name.push(format!(".{extension}"));
    file.with_file_name(name)
}

/// The result of a sync, which is no failure where the file system does not offer one.
pub(crate) fn if_supported(synced: io::Result<()>) -> io::Result<()> {
    match synced.as_ref().map_err(io::Error::kind) {
        Err(io::ErrorKind::Unsupported | io::ErrorKind::InvalidInput) => Ok(()),
        _ => synced,
    }
}
