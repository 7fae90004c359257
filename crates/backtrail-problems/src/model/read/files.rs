//! The files that a model may read, and what its user puts in their place.

use std::path::{Component, Path, PathBuf};

use super::Sources;
use crate::file;
use crate::model::error::quoted;
use crate::model::{Builder, Data, DataTable, Error, Model, Over};
use crate::table::Note;

/// What takes the place of a model's constants and tables.
#[derive(Clone, Debug, Default)]
pub struct Replacements(Vec<(String, Replacement)>);

#[derive(Clone, Debug)]
enum Replacement {
    Data(Data),
    File(PathBuf),
    Setting(String),
}

impl Replacements {
    /// None yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Replaces a constant or a table with `data`.
    pub fn data(&mut self, name: &str, data: impl Into<Data>) -> &mut Self {
        self.add(name, Replacement::Data(data.into()))
    }

    /// Replaces a table with the one in a file, which may be anywhere.
    pub fn file(&mut self, name: &str, path: impl Into<PathBuf>) -> &mut Self {
        self.add(name, Replacement::File(path.into()))
    }

    /// Replaces a constant with what a user typed: an expression, or plain words in place of text.
    pub fn setting(&mut self, name: &str, text: &str) -> &mut Self {
        self.add(name, Replacement::Setting(text.to_owned()))
    }

    fn add(&mut self, name: &str, replacement: Replacement) -> &mut Self {
        self.0.push((name.to_owned(), replacement));
        self
    }
}

/// The [`Sources`] of a model on disk. The model can name only plain files within its own folder.
pub struct Files<'a> {
    folder: Option<&'a Path>,
    replacements: &'a Replacements,
    paths: Vec<PathBuf>,
    notes: Vec<Note>,
}

impl<'a> Files<'a> {
    /// For the model in the file `model`. One that is in no file, such as a pipe, has no folder.
    pub fn new(model: Option<&'a Path>, replacements: &'a Replacements) -> Self {
        let model = model.filter(|path| *path != Path::new("-") && path.is_file());
        // `/dev/stdin` passes for a file when one is redirected to it.
        let folder = model.and_then(Path::parent).filter(|folder| *folder != Path::new("/dev"));
        Self { folder, replacements, paths: Vec::new(), notes: Vec::new() }
    }

    /// The tables' files so far, which no output should overwrite.
    pub fn paths(&self) -> &[PathBuf] {
        &self.paths
    }

    /// Warnings about lines that were left out of them.
    pub fn notes(&self) -> &[Note] {
        &self.notes
    }

    fn load(&mut self, path: &Path) -> Result<Data, Error> {
        let (table, notes) = DataTable::load(&file::name(path), path)?;
        self.paths.push(path.to_owned());
        self.notes.extend(notes);
        Ok(table.into())
    }
}

impl Sources for Files<'_> {
    fn table(&mut self, name: &str, path: &str) -> Result<Data, Error> {
        let refuse = |why: &str| {
            let flag = format!("--data {}=FILE", name.escape_debug());
            Error::new(format!("{} {why}; to read it, name it with {flag}", quoted(path)))
        };
        let Some(folder) = self.folder else {
            return Err(refuse("is not read, since a model that is not in a file has no folder"));
        };
        // This comes first, so that a message does not tell which files exist elsewhere.
        let goes_down = |part| matches!(part, Component::Normal(_) | Component::CurDir);
        if !Path::new(path).components().all(goes_down) {
            return Err(refuse("is not a path within the model's folder"));
        }
        let real = |path: &Path| {
            let why = |error| format!("cannot read {}: {error}", file::name(path).escape_debug());
            Path::new(".").join(path).canonicalize().map_err(|error| Error::new(why(error)))
        };
        let path =
            if path == "-" { Path::new(".").join(folder).join(path) } else { folder.join(path) };
        if !real(&path)?.starts_with(real(folder)?) {
            return Err(refuse("is a link that leaves the model's folder"));
        }
        if !path.is_file() {
            return Err(refuse("is not a plain file"));
        }
        self.load(&path)
    }

    fn replacements(&mut self) -> Result<Vec<(String, Over)>, Error> {
        let mut all = Vec::<(String, Over)>::new();
        for (name, replacement) in &self.replacements.0 {
            if all.iter().any(|(earlier, _)| earlier == name) {
                return Err(Error::new(format!("{} is replaced twice", quoted(name))));
            }
            let over = match replacement {
                Replacement::Data(data) => Over::Data(data.clone()),
                Replacement::File(path) => Over::Data(self.load(path)?),
                Replacement::Setting(text) => Over::Expression(text.clone()),
            };
            all.push((name.clone(), over));
        }
        Ok(all)
    }
}

impl Builder {
    /// The pieces of the model in a file, with its tables.
    pub fn load(path: impl AsRef<Path>, replacements: &Replacements) -> Result<Self, Error> {
        let path = path.as_ref();
        Self::read_with(&file::read_text(path)?, &mut Files::new(Some(path), replacements))
    }
}

impl Model {
    /// Reads the model in a file, with its tables. An error's line is one of that file.
    pub fn load(path: impl AsRef<Path>, replacements: &Replacements) -> Result<Self, Error> {
        Builder::load(path, replacements)?.build()
    }
}
