//! A teacher's folder of `NAME.in` scripts, and the expected outputs beside them.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use bstr::ByteSlice;
use walkdir::DirEntry;

use super::case::{Case, UNPUBLISHED};
use super::kattis;
use super::model::MODEL;
use crate::dialogue::streams::warn;
use crate::grade::clutter::{is_backup, is_clutter, is_searched};
use crate::grade::escape::visible_path;
use crate::grade::exercise_files::{
    ARGUMENTS, CASE_FILES, OUTPUTS, SCRIPT, holds_a_cases_files, is_a_case, is_called_hidden,
};
use crate::grade::names::has_extension;
use crate::grade::program::kinds::is_binary;
use crate::grade::program::source::Source;
use crate::grade::reading::read_text;
use crate::grade::run::contents::Contents;
use crate::grade::settings::Grading;
use crate::grade::walk::{OffLimits, Owner, ensure_shallow, walk};

/// Reads a case from each script. Its name keeps the extension, so that it cannot equal a built-in
/// one's.
pub fn cases(folder: &Path, grading: &Grading, off_limits: &OffLimits) -> Result<Vec<Case>> {
    let files = files(folder, off_limits)?;
    let mut outputs: BTreeMap<PathBuf, &PathBuf> = BTreeMap::new();
    for extension in OUTPUTS {
        for file in files.iter().filter(|file| has_extension(file, extension)) {
            let first = *outputs.entry(file.with_extension(SCRIPT)).or_insert(file);
            if first != file {
                warn_of_unused(file, "there is", first);
            }
        }
    }
    // Both go by the name of the case's script, with its extension in lower case.
    let (mut scripts, mut argument_files) = (BTreeSet::new(), BTreeMap::new());
    for file in &files {
        if has_extension(file, SCRIPT) {
            scripts.insert(file.with_extension(SCRIPT));
        } else if has_extension(file, ARGUMENTS) {
            argument_files.insert(file.with_extension(SCRIPT), file);
        }
    }
    let is_a_handout = grading.exercise.handout().is_some();
    let mut cases = Vec::new();
    for source in files.iter().filter(|file| is_a_case(file)) {
        let name = &source.with_extension(SCRIPT);
        let (script, arguments);
        if has_extension(source, SCRIPT) {
            (script, arguments) = (Some(source), argument_files.remove(name));
        } else if scripts.contains(name) {
            continue;
        } else if is_a_handout {
            warn_of_unused(source, "there is no", name);
            continue;
        } else {
            (script, arguments) = (None, Some(source));
        }
        let within = source.strip_prefix(folder)?;
        // The exercise's own folder hides nothing by its name, but one of added cases does.
        let mut searched = source.ancestors().skip(1).take_while(|&above| {
            above.starts_with(folder) && grading.exercise.folder() != Some(above)
        });
        let mut case = Case {
            name: visible_path(within),
            rule: "The program prints what is expected for this input.".to_owned(),
            is_hidden: searched.any(hides_its_cases),
            input_file: Some(source.clone()),
            output_file: outputs.remove(name).cloned(),
            files: own_files(source)?,
            ..Case::default()
        };
        if is_a_handout {
            case.rule = "The program follows the handout on the teacher's own input.".to_owned();
            case.comparison = UNPUBLISHED;
        } else if let Some(file) = arguments {
            case.arguments = read_arguments(file).with_context(|| visible_path(file))?;
        }
        read_files(&mut case, script, grading)?;
        cases.push(case);
    }
    if !is_a_handout {
        kattis::ensure_nothing_is_ignored(folder, &files, &cases, &grading.comparing)?;
    }
    // What students are shown comes first, so that a first failure is one that they can see.
    cases.sort_by_key(|case| case.is_hidden);
    for file in files.iter().filter(|file| has_extension(file, "txt")) {
        let meant = file.with_extension("");
        let script = meant.with_extension(SCRIPT);
        if has_extension(&meant, ARGUMENTS) && scripts.contains(&script) {
            warn_of_unused(file, "arguments are read only from", &meant);
        }
    }
    for (script, output) in outputs {
        warn_of_unused(output, "there is no", &script);
    }
    ensure!(
        !cases.is_empty(),
        "{} holds no *.in script",
        visible_path(folder)
    );
    Ok(cases)
}

/// Whether students are not shown the cases in this folder.
pub fn hides_its_cases(folder: &Path) -> bool {
    is_called_hidden(folder) || kattis::is_secret(folder)
}

/// Whether the file lies in a folder called `hidden`, by its path within the exercise.
fn lies_in_hidden(file: &Path) -> bool {
    file.ancestors().skip(1).any(is_called_hidden)
}

/// What lies in `NAME.files`, beside the case's file.
fn own_files(case: &Path) -> Result<Contents> {
    let (folder, mut files) = (case.with_extension(CASE_FILES), Contents::default());
    if folder.is_dir() {
        files.add(&folder, &folder, Owner::Teacher, |path| {
            !is_clutter(path) && !is_backup(path)
        })?;
    }
    Ok(files)
}

fn warn_of_unused(file: &Path, reason: &str, other: &Path) {
    let (file, other) = (visible_path(file), visible_path(other));
    warn(format!("{file} is not used, since {reason} {other}"));
}

/// The files at the top and the hidden ones, if a case is at the top. Otherwise, those at any depth.
fn files(folder: &Path, off_limits: &OffLimits) -> Result<Vec<PathBuf>> {
    folder.read_dir().with_context(|| visible_path(folder))?;
    let mut files = Vec::new();
    let is_the_model = |path: &Path| {
        let is_program = |found: DirEntry| Source::of(found.path(), None).is_some();
        path == folder.join(MODEL)
            && walk(path, Owner::Teacher, |_| true)
                .flatten()
                .any(is_program)
    };
    let is_wanted = |path: &Path| {
        is_searched(path, off_limits)
            && !kattis::is_extra(path)
            && !is_the_model(path)
            && !holds_a_cases_files(path)
    };
    for found in walk(folder, Owner::Teacher, is_wanted) {
        match found {
            Ok(found) if found.file_type().is_dir() => ensure_shallow(folder, &found)?,
            // A compiler calls its program `a.out`.
            Ok(found) if is_binary(found.path()) => {}
            Ok(found) => files.push(found.into_path()),
            // A script that is a broken link is an error when it is read.
            Err(error) => files.extend(error.path().map(Path::to_owned)),
        }
    }
    files.sort();
    let is_always_taken = |file: &Path| file.strip_prefix(folder).is_ok_and(lies_in_hidden);
    let scripts = files
        .iter()
        .filter(|file| is_a_case(file) && !is_always_taken(file));
    let mut with_scripts: BTreeSet<&Path> = scripts.filter_map(|script| script.parent()).collect();
    if with_scripts.remove(folder) {
        if !with_scripts.is_empty() {
            let names = Vec::from_iter(with_scripts.into_iter().map(visible_path)).join(", ");
            warn(format!(
                "the scripts in {names} are left out, since there are scripts above them"
            ));
        }
        files.retain(|file| file.parent() == Some(folder) || is_always_taken(file));
    }
    Ok(files)
}

fn read_arguments(file: &Path) -> Result<Vec<String>> {
    let text = read_text(file)?;
    ensure!(!text.contains('\0'), "an argument cannot hold a NUL byte");
    Ok(shell_words::split(&text)?)
}

fn read_files(case: &mut Case, script: Option<&PathBuf>, grading: &Grading) -> Result<()> {
    let mut input = String::new();
    if let Some(script) = script {
        input = read_text(script).with_context(|| visible_path(script))?;
    }
    if !grading.comparing.is_strict() && !input.is_empty() && !input.ends_with('\n') {
        input.push('\n');
        case.has_added_line_end = true;
    }
    case.dialogue.input = input;
    if let Some(file) = &case.output_file {
        let output = read_text(file)
            .with_context(|| visible_path(file))?
            .into_bytes();
        let last_line = output.lines().next_back();
        case.comparison.ignores_last_empty_lines =
            last_line.is_some_and(|line| line.trim_ascii().is_empty());
        case.dialogue.output = output;
    }
    Ok(())
}
