//! The pages of a level that are on disk.
//!
//! A level's file only grows, so what a checkpoint refers to stays as it is. Each part is a chain of
//! blocks, in which a block ends with the place and the checksum of the one before.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::PathBuf;
use std::sync::Mutex;

use serde::{Deserialize, Serialize};

use super::disk::Disk;
use super::level::Page;
use super::lock;
use super::pool::Spares;

const PAGES_PER_BLOCK: usize = 256;
const BYTES_PER_SPACE_CHECK: u64 = 16 << 20;

/// Its offset, its length in bytes and its CRC-32. A length of 0 ends a chain.
pub(super) type Block = [u64; 3];

/// What it takes to read a file again.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Index {
    bytes: u64,
    /// The last block of each part. Parts beyond these have none.
    blocks: Vec<Block>,
}

#[derive(Debug, Default)]
pub(super) struct LevelFile {
    vertex: u32,
    state: Mutex<State>,
}

#[derive(Debug, Default)]
struct State {
    file: Option<File>,
    /// Its name, if it has one and no checkpoint refers to it.
    to_remove: Option<PathBuf>,
    index: Index,
    synced_bytes: u64,
}

impl LevelFile {
    /// The file is made when it is first written.
    pub fn new(vertex: u32) -> Self {
        Self { vertex, state: Mutex::default() }
    }

    /// Opens a saved file, and drops what was written after the save.
    pub fn open(vertex: u32, index: Index, disk: &Disk) -> io::Result<Self> {
        let file = (index.bytes > 0).then(|| disk.open(vertex)).transpose()?;
        if let Some(file) = &file {
            if file.metadata()?.len() < index.bytes {
                return Err(damaged());
            }
            file.set_len(index.bytes)?;
        }
        let state = State { file, to_remove: None, synced_bytes: index.bytes, index };
        Ok(Self { vertex, state: state.into() })
    }

    pub fn write(&self, part: usize, pages: &[Page], disk: &Disk) -> io::Result<()> {
        for pages in pages.chunks(PAGES_PER_BLOCK) {
            let mut bytes = Vec::with_capacity(pages.iter().map(|it| it.bytes() + 40).sum());
            for page in pages {
                put(&[page.limbs as u64, page.words.len() as u64], &mut bytes);
                put(&page.words, &mut bytes);
            }
            let (mut checksum, body) = (crc32fast::Hasher::new(), bytes.len());
            checksum.update(&bytes);

            let State { file, to_remove, index, .. } = &mut *lock(&self.state);
            index.blocks.resize(index.blocks.len().max(part + 1), Block::default());
            put(&index.blocks[part], &mut bytes);
            checksum.update(&bytes[body..]);
            if file.is_none() {
                let (new, name) = disk.create(self.vertex)?;
                (*file, *to_remove) = (Some(new), name);
            }
            let file = file.as_mut().expect("it was just made");
            let (start, end) = (index.bytes, index.bytes + bytes.len() as u64);
            if start / BYTES_PER_SPACE_CHECK != end / BYTES_PER_SPACE_CHECK {
                disk.check_space(file, end)?;
            }
            file.seek(SeekFrom::Start(start))?;
            file.write_all(&bytes)?;
            index.blocks[part] = [start, end - start, checksum.finalize().into()];
            index.bytes = end;
        }
        Ok(())
    }

    /// Takes a part's chain off the index.
    pub fn take_chain(&self, part: usize) -> Block {
        lock(&self.state).index.blocks.get_mut(part).map(std::mem::take).unwrap_or_default()
    }

    /// Adds the pages of a block to `pages`, and gives the block before it.
    pub fn read(
        &self,
        [offset, length, checksum]: Block,
        spares: &mut Spares<'_>,
        pages: &mut Vec<Page>,
    ) -> io::Result<Block> {
        let mut bytes = vec![0; length as usize];
        {
            let mut state = lock(&self.state);
            let file = state.file.as_mut().ok_or_else(damaged)?;
            file.seek(SeekFrom::Start(offset))?;
            file.read_exact(&mut bytes)?;
        }
        if u64::from(crc32fast::hash(&bytes)) != checksum {
            return Err(damaged());
        }
        let (mut rest, before) = bytes.as_chunks().0.split_last_chunk().ok_or_else(damaged)?;
        while let Some((header, body)) = rest.split_first_chunk() {
            let [limbs, len] = header.map(|word| u64::from_le_bytes(word) as usize);
            let (body, after) = body.split_at_checked(len).ok_or_else(damaged)?;
            let mut words = spares.take(len);
            words.extend(body.iter().map(|&word| u64::from_le_bytes(word)));
            pages.push(Page { limbs, words });
            rest = after;
        }
        Ok(before.map(u64::from_le_bytes))
    }

    pub fn unsynced_bytes(&self) -> u64 {
        let state = lock(&self.state);
        state.index.bytes - state.synced_bytes
    }

    pub fn sync(&self) -> io::Result<()> {
        let state = &mut *lock(&self.state);
        match state.file.as_ref().map_or(Ok(()), File::sync_data) {
            Err(cause) if cause.kind() != io::ErrorKind::Unsupported => return Err(cause),
            _ => state.synced_bytes = state.index.bytes,
        }
        Ok(())
    }

    /// For a checkpoint. The file now outlives the level.
    pub fn keep(&self) -> Index {
        let mut state = lock(&self.state);
        state.to_remove = None;
        state.index.clone()
    }
}

impl Drop for State {
    fn drop(&mut self) {
        self.file = None;
        if let Some(name) = &self.to_remove {
            let _ = fs::remove_file(name);
        }
    }
}

fn put(words: &[u64], bytes: &mut Vec<u8>) {
    bytes.extend(words.iter().flat_map(|word| word.to_le_bytes()));
}

fn damaged() -> io::Error {
    io::Error::new(io::ErrorKind::InvalidData, "a file is damaged")
}
