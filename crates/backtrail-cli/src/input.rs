//! Reading the files that users name.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, Result, ensure};

/// A larger file is a mistake, such as a device that never ends.
const LARGEST_FILE: u64 = 256 << 20;

/// What messages call the file.
pub fn name(path: &Path) -> String {
    if path == Path::new("-") { "standard input".to_owned() } else { path.display().to_string() }
}

/// What a page calls it. Pages are passed around, so they leave out the folder.
pub fn title(path: &Path) -> String {
    name(path.file_name().map_or(path, Path::new))
}

/// An error in a file, with its place.
pub fn located(path: &Path, error: &backtrail_problems::Error) -> anyhow::Error {
    let place = error.line().into_iter().chain(error.column());
    let line: String = place.map(|number| format!(":{number}")).collect();
    anyhow::anyhow!("{}{line}: {error}", name(path))
}

pub fn open(path: &Path) -> Result<Box<dyn Read + Send>> {
    if path == Path::new("-") {
        return Ok(Box::new(io::stdin()));
    }
    Ok(Box::new(File::open(path).with_context(|| format!("cannot read {}", name(path)))?))
}

/// The text of a file in UTF-8, or in UTF-16 with a byte order mark.
pub fn read_text(path: &Path) -> Result<String> {
    decode(path, &read_bytes(path)?)
}

pub fn read_bytes(path: &Path) -> Result<Vec<u8>> {
    let (name, mut bytes) = (name(path), Vec::new());
    let too_large = || format!("{name} is larger than {} MiB", LARGEST_FILE >> 20);
    ensure!(!path.metadata().is_ok_and(|about| about.len() > LARGEST_FILE), too_large());
    let read = open(path)?.take(LARGEST_FILE + 1).read_to_end(&mut bytes);
    let size = read.with_context(|| format!("cannot read {name}"))?;
    ensure!(size as u64 <= LARGEST_FILE, too_large());
    Ok(bytes)
}

/// The text in the `bytes` of a file.
pub fn decode(path: &Path, bytes: &[u8]) -> Result<String> {
    let name = name(path);
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    let is_foreign = |character| character == '\0' || (is_malformed && character == '\u{fffd}');
    let foreign_line = text.lines().position(|line| line.contains(is_foreign));
    if let Some(line) = foreign_line {
        anyhow::bail!("{name}:{}: this is not UTF-8 text; save the file as UTF-8", line + 1);
    }
    Ok(text.into_owned())
}
