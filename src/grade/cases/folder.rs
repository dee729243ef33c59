//! A teacher's folder of `NAME.in` scripts, and the expected outputs beside them.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use bstr::ByteSlice;
use walkdir::DirEntry;

use super::case::{Case, UNPUBLISHED};
use super::model::MODEL;
use super::supplies::is_kattis_extra;
use crate::dialogue::streams::warn;
use crate::grade::escape::visible_path;
use crate::grade::files::{
    ARGUMENTS, OUTPUTS, SCRIPT, has_extension, is_binary, is_searched, read_text,
};
use crate::grade::program::source::Source;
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
    let mut cases = Vec::new();
    for script in files.iter().filter(|file| has_extension(file, SCRIPT)) {
        let mut case = Case {
            name: visible_path(script.strip_prefix(folder)?),
            rule: "The program prints what is expected for this input.".to_owned(),
            input_file: Some(script.clone()),
            output_file: outputs.remove(&script.with_extension(SCRIPT)).cloned(),
            ..Case::default()
        };
        if grading.exercise.handout().is_some() {
            case.rule = "The program follows the handout on the teacher's own input.".to_owned();
            case.comparison = UNPUBLISHED;
        }
        read_files(&mut case, script, grading)?;
        cases.push(case);
    }
    for file in files.iter().filter(|file| has_extension(file, ARGUMENTS)) {
        let script = file.with_extension(SCRIPT);
        match cases.iter_mut().find(|case| has_script(case, &script)) {
            // A handout's program takes none.
            Some(_) if grading.exercise.handout().is_some() => {}
            Some(case) => {
                case.arguments = read_arguments(file).with_context(|| visible_path(file))?
            }
            None => warn_of_unused(file, "there is no", &script),
        }
    }
    for file in files.iter().filter(|file| has_extension(file, "txt")) {
        let meant = file.with_extension("");
        let script = meant.with_extension(SCRIPT);
        if has_extension(&meant, ARGUMENTS) && cases.iter().any(|case| has_script(case, &script)) {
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

/// Whether the case's script has this name, with its extension in any letter case.
fn has_script(case: &Case, script: &Path) -> bool {
    case.input_file
        .as_ref()
        .is_some_and(|file| file.with_extension(SCRIPT) == script)
}

fn warn_of_unused(file: &Path, reason: &str, other: &Path) {
    let (file, other) = (visible_path(file), visible_path(other));
    warn(format!("{file} is not used, since {reason} {other}"));
}

/// The files at the top, if a script is among them. Otherwise, those at any depth.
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
        is_searched(path, off_limits) && !is_kattis_extra(path) && !is_the_model(path)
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
    let scripts = files.iter().filter(|file| has_extension(file, SCRIPT));
    let mut with_scripts: BTreeSet<&Path> = scripts.filter_map(|script| script.parent()).collect();
    if with_scripts.remove(folder) {
        if !with_scripts.is_empty() {
            let names = Vec::from_iter(with_scripts.into_iter().map(visible_path)).join(", ");
            warn(format!(
                "the scripts in {names} are left out, since there are scripts above them"
            ));
        }
        files.retain(|file| file.parent() == Some(folder));
    }
    Ok(files)
}

fn read_arguments(file: &Path) -> Result<Vec<String>> {
    let text = read_text(file)?;
    ensure!(!text.contains('\0'), "an argument cannot hold a NUL byte");
    Ok(shell_words::split(&text)?)
}

fn read_files(case: &mut Case, script: &Path, grading: &Grading) -> Result<()> {
    let mut input = read_text(script).with_context(|| visible_path(script))?;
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
