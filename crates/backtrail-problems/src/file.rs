//! Reading a whole file, where `-` is standard input.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use crate::Error;

/// A larger file is a mistake, such as a device that never ends.
const LARGEST: u64 = 256 << 20;

/// What messages call the file.
pub fn name(path: &Path) -> String {
    if path == Path::new("-") { "standard input".to_owned() } else { path.display().to_string() }
}

/// The bytes of a file of up to 256 MiB. An error names the file.
pub fn read_bytes(path: &Path) -> Result<Vec<u8>, Error> {
    let too_large = || Error::new(format!("{} is larger than {} MiB", name(path), LARGEST >> 20));
    if path.metadata().is_ok_and(|about| about.len() > LARGEST) {
        return Err(too_large());
    }
    let mut bytes = Vec::new();
    let read = match path == Path::new("-") {
        true => io::stdin().take(LARGEST + 1).read_to_end(&mut bytes),
        false => File::open(path).and_then(|file| file.take(LARGEST + 1).read_to_end(&mut bytes)),
    };
    match read {
        Ok(size) if size as u64 > LARGEST => Err(too_large()),
        Ok(_) => Ok(bytes),
        Err(error) => Err(Error::new(format!("cannot read {}: {error}", name(path)))),
    }
}

/// The text in the bytes of a file: UTF-8, or UTF-16 with a byte order mark.
pub fn decode(bytes: &[u8]) -> Result<String, Error> {
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    let is_foreign = |character| character == '\0' || (is_malformed && character == '\u{fffd}');
    match text.lines().position(|line| line.contains(is_foreign)) {
        Some(line) => {
            Err(Error::new("this is not UTF-8 text; save the file as UTF-8").at(line + 1))
        }
        None => Ok(text.into_owned()),
    }
}

/// The text of a file. An error names the file, and the line at fault.
pub fn read_text(path: &Path) -> Result<String, Error> {
    decode(&read_bytes(path)?).map_err(|error| error.in_file(&name(path)))
}
