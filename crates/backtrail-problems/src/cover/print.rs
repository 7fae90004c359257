//! Writing solutions.

use super::Instance;
use crate::Format;

/// Appends a solution of `instance` to `out`. Text has the options as they were written, one on a
/// line. JSON and CSV have their numbers.
pub fn write(format: Format, instance: &Instance, options: &[usize], out: &mut Vec<u8>) {
    if format.has_commas() {
        let [open, close] = format.brackets();
        out.extend_from_slice(open);
        for (place, &option) in options.iter().enumerate() {
            out.extend((place > 0).then_some(b','));
            out.extend_from_slice(itoa::Buffer::new().format(option).as_bytes());
        }
        return out.extend_from_slice(close);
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
