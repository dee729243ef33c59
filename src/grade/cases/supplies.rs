//! The files of an exercise's folder that every program gets: data, and helpers.

use std::fs::File;
use std::path::Path;

use anyhow::{Context, Result};

use super::folder::hides_its_cases;
use super::kattis;
use crate::grade::clutter::{is_backup, is_clutter, is_virtual_environment};
use crate::grade::escape::visible_path;
use crate::grade::exercise_files::{holds_a_cases_files, is_a_case, is_test_file};
use crate::grade::names::{has_any_extension, has_extension};
use crate::grade::out_folder::reports::is_from_an_earlier_run;
use crate::grade::program::kinds::{is_binary, is_document};
use crate::grade::program::source::Source;
use crate::grade::run::contents::Contents;
use crate::grade::submissions::listing::files_in;
use crate::grade::walk::{OffLimits, Owner, walk};

/// Collects the files that every program is given. `model` is the model's file or folder, which is
/// left out.
pub fn gather(folder: &Path, model: Option<&Path>, off_limits: &OffLimits) -> Result<Contents> {
    let models_files = model
        .map(|model| files_in(model, Owner::Teacher, off_limits).files)
        .unwrap_or_default();
    let is_supplied = |path: &Path| {
        let is_secret = is_test_file(path)
            || model.is_some_and(|model| is_a_form_of(path, model))
            || models_files
                .iter()
                .any(|source| is_compiled_from(path, source))
            || path == folder.join("submissions")
            || holds_a_cases_files(path)
            || holds_hidden_cases(path)
            || kattis::is_extra(path)
            || is_from_an_earlier_run(path)
            || off_limits.holds(path);
        !is_secret && !is_backup(path) && !is_clutter(path) && !is_virtual_environment(path)
    };
    let mut supplies = Contents::default();
    supplies.add(folder, folder, Owner::Teacher, is_supplied)?;
    for (_, file) in supplies.files() {
        File::open(file).with_context(|| format!("cannot read {}", visible_path(file)))?;
    }
    Ok(supplies)
}

fn holds_hidden_cases(folder: &Path) -> bool {
    let mut files = walk(folder, Owner::Teacher, |_| true).flatten();
    hides_its_cases(folder) && files.any(|found| is_a_case(found.path()))
}

/// Whether it is the model, its backup, or the same program in another language.
fn is_a_form_of(path: &Path, model: &Path) -> bool {
    if path.with_extension("") == model.with_extension("") {
        let is_program = Source::of(path, None).is_some() && !is_document(path);
        return path == model || is_program || has_extension(path, "bak");
    }
    path.with_extension("") == model
}

/// Whether a compiler may have made the file from this source of the model's.
fn is_compiled_from(file: &Path, source: &Path) -> bool {
    // One Java file may hold several classes.
    if has_extension(source, "java") && has_extension(file, "class") {
        return true;
    }
    file.file_stem() == source.file_stem()
        && (has_any_extension(file, &["class", "exe", "o", "pyc"]) || is_binary(file))
}
