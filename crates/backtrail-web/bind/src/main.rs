//! `wasm-bindgen --target no-modules`, in the version that `Cargo.lock` gives the module too.

use anyhow::{Result, bail};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let arguments = Vec::from_iter(std::env::args_os().skip(1));
    let [module, folder] = arguments.as_slice() else { bail!("give a module and a folder") };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(module).out_name("backtrail").demangle(false).remove_name_section(true);
    bindgen.no_modules(true)?.generate(folder)
}
