//! A FlatZinc solver that builds faster than the whole command, for work on the solver.
//!
//! `solve [-a] [-f] [-i] [-s] [-v] [-n K] [-p N] [-r SEED] [-t MS] FILE.fzn` solves a file, and
//! `solve --install FOLDER` writes a MiniZinc configuration that runs this program.

use std::error::Error;
use std::time::{Duration, Instant};
use std::{env, fs, io};

use backtrail::Watch;
use backtrail_flatzinc::{Instance, Options, install};

fn main() -> Result<(), Box<dyn Error>> {
    let (started, mut time) = (Instant::now(), Duration::MAX);
    let (mut options, mut file) = (Options::default(), None);
    let mut arguments = env::args().skip(1);
    while let Some(argument) = arguments.next() {
        let mut value = || arguments.next().ok_or(format!("{argument} needs a value"));
        match argument.as_str() {
            "-a" => options.all = true,
            "-f" => {}
            "-i" => options.intermediate = true,
            "-s" => options.statistics = true,
            "-v" => options.verbose = true,
            "-n" => options.limit = Some(value()?.parse()?),
            "-p" => options.threads = value()?.parse()?,
            "-r" => options.seed = value()?.parse()?,
            "-t" => time = Duration::from_millis(value()?.parse()?),
            "--install" => {
                install(value()?.as_ref(), &[env::current_exe()?.display().to_string()])?;
                return Ok(());
            }
            _ => file = Some(argument),
        }
    }
    let instance = Instance::read(&fs::read_to_string(file.ok_or("name a FlatZinc file")?)?)?;
    instance.solve(&options, &Watch::new(&|| started.elapsed() >= time), &mut io::stdout())?;
    Ok(())
}
