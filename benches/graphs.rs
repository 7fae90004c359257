//! Graph problems, against igraph and the specialised solvers. The scripts are in `graphs/`.

use std::path::{Path, PathBuf};
use std::process::Command;

use crate::race::{BACKTRAIL, output_of};
use crate::scripts::path_of;
use crate::table::{line, skip};

const SCRIPTS: &[&str] = &["cliques.py", "colour.py", "counts.py", "hamilton.py", "routes.py"];

#[derive(clap::Args)]
#[group(skip)]
pub struct Inputs {
    /// A folder that holds karate.txt, and the folders cliques, colour and hamilton
    #[arg(long, value_name = "FOLDER")]
    graph_data: Option<PathBuf>,
    /// A folder with those of glasgow_clique_solver, cliquer and cadical that are not on the PATH
    #[arg(long, value_name = "FOLDER")]
    graph_peers: Option<PathBuf>,
}

pub fn run(inputs: &Inputs, python: Option<&Path>) {
    let (Some(python), Some(data)) = (python, &inputs.graph_data) else {
        return skip("Graphs", "--python and --graph-data");
    };
    for script in SCRIPTS {
        let mut command = Command::new(python);
        command.arg(path_of("graphs").join(script)).arg(BACKTRAIL).arg(data);
        output_of(command.args(&inputs.graph_peers)).lines().for_each(line);
    }
}
