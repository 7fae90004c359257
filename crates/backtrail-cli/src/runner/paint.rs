//! Colour, for text on a terminal.

use std::io::{self, IsTerminal, Write};

use anstream::{AutoStream, ColorChoice};

/// The characters of a command's text that stand out, and those that recede.
#[derive(Clone, Copy, Default)]
pub struct Palette {
    pub bright: &'static [u8],
    pub dim: &'static [u8],
}

struct Painter<W>(W, Palette);

impl Palette {
    /// Standard output, in colour if it is a terminal and `NO_COLOR` and `TERM` allow.
    pub fn stdout(self) -> Box<dyn Write + Send> {
        let is_wanted = self.bright.len() + self.dim.len() > 0 && io::stdout().is_terminal();
        if is_wanted && AutoStream::choice(&io::stdout()) != ColorChoice::Never {
            return Box::new(Painter(anstream::stdout(), self));
        }
        Box::new(io::stdout())
    }

    fn style(self, byte: &u8) -> &'static str {
        match byte {
            _ if self.bright.contains(byte) => "\x1b[1;36m",
            _ if self.dim.contains(byte) => "\x1b[2m",
            _ => "",
        }
    }
}

impl<W: Write> Write for Painter<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let (palette, mut painted) = (self.1, Vec::new());
        for run in bytes.chunk_by(|a, b| palette.style(a) == palette.style(b)) {
            let style = palette.style(&run[0]);
            painted.extend(
                [style.as_bytes(), run, if style.is_empty() { b"" } else { b"\x1b[0m" }].concat(),
            );
        }
        self.0.write_all(&painted).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}
