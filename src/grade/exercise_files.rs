//! The names that have a meaning in an exercise's folder.

use std::path::Path;

use super::names::{has_any_extension, has_extension};

/// The extension of a case's script.
pub const SCRIPT: &str = "in";

/// The extension of a case's command-line arguments.
pub const ARGUMENTS: &str = "args";

/// The extensions of a case's expected output. Where a script has both, the first counts.
pub const OUTPUTS: [&str; 2] = ["out", "ans"];

/// The extension of the folder of a case's own files.
pub const CASE_FILES: &str = "files";

/// The folder of the cases that students are not shown.
pub const HIDDEN_FOLDER: &str = "hidden";

pub const OPTIONS_FILE: &str = "exercise.toml";

/// Whether it tells how to grade: a case's file, even an output saved as `b.out.txt`, or the options.
pub fn is_test_file(file: &Path) -> bool {
    file.is_file()
        && (is_a_case(file)
            || file.ends_with(OPTIONS_FILE)
            || has_any_extension(file, &OUTPUTS)
            || has_any_extension(&file.with_extension(""), &OUTPUTS))
}

/// Whether a file of this name makes a case.
pub fn is_a_case(file: &Path) -> bool {
    has_any_extension(file, &[SCRIPT, ARGUMENTS])
}

/// Whether it is a folder `NAME.files` beside its case.
pub fn holds_a_cases_files(folder: &Path) -> bool {
    let extensions = [SCRIPT, "IN", "In", ARGUMENTS, "ARGS"];
    has_extension(folder, CASE_FILES)
        && extensions
            .iter()
            .any(|kind| folder.with_extension(kind).is_file())
}

pub fn is_called_hidden(folder: &Path) -> bool {
    folder
        .file_name()
        .is_some_and(|name| name.eq_ignore_ascii_case(HIDDEN_FOLDER))
}
