//! The parts of a Kattis package that mean more than their place in an ordinary exercise would.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use anyhow::{Result, bail, ensure};
use regex_lite::Regex;

use super::case::Case;
use crate::grade::clutter::entries;
use crate::grade::escape::visible_path;
use crate::grade::exercise_files::{ARGUMENTS, OPTIONS_FILE};
use crate::grade::names::has_extension;
use crate::grade::reading::read_text;
use crate::grade::settings::Comparing;
use crate::grade::walk::resolved;

/// The folders that a package keeps for testing the problem itself.
const EXTRAS: [&str; 4] = [
    "generators",
    "invalid_input",
    "invalid_output",
    "valid_output",
];

/// Whether it is a folder that holds neither cases nor data. In another kind of exercise, a folder
/// of the same name may hold either.
pub fn is_extra(path: &Path) -> bool {
    EXTRAS.iter().any(|name| path.ends_with(name)) && lies_in_a_package(path)
}

fn lies_in_a_package(path: &Path) -> bool {
    let signs = [
        "problem.yaml",
        "secret",
        "sample",
        "data/secret",
        "data/sample",
    ];
    signs.iter().any(|sign| path.with_file_name(sign).exists())
}

/// Whether it is the folder of a package's hidden cases.
pub fn is_secret(folder: &Path) -> bool {
    folder.ends_with("secret")
        && (folder.ends_with("data/secret")
            || resolved(folder).is_ok_and(|real| real.ends_with("data/secret")))
}

/// Fails if Kattis would run or judge a program in a way that is not followed here. The files are
/// those among which the package's cases were found.
pub fn ensure_nothing_is_ignored(
    folder: &Path,
    files: &[PathBuf],
    cases: &[Case],
    comparing: &Comparing,
) -> Result<()> {
    for validator in ["output_validator", "output_validators"].map(|name| folder.join(name)) {
        ensure!(
            !lies_in_a_package(&validator) || entries(&validator).unwrap_or_default().is_empty(),
            "{} is not run, so only the text of each .ans file would be right. If that is fair, remove the folder. Numbers can be given a tolerance in {OPTIONS_FILE}",
            visible_path(&validator)
        );
    }
    if comparing.tolerance().is_none()
        && let Some(settings) = files.iter().find(|file| gives_a_tolerance(file))
    {
        bail!(
            "{}: its tolerance is not read. Write in {OPTIONS_FILE} how far off a number may be, as in tolerance = 0.000001",
            visible_path(settings)
        );
    }
    let include = folder.join("include");
    if lies_in_a_package(&include) {
        let mut languages = entries(&include).unwrap_or_default().into_iter();
        if let Some(language) = languages.find(|path| path.is_dir()) {
            bail!(
                "{} is not added to the programs, as Kattis would add it. Move the files for your language to the top of the exercise, and remove include/. Then name them in {OPTIONS_FILE}, with main for a main program and allow for the others",
                visible_path(&language)
            );
        }
    }
    let with_arguments: HashSet<&PathBuf> = files
        .iter()
        .filter(|file| has_extension(file, "yaml") && gives_arguments(file))
        .collect();
    for script in cases.iter().filter_map(|case| case.input_file.as_ref()) {
        let arguments = script.with_extension(ARGUMENTS);
        if let Some(settings) = settings_of(script).find(|file| with_arguments.contains(file)) {
            ensure!(
                arguments.exists(),
                "{}: its args are not read, so write them in {}, as on a command line",
                visible_path(&settings),
                visible_path(&arguments)
            );
        }
    }
    Ok(())
}

fn gives_a_tolerance(settings: &Path) -> bool {
    static TOLERANCE: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?m)^[^#\n]*\bfloat_(?:absolute_|relative_)?tolerance\b").unwrap()
    });
    has_extension(settings, "yaml") && TOLERANCE.is_match(&read_text(settings).unwrap_or_default())
}

fn gives_arguments(settings: &Path) -> bool {
    static ARGS: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r#"(?m)^(?:\{\s*)?["']?args["']? *:\s*(\[\s*\])?"#).unwrap());
    let text = read_text(settings).unwrap_or_default();
    ARGS.captures(&text)
        .is_some_and(|parts| parts.get(1).is_none())
}

/// Where a case's settings may be: in a file of its own, or in that of a group that it is in.
fn settings_of(script: &Path) -> impl Iterator<Item = PathBuf> {
    let groups = script.ancestors().skip(1);
    let of_groups =
        groups.flat_map(|group| ["test_group.yaml", "testdata.yaml"].map(|name| group.join(name)));
    [script.with_extension("yaml")].into_iter().chain(of_groups)
}
