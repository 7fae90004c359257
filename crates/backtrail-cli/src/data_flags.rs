//! `--data` and `--set`, which replace a model's tables and constants.

use std::path::{Path, PathBuf};

use anyhow::Result;
use backtrail_problems::model::{Builder, Files, Model, Replacements};

use crate::exit::note;
use crate::input;

#[derive(clap::Args)]
pub struct DataFlags {
    /// Read the table NAME from this CSV or JSON file instead
    #[arg(long, value_name = "NAME=FILE", value_parser = assignment, help_heading = "Data")]
    data: Vec<(String, String)>,
    /// Give the constant NAME another value: a number, an expression, or words in place of text
    #[arg(long, value_name = "NAME=VALUE", value_parser = assignment, help_heading = "Data")]
    set: Vec<(String, String)>,
}

impl DataFlags {
    pub fn is_empty(&self) -> bool {
        self.data.is_empty() && self.set.is_empty()
    }

    /// The model in `file`, and all the files that it was read from.
    pub fn load(&self, file: &Path) -> Result<(Model, Vec<PathBuf>)> {
        let mut replacements = Replacements::new();
        for (name, path) in &self.data {
            replacements.file(name, path);
        }
        for (name, text) in &self.set {
            replacements.setting(name, text);
        }
        let mut files = Files::new(Some(file), &replacements);
        let builder = Builder::read_with(&input::read_text(file)?, &mut files);
        let misspelt = builder.as_ref().map(Builder::notes).unwrap_or_default();
        for warning in files.notes().iter().chain(&misspelt) {
            note(format_args!("warning: {warning}"));
        }
        let model =
            builder.and_then(Builder::build).map_err(|error| input::located(file, &error))?;
        Ok((model, [files.paths(), &[file.to_owned()]].concat()))
    }
}

fn assignment(text: &str) -> Result<(String, String), &'static str> {
    match text.split_once('=').map(|(name, value)| (name.trim(), value.trim())) {
        None | Some(("", _) | (_, "")) => Err("expected a name, `=` and a value"),
        Some((name, value)) => Ok((name.to_owned(), value.to_owned())),
    }
}
