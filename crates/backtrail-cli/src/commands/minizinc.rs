//! `backtrail minizinc`.

use std::env;
use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result};

use crate::exit::Exit;

#[derive(clap::Subcommand)]
pub enum Action {
    /// Register the solver, so that `minizinc --solver backtrail` works
    Install {
        /// A folder where MiniZinc looks for solvers [default: the user's own]
        folder: Option<PathBuf>,
    },
}

impl Action {
    /// `launcher` starts this command, unless the running program is the command itself.
    pub fn run(self, launcher: Option<Vec<String>>) -> Result<Exit> {
        let Self::Install { folder } = self;
        let folder =
            folder.or_else(user_folder).context("there is no home folder; name a folder")?;
        let mut command = launcher.map_or_else(this_program, Ok)?;
        command.push("solve".to_owned());
        let path = backtrail_flatzinc::install(&folder, &command)
            .with_context(|| format!("cannot write to {}", folder.display()))?;
        writeln!(io::stdout(), "{}", path.display())?;
        Ok(Exit::Answered)
    }
}

fn this_program() -> Result<Vec<String>> {
    let path = env::current_exe().context("cannot find this program's own path")?;
    Ok(vec![path.to_str().context("this program's path is not UTF-8")?.to_owned()])
}

fn user_folder() -> Option<PathBuf> {
    let (variable, name) =
        if cfg!(windows) { ("APPDATA", "MiniZinc") } else { ("HOME", ".minizinc") };
    let home = env::var_os(variable).filter(|home| !home.is_empty())?;
    Some(PathBuf::from(home).join(name).join("solvers"))
}
