//! Solutions, as MiniZinc reads them.

use std::io::{self, Write};

use crate::instance::Output;

/// Writes one solution in a single piece, so that a reader never waits for half of it.
pub(crate) fn write_solution(
    outputs: &[Output],
    values: &[i64],
    out: &mut dyn Write,
) -> io::Result<()> {
    let mut text = Vec::new();
    for output in outputs {
        write!(text, "{} = ", output.name)?;
        if output.dimensions.is_empty() {
            write_elements(output, values, &mut text)?;
        } else {
            write!(text, "array{}d(", output.dimensions.len())?;
            for (first, last) in &output.dimensions {
                write!(text, "{first}..{last}, ")?;
            }
            write!(text, "[")?;
            write_elements(output, values, &mut text)?;
            write!(text, "])")?;
        }
        writeln!(text, ";")?;
    }
    writeln!(text, "----------")?;
    out.write_all(&text)?;
    out.flush()
}

fn write_elements(output: &Output, values: &[i64], text: &mut Vec<u8>) -> io::Result<()> {
    for (at, term) in output.terms.iter().enumerate() {
        let (separator, value) = (if at == 0 { "" } else { ", " }, term.value_in(values));
        if output.is_boolean {
            write!(text, "{separator}{}", value == 1)?;
        } else {
            write!(text, "{separator}{value}")?;
        }
    }
    Ok(())
}
