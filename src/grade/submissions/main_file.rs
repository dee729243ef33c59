//! The file that `--main` names: a submission's own, or one that the exercise gives.

use std::collections::HashSet;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use crate::grade::names::{has_extension, identifiers, names_file};
use crate::grade::program::java;
use crate::grade::program::kinds::is_named_as_a_test;
use crate::grade::program::languages::is_source_for;
use crate::grade::program::source::{Source, imports};
use crate::grade::reading::read_text;
use crate::grade::run::contents::Contents;

/// The names of the files that are imported by their folder's name.
const PACKAGE_FILES: [&str; 3] = ["__init__.py", "index.js", "mod.rs"];

/// The files whose paths end in this one, in any letter case. The nearest to the top is the first.
pub fn files_called(name: &Path, files: &[PathBuf]) -> Vec<PathBuf> {
    let mut found = files.to_vec();
    found.retain(|file| is_called(file, name));
    found.sort_by_key(|file| file.components().count());
    found
}

pub fn is_called(file: &Path, name: &Path) -> bool {
    let lower_case = |path: &Path| PathBuf::from(path.to_string_lossy().to_lowercase());
    lower_case(file).ends_with(lower_case(name))
}

/// The exercise's own main program, which starts for everyone.
pub struct GivenMain {
    pub source: Source,
    text: String,
    /// The part of its text that can name another source.
    imports: String,
    /// The exercise's files. A student's copy of one is not the student's work.
    given: Vec<PathBuf>,
    /// The model's files, of which the first is the one that it uses. There are none without a model.
    pub models_files: Vec<PathBuf>,
}

impl GivenMain {
    pub fn new(source: Source, supplies: &Contents) -> Self {
        let text = read_text(&source.file).unwrap_or_default();
        Self {
            imports: imports(&source.file).unwrap_or(text.clone()),
            given: supplies.files().map(|(name, _)| name.to_owned()).collect(),
            models_files: Vec::new(),
            source,
            text,
        }
    }

    /// Finds the source in this folder that it uses, and then any others of the same name.
    pub fn uses(&self, files: &[PathBuf], folder: &Path) -> Vec<PathBuf> {
        let mut own = files.to_vec();
        own.retain(|file| {
            is_source_for(file, &self.source.file)
                && !self.is_copied_as(file)
                && !self.given.iter().any(|given| file.ends_with(given))
        });
        let imported: HashSet<&str> = identifiers(&self.imports).collect();
        let mentioned: HashSet<&str> = identifiers(&self.text).collect();
        own.sort_by_cached_key(|file| {
            (
                !self
                    .models_files
                    .first()
                    .is_some_and(|own| is_the_same_module(file, own)),
                !names_file(&imported, module(file)),
                !names_file(&mentioned, module(file)),
                is_named_as_a_test(file.strip_prefix(folder).unwrap_or(file)),
                file.components().count(),
            )
        });
        let first = own.first().cloned().unwrap_or_default();
        own.retain(|file| module(file).file_name() == module(&first).file_name());
        own
    }

    /// Whether its text names this source.
    pub fn names(&self, file: &Path) -> bool {
        names_file(&identifiers(&self.text).collect(), module(file))
    }

    /// The name that it looks for, if this file of a student's must stand in for one of that name. A
    /// compiler goes by what a source holds, so that needs none.
    pub fn name_to_take(&self, file: &Path) -> Option<&OsStr> {
        let used = self.models_files.first()?;
        let has_a_known_name = self
            .models_files
            .iter()
            .any(|own| is_the_same_module(file, own));
        if has_a_known_name || self.source.start.is_compiled() || module(used) != used {
            return None;
        }
        used.file_name()
    }

    /// Puts it where it can import this file, in the place of any copy, and returns its path there.
    pub fn put_beside(&self, used: &Path, contents: &mut Contents) -> PathBuf {
        let mut imported = module(used);
        while let Some(package) = imported.parent()
            && self.imports_from(package, imported)
        {
            imported = package;
        }
        contents.leave_out(|name, _| self.is_copied_as(name));
        let path = imported.with_file_name(self.source.name());
        contents.put(&path, &self.source.file);
        path
    }

    /// The Java package of the student's file, unless it imports from that. An IDE chooses one.
    pub fn package_to_join(&self, used: &Path) -> Option<String> {
        if !has_extension(used, "java") {
            return None;
        }
        java::package_of(used)
            .filter(|package| !self.imports.contains(&format!("import {package}.")))
    }

    /// Whether the file is a student's own version of it.
    pub fn is_copied_as(&self, file: &Path) -> bool {
        is_called(file, self.source.name().as_ref())
    }

    /// Whether it names the module by its folder, as in `bank.account` and `./bank/account.js`.
    fn imports_from(&self, package: &Path, module: &Path) -> bool {
        let (Some(package), Some(module)) = (package.file_name(), module.file_stem()) else {
            return false;
        };
        let spelled = |joint| format!("{}{joint}{}", package.display(), module.display());
        [".", "/", " import "]
            .into_iter()
            .any(|joint| self.imports.contains(&spelled(joint)))
    }
}

fn is_the_same_module(one: &Path, other: &Path) -> bool {
    module(one).file_stem() == module(other).file_stem()
}

/// What an import calls the file: the file itself, or the package that it stands for.
pub fn module(file: &Path) -> &Path {
    match file.parent() {
        Some(package) if PACKAGE_FILES.iter().any(|name| file.ends_with(name)) => package,
        _ => file,
    }
}
