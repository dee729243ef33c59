//! Lays the exercise's files over a program's own, and takes out what must not be there.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::main_file::GivenMain;
use crate::grade::escape::visible_path;
use crate::grade::files::{PACKAGES, head, is_text, read_text};
use crate::grade::options::Options;
use crate::grade::program::languages::{Language, is_header};
use crate::grade::program::recipe::{BUILD_FOLDER, Recipe};
use crate::grade::program::source::Source;
use crate::grade::run::contents::Contents;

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

/// Whether the exercise's `node_modules` will hide one that lies in this program's own folder.
pub fn hides_packages(own: &Contents, supplies: &Contents, folder: &Path, program: &Path) -> bool {
    let (Some(given), Ok(folder)) = (
        supplies.packages_at(PACKAGES.as_ref()),
        Path::new(".").join(folder).canonicalize(),
    ) else {
        return false;
    };
    let links = [PathBuf::from(PACKAGES), program.with_file_name(PACKAGES)];
    let mut targets = links.iter().filter_map(|link| own.packages_at(link));
    targets.any(|target| target != given && target.starts_with(&folder))
}
