//! A program as it was handed in.

use std::path::{Path, PathBuf};

use super::commands::Template;
use super::languages::Language;
use crate::grade::files::{identifiers, is_executable, read_text};

/// How a file is started.
#[derive(Clone)]
pub enum Start {
    /// With the command of `--run`.
    WithCommand(Template),
    ByExtension(Language),
    AsExecutable,
}

impl Start {
    pub fn is_compiled(&self) -> bool {
        matches!(self, Self::ByExtension(language) if language.compiler().is_some())
    }

    /// Whether the command's first word is the student's own file.
    pub fn is_the_file_itself(&self) -> bool {
        match self {
            Self::WithCommand(template) => template.starts_the_file_itself(),
            Self::ByExtension(_) => false,
            Self::AsExecutable => true,
        }
    }
}

#[derive(Clone)]
pub struct Source {
    pub file: PathBuf,
    pub start: Start,
}

impl Source {
    /// The file as a program, or `None` if nothing starts it.
    pub fn of(file: &Path, run: Option<&Template>) -> Option<Self> {
        let start = match (run, Language::of(file)) {
            _ if !file.is_file() => return None,
            (Some(template), _) => Start::WithCommand(template.clone()),
            (None, Some(language)) => Start::ByExtension(language),
            (None, None) if is_executable(file) => Start::AsExecutable,
            (None, None) => return None,
        };
        let file = file.to_owned();
        Some(Self { file, start })
    }

    /// Whether it is compiled, and has nowhere to start.
    pub fn lacks_main(&self) -> bool {
        self.start.is_compiled() && !has_main(&self.file)
    }
}

/// A file that cannot be read counts as having one, so that it is reported.
pub fn has_main(file: &Path) -> bool {
    let Ok(text) = read_text(file) else {
        return true;
    };
    text.match_indices('(').any(|(bracket, _)| {
        let before = text[..bracket].trim_end();
        before.ends_with("main") && identifiers(before).next_back() == Some("main")
    })
}
