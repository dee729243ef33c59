//! The files of an exercise's folder that every program gets: data, and helpers.

use std::fs::File;
use std::path::Path;

use anyhow::{Context, Result};

use crate::grade::escape::visible_path;
use crate::grade::files::{
    FEEDBACK_FOLDER, MARKS_FILE, OffLimits, has_extension, is_clutter, is_document, is_test_file,
    is_virtual_environment,
};
use crate::grade::program::source::Source;
use crate::grade::run::contents::Contents;

/// Where a Kattis package keeps its solutions.
const SOLUTIONS: &str = "submissions";

pub fn gather(folder: &Path, model: Option<&Path>, off_limits: &OffLimits) -> Result<Contents> {
    let is_supplied = |path: &Path| {
        let is_secret = is_test_file(path)
            || model.is_some_and(|model| is_a_form_of(path, model))
            || path == folder.join(SOLUTIONS)
            || is_from_an_earlier_run(path)
            || off_limits.holds(path);
        !is_secret && !is_clutter(path) && !is_virtual_environment(path)
    };
    let mut supplies = Contents::default();
    supplies.add(folder, folder, is_supplied)?;
    for (_, file) in supplies.files() {
        File::open(file).with_context(|| format!("cannot read {}", visible_path(file)))?;
    }
    Ok(supplies)
}

/// The model, an editor's backup of it, or the same program compiled or in another language.
fn is_a_form_of(path: &Path, model: &Path) -> bool {
    if path.with_extension("") == model.with_extension("") {
        let is_program = Source::of(path, None).is_some() && !is_document(path);
        let is_backup =
            path.as_os_str().as_encoded_bytes().ends_with(b"~") || has_extension(path, "bak");
        return path == model || is_program || is_backup || has_extension(path, "class");
    }
    // As in `model.py.bak`.
    path.with_extension("") == model
}

/// Whether it is a folder of results, or one of the results where `--out` was the exercise itself.
fn is_from_an_earlier_run(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let is_named_as_result =
        name == FEEDBACK_FOLDER || (name.starts_with("marks") && name.ends_with(".csv"));
    holds_results(path) || (is_named_as_result && path.parent().is_some_and(holds_results))
}

fn holds_results(path: &Path) -> bool {
    path.join(MARKS_FILE).is_file() && path.join(FEEDBACK_FOLDER).is_dir()
}
