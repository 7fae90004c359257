//! Reading the files that users name.

use std::path::Path;

use anyhow::Result;
use backtrail_problems::file;
pub use backtrail_problems::file::name;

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

/// The text of a file in UTF-8, or in UTF-16 with a byte order mark.
pub fn read_text(path: &Path) -> Result<String> {
    decode(path, &read_bytes(path)?)
}

pub fn read_bytes(path: &Path) -> Result<Vec<u8>> {
    Ok(file::read_bytes(path)?)
}

/// The text in the `bytes` of a file.
pub fn decode(path: &Path, bytes: &[u8]) -> Result<String> {
    file::decode(bytes).map_err(|error| located(path, &error))
}
