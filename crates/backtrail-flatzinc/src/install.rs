//! Registering the solver with MiniZinc.

use std::path::{Path, PathBuf};
use std::{fs, io};

macro_rules! library {
    ($($name:literal,)*) => { &[$(($name, include_str!(concat!("../library/", $name))),)*] };
}

/// The files that replace MiniZinc's own, so that the solver gets these constraints whole.
const LIBRARY: &[(&str, &str)] = library![
    "fzn_all_different_int.mzn",
    "fzn_circuit.mzn",
    "fzn_cumulative.mzn",
    "fzn_diffn.mzn",
    "fzn_disjunctive.mzn",
    "fzn_disjunctive_strict.mzn",
    "fzn_inverse.mzn",
    "fzn_regular.mzn",
    "fzn_subcircuit.mzn",
    "fzn_table_bool.mzn",
    "fzn_table_int.mzn",
    "redefinitions-2.0.mzn",
    "redefinitions.mzn",
];

/// Writes into `folder` the solver's configuration, whose path it returns, and its library.
///
/// MiniZinc will run `command`, a program and its first arguments, with the standard flags and a
/// FlatZinc file.
pub fn install(folder: &Path, command: &[String]) -> io::Result<PathBuf> {
    let library = folder.join("backtrail-library");
    fs::create_dir_all(&library)?;
    for (name, text) in LIBRARY {
        fs::write(library.join(name), text)?;
    }
    let configuration = serde_json::json!({
        "id": "org.backtrail.backtrail",
        "name": "Backtrail",
        "description": "A constraint solver that propagates and learns",
        "version": env!("CARGO_PKG_VERSION"),
        "executable": command,
        "mznlib": "backtrail-library",
        "tags": ["cp", "lcg", "int"],
        "stdFlags": ["-a", "-f", "-i", "-n", "-p", "-r", "-s", "-t", "-v"],
        "supportsFzn": true,
        "needsSolns2Out": true,
    });
    let path = folder.join("backtrail.msc");
    fs::write(&path, format!("{configuration:#}\n"))?;
    Ok(path)
}
