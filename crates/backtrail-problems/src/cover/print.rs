//! Writing solutions.

use super::Instance;

/// A way to write a solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// The options as they were written, one on a line.
    Text,
    /// The options' numbers in an array.
    Json,
    /// The same, on a line of its own.
    JsonLines,
}

impl Format {
    /// Appends a solution of `instance` to `out`.
    pub fn write(self, instance: &Instance, options: &[usize], out: &mut Vec<u8>) {
        if self != Self::Text {
            serde_json::to_writer(&mut *out, options).expect("writing to memory cannot fail");
            return out.extend((self == Self::JsonLines).then_some(b'\n'));
        }
        for &option in options {
            out.extend_from_slice(instance.text(option));
            out.push(b'\n');
        }
        if options.is_empty() {
            // It is a comment in the DLX format, so no option reads like it.
            out.extend_from_slice(b"| no options\n");
        }
    }
}
