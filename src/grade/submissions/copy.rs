//! Which of a submission's files are copied into a working folder.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::main_file::GivenMain;
use crate::grade::escape::visible_path;
use crate::grade::files::{
    OffLimits, PACKAGES, entries, head, is_document, is_test_file, is_text, is_virtual_environment,
    read_text, walk,
};
use crate::grade::identifiers::{identifiers, names_file};
use crate::grade::options::Options;
use crate::grade::program::languages::{Language, is_header};
use crate::grade::program::recipe::{BUILD_FOLDER, Recipe};
use crate::grade::program::source::{MainSign, Source};
use crate::grade::run::contents::Contents;

/// The names that are left out of a working folder. A program needs none, and the last five would
/// choose the grader's compiler for it.
const NEVER_COPIED: [&str; 9] = [
    ".git",
    "CMakeFiles",
    "__pycache__",
    BUILD_FOLDER,
    "rust-toolchain",
    "rust-toolchain.toml",
    ".tool-versions",
    ".python-version",
    ".java-version",
];
/// The files and folders that a program uses without naming them.
const USED_UNNAMED: [&str; 2] = ["include", "package.json"];
const MOST_SOURCES: usize = 100;
const LARGEST_SOURCE_BYTES: u64 = 1024 * 1024;

/// How much of a submission's folder is its own.
#[derive(Clone, Copy)]
pub enum Extent {
    WholeFolder,
    /// Only the file, since the others are classmates' or the exercise's.
    FileAlone,
    /// The file and what it uses, since the folder may be anything, such as all the teacher's
    /// downloads.
    FileAndWhatItUses,
}

pub fn own_files(
    file: &Path,
    folder: &Path,
    extent: Extent,
    off_limits: &OffLimits,
) -> Result<Contents> {
    let is_wanted = |path: &Path| is_copied(path, off_limits);
    let mut contents = Contents::default();
    match extent {
        Extent::WholeFolder => contents.add(folder, folder, is_wanted)?,
        Extent::FileAlone => contents.add(folder, file, is_wanted)?,
        Extent::FileAndWhatItUses => {
            for used in with_what_it_uses(file, folder, off_limits) {
                // A word such as `data` may name a vast folder by chance, which is then left out.
                let mut more = contents.clone();
                match more.add(folder, &used, is_wanted) {
                    Ok(()) => contents = more,
                    Err(error) if used == file => return Err(error),
                    Err(_) => {}
                }
            }
        }
    }
    // Node also looks for packages in the folders above a program.
    let real_folder = Path::new(".").join(folder).canonicalize()?;
    let mut packages = real_folder.ancestors().map(|above| above.join(PACKAGES));
    if Language::of(file) == Some(Language::JavaScript)
        && let Some(packages) = packages.find(|packages| packages.is_dir())
    {
        contents.link_unless_present(PACKAGES, packages);
    }
    Ok(contents)
}

/// Fills a working folder: takes the checked files out of a program's own, and lays the exercise's
/// files over them. Returns what to start, and the source files whose place a different one took.
pub fn add_supplies(
    own: &mut Contents,
    supplies: &Contents,
    source: &Source,
    folder: &Path,
    given_main: Option<&GivenMain>,
    options: &Options,
) -> Result<(Recipe, Vec<String>)> {
    let program = source.file.strip_prefix(folder)?;
    let mut recipe = Recipe {
        file: program.to_owned(),
        start: source.start.clone(),
        build: None,
        python_path: None,
        package: None,
    };
    if source.start.is_project() {
        let depth = options.main.as_ref().map_or(1, |name| name.iter().count());
        let top = program.ancestors().nth(depth).unwrap_or(program);
        recipe.file = top.join(BUILD_FOLDER);
    }
    let mut replaced = Vec::new();
    for (name, original) in own.files() {
        let is_source = Language::of(name).is_some()
            || is_header(name)
            || name.extension() == program.extension();
        let takes_its_place = |(given, teachers): (&Path, &Path)| {
            name.ends_with(given) && read_text(teachers).ok() != read_text(original).ok()
        };
        if is_source && name != recipe.file && supplies.files().any(takes_its_place) {
            replaced.push(visible_path(name));
        }
    }
    if let Some(given) = given_main {
        recipe.file = given.put_beside(program, own);
        recipe.package = given.package_to_join(&source.file);
    }
    // A copy from a student's own trial must not pass for the program's work.
    for name in &options.check_file {
        own.remove(&[name.clone(), recipe.file.with_file_name(name)]);
    }
    own.overlay(supplies, &recipe.file);
    if source.start.is_project() && options.build.is_some() {
        let stale = stale_program(own, supplies, &recipe.file, options);
        own.remove(stale.as_slice());
    }
    Ok((recipe, replaced))
}

/// The file that `--run` names, which the build must make. A source is none: one in a known language,
/// the file of `--main`, or a script that the exercise gives.
fn stale_program(
    own: &Contents,
    supplies: &Contents,
    beside: &Path,
    options: &Options,
) -> Option<PathBuf> {
    let run = options.run.as_ref()?;
    let words = run.words();
    let mut names = words
        .iter()
        .map(|word| Path::new(word).strip_prefix(".").unwrap_or(word.as_ref()));
    let is_there = |name: &Path| own.original_of(&beside.with_file_name(name)).is_some();
    let name = names.find(|name| run.own_program().is_some() || is_there(name))?;
    let given = supplies.original_of(name).map(head);
    if Language::of(name).is_some()
        || options.main.as_deref() == Some(name)
        || given.is_some_and(|start| is_text(&start))
    {
        return None;
    }
    Some(beside.with_file_name(name))
}

fn is_copied(path: &Path, off_limits: &OffLimits) -> bool {
    !NEVER_COPIED.iter().any(|name| path.ends_with(name))
        && !is_virtual_environment(path)
        && !off_limits.holds(path)
}

/// The file, the neighbours that it names or may be compiled with, and those that they name.
fn with_what_it_uses(file: &Path, folder: &Path, off_limits: &OffLimits) -> Vec<PathBuf> {
    let mut neighbours = entries(folder).unwrap_or_default();
    neighbours
        .retain(|other| other != file && !is_test_file(other) && is_copied(other, off_limits));
    let mut used = vec![file.to_owned()];
    used.extend(neighbours.extract_if(.., |other| is_used_unnamed(other, file)));

    let mut read = 0;
    while let Some(user) = used.get(read) {
        let text = source_text(user, off_limits);
        let words = identifiers(&text).collect();
        used.extend(neighbours.extract_if(.., |other| names_file(&words, other)));
        read += 1;
    }
    used
}

/// The text of the file, or of the folder's files, as far as they may be source code.
fn source_text(top: &Path, off_limits: &OffLimits) -> String {
    let mut text = String::new();
    let found = walk(top, |path| is_copied(path, off_limits)).flatten();
    for file in found.take(MOST_SOURCES) {
        let is_small_file = file
            .metadata()
            .is_ok_and(|file| file.is_file() && file.len() <= LARGEST_SOURCE_BYTES);
        if is_small_file && !is_document(file.path()) {
            text += &read_text(file.path()).unwrap_or_default();
            text.push('\n');
        }
    }
    text
}

fn is_used_unnamed(other: &Path, program: &Path) -> bool {
    let language = Language::of(program);
    let may_be_linked = language.is_some_and(Language::is_c_or_cpp)
        && Language::of(other) == language
        && MainSign::of(other) != MainSign::InCode;
    may_be_linked || USED_UNNAMED.iter().any(|name| other.ends_with(name))
}

/// Whether the exercise's `node_modules` will hide one that lies in this program's own folder.
pub fn hides_packages(own: &Contents, supplies: &Contents, folder: &Path, program: &Path) -> bool {
    let (Some(given), Ok(folder)) = (
        supplies.target_of(PACKAGES.as_ref()),
        Path::new(".").join(folder).canonicalize(),
    ) else {
        return false;
    };
    let links = [PathBuf::from(PACKAGES), program.with_file_name(PACKAGES)];
    let mut targets = links.iter().filter_map(|link| own.target_of(link));
    targets.any(|target| target != given && target.starts_with(&folder))
}
