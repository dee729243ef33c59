//! Which other sources are compiled with a program.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::kinds::is_named_as_a_test;
use super::languages::{Language, is_header};
use super::source::{MainSign, code};
use crate::grade::names::{identifiers, names_file};
use crate::grade::run::contents::Contents;

/// What one call of the compiler is given. The paths are within the working folder.
#[derive(Default)]
pub struct Inputs {
    /// The files to compile. The program's own is the first.
    pub sources: Vec<PathBuf>,
    pub header_folders: Vec<PathBuf>,
    /// Whether the sources may hold other programs, so that their errors are not shown to the
    /// student.
    pub is_last_resort: bool,
}

impl Inputs {
    pub fn only(file: &Path) -> Self {
        Self {
            sources: vec![file.to_owned()],
            ..Self::default()
        }
    }

    fn of(units: &[&Unit], header_folders: &[PathBuf]) -> Self {
        Self {
            sources: units.iter().map(|unit| unit.name.to_owned()).collect(),
            header_folders: header_folders.to_vec(),
            is_last_resort: false,
        }
    }
}

/// A source file that has been read.
struct Unit<'a> {
    name: &'a Path,
    code: String,
    main: MainSign,
}

/// Lists the sets of sources to compile the file with, in the order in which they are tried.
pub fn inputs_to_try(file: &Path, language: Language, contents: &Contents) -> Vec<Inputs> {
    // `rustc` finds the modules by itself.
    if language == Language::Rust {
        return vec![Inputs::only(file)];
    }
    let units = read_units(file, language, contents);
    let headers = header_folders(language, contents);
    let up_to = |most: MainSign| linkable(&units, |unit| unit.main <= most);
    let without_tests = |most: MainSign| {
        linkable(&units, |unit| {
            unit.main <= most && !is_named_as_a_test(unit.name)
        })
    };
    let named = named_by_the_program(&up_to(MainSign::InText));
    let all = [
        // An unused source may be broken, and the program may name one by chance.
        Inputs::of(&named, &[]),
        Inputs::only(file),
        Inputs::of(&named, &headers),
        Inputs::of(&without_tests(MainSign::InText), &headers),
        // Two `main`s cannot be linked, but one may have been overlooked, or only have seemed to be there.
        Inputs::of(&without_tests(MainSign::None), &headers),
        Inputs::of(&named_by_the_program(&up_to(MainSign::InCode)), &headers),
        Inputs {
            is_last_resort: true,
            ..Inputs::of(&up_to(MainSign::Conditional), &headers)
        },
    ];
    let mut different: Vec<Inputs> = Vec::new();
    for inputs in all {
        let is_the_same = |earlier: &Inputs| {
            earlier.sources == inputs.sources && earlier.header_folders == inputs.header_folders
        };
        if !different.iter().any(is_the_same) {
            different.push(inputs);
        }
    }
    different
}

/// Reads the program, and then the other sources in its language, the nearest first.
fn read_units<'a>(file: &Path, language: Language, contents: &'a Contents) -> Vec<Unit<'a>> {
    let mut units = Vec::new();
    for (name, original) in contents.files() {
        if Language::of(name) == Some(language) {
            // Each Java class may have a `main` of its own.
            let mut main = MainSign::None;
            if language != Language::Java && name != file {
                main = MainSign::of(original);
            }
            let code = code(original).unwrap_or_default();
            units.push(Unit { name, code, main });
        }
    }
    units.sort_by_key(|unit| {
        let is_elsewhere = unit.name.parent() != file.parent();
        (unit.name != file, is_elsewhere, unit.name.iter().count())
    });
    units
}

/// Picks the program and the wanted units, one of each name, without those that another one
/// includes.
fn linkable<'a>(units: &'a [Unit], is_wanted: impl Fn(&Unit) -> bool) -> Vec<&'a Unit<'a>> {
    let mut stems = HashSet::new();
    let mut kept: Vec<&Unit> = Vec::new();
    for unit in units {
        if (kept.is_empty() || is_wanted(unit))
            && stems.insert(unit.name.file_stem())
            && !kept.iter().any(|earlier| earlier.includes(unit.name))
        {
            kept.push(unit);
        }
    }
    kept
}

/// Picks the program, the units that it names as a class or by a header, and those that they name.
fn named_by_the_program<'a>(units: &[&'a Unit<'a>]) -> Vec<&'a Unit<'a>> {
    let mut named: Vec<&Unit> = units.iter().copied().take(1).collect();
    let mut read = 0;
    while let Some(&unit) = named.get(read) {
        let words = identifiers(&unit.code).collect();
        for other in units {
            if names_file(&words, other.name) && named.iter().all(|known| known.name != other.name)
            {
                named.push(other);
            }
        }
        read += 1;
    }
    named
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
        self.code.contains(&format!("\"{name}\"")) || self.code.contains(&format!("/{name}\""))
    }
}
