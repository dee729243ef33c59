//! Which other sources are compiled with a program.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::languages::{Language, is_header};
use super::source::{code, has_main};
use crate::grade::files::{identifiers, names_file};
use crate::grade::run::contents::Contents;

/// What one call of the compiler is given. The paths are within the working folder.
#[derive(PartialEq)]
pub struct Inputs {
    /// The program's own file is the first.
    pub sources: Vec<PathBuf>,
    pub header_folders: Vec<PathBuf>,
}

impl Inputs {
    pub fn only(file: &Path) -> Self {
        Self {
            sources: vec![file.to_owned()],
            header_folders: Vec::new(),
        }
    }
}

struct Unit<'a> {
    name: &'a Path,
    text: String,
}

/// The sets of sources to compile, in turn: those that the program names, since an unused one may
/// be broken; none, since it may name one by chance; and with every folder of headers, the named
/// ones and then all.
pub fn inputs_to_try(file: &Path, language: Language, contents: &Contents) -> Vec<Inputs> {
    // `rustc` finds the modules by itself.
    if language == Language::Rust {
        return vec![Inputs::only(file)];
    }
    let units = linkable_sources(file, language, contents);
    let named = Inputs {
        sources: named_by_the_first(&units),
        header_folders: Vec::new(),
    };
    let with_headers = Inputs {
        sources: named.sources.clone(),
        header_folders: header_folders(language, contents),
    };
    let everything = Inputs {
        sources: units.iter().map(|unit| unit.name.to_owned()).collect(),
        header_folders: header_folders(language, contents),
    };
    let mut different = Vec::new();
    for inputs in [named, Inputs::only(file), with_headers, everything] {
        if !different.contains(&inputs) {
            different.push(inputs);
        }
    }
    different
}

/// Reads the program, and then each source that could be compiled with it, one of each name.
fn linkable_sources<'a>(file: &Path, language: Language, contents: &'a Contents) -> Vec<Unit<'a>> {
    let mut files: Vec<(&Path, &Path)> = contents.files().collect();
    // Two `main`s cannot be linked, but each Java class may have its own.
    files.retain(|&(name, original)| {
        name == file
            || (Language::of(name) == Some(language)
                && (language == Language::Java || !has_main(original)))
    });
    files.sort_by_key(|&(name, _)| (name != file, name.parent() != file.parent()));

    let mut stems = HashSet::new();
    let mut units: Vec<Unit> = Vec::new();
    for (name, original) in files {
        let is_included = units.iter().any(|unit| unit.includes(name));
        if stems.insert(name.file_stem()) && !is_included {
            let text = code(original).unwrap_or_default();
            units.push(Unit { name, text });
        }
    }
    units
}

/// The first unit, those that it names as a class or by a header, and those that they name.
fn named_by_the_first(units: &[Unit]) -> Vec<PathBuf> {
    let mut named: Vec<&Unit> = units.iter().take(1).collect();
    let mut read = 0;
    while let Some(&unit) = named.get(read) {
        let words = identifiers(&unit.text).collect();
        for other in units {
            if names_file(&words, other.name) && named.iter().all(|known| known.name != other.name)
            {
                named.push(other);
            }
        }
        read += 1;
    }
    named.iter().map(|unit| unit.name.to_owned()).collect()
}

fn header_folders(language: Language, contents: &Contents) -> Vec<PathBuf> {
    let mut folders: Vec<PathBuf> = Vec::new();
    for (name, _) in contents.files() {
        if language.is_c_or_cpp()
            && is_header(name)
            && let Some(folder) = name.parent()
            && !folders.iter().any(|known| known == folder)
        {
            folders.push(folder.to_owned());
        }
    }
    folders
}

impl Unit<'_> {
    fn includes(&self, other: &Path) -> bool {
        let name = other.file_name().unwrap_or_default().display();
        self.text.contains(&format!("\"{name}\"")) || self.text.contains(&format!("/{name}\""))
    }
}
