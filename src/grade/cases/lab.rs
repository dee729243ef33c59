//! What the tasks of a lab must know of each other, and how to tell a lab that lacks its table.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use walkdir::DirEntry;

use super::case::Case;
use super::model::MODEL;
use super::{Suite, not_the_exercise};
use crate::grade::clutter::{entries, is_searched};
use crate::grade::escape::visible_path;
use crate::grade::exercise_files::{OPTIONS_FILE, is_a_case};
use crate::grade::out_folder::reports::is_from_an_earlier_run;
use crate::grade::program::source::Source;
use crate::grade::quote::listed;
use crate::grade::settings::{Job, Lab};
use crate::grade::submissions::tasks::{Siblings, TaskNames};
use crate::grade::walk::{OffLimits, Owner, walk};

/// Fails if a case lies in the lab's folder but in none of its tasks, since it would never be run.
pub fn ensure_no_stray_case(lab: &Lab, job: &Job) -> Result<()> {
    let mut elsewhere = [lab.task_folders(), not_the_exercise(Some(&lab.folder), job)].concat();
    elsewhere.push(lab.folder.join("submissions"));
    let elsewhere = OffLimits::new(elsewhere);
    let is_wanted = |path: &Path| is_searched(path, &elsewhere) && !is_from_an_earlier_run(path);
    let all = walk(&lab.folder, Owner::Teacher, is_wanted).flatten();
    let files = all.filter(|found| found.file_type().is_file());
    if let Some(case) = files
        .map(DirEntry::into_path)
        .filter(|file| is_a_case(file))
        .min()
    {
        bail!(
            "{} belongs to no task, so it would never be run. Move it into a task's folder, such as {}, or out of the lab. If its folder is a task, list that under [tasks] in {}",
            visible_path(&case),
            visible_path(&lab.task_folders()[0]),
            visible_path(&lab.folder.join(OPTIONS_FILE))
        );
    }
    Ok(())
}

/// Tells each task the names that the others' files have, and their starter files.
pub fn introduce(suites: &mut [Suite]) {
    let mut all = Vec::new();
    for suite in suites.iter() {
        let mut files = vec![suite.wanted.models_name.clone()];
        if let Some(main) = &suite.grading.main
            && suite.wanted.given_main.is_none()
        {
            files.extend(main.file_stem().map(Into::into));
        }
        all.push(TaskNames {
            task: suite.wanted.exercises_name.clone(),
            files,
        });
    }
    let starters = Vec::from_iter(
        suites
            .iter()
            .flat_map(|suite| suite.wanted.starters.clone()),
    );
    for (own, suite) in suites.iter_mut().enumerate() {
        suite.wanted.starters = starters.clone();
        suite.wanted.siblings = Some(Siblings {
            all: all.clone(),
            own,
        });
    }
}

/// Tells a teacher whose cases all lie in subfolders that are exercises by themselves how to make a lab.
pub fn advice(folder: &Path, cases: &[Case]) -> Option<String> {
    let mut subfolders = BTreeSet::new();
    for file in cases.iter().filter_map(|case| case.input_file.as_ref()) {
        if let Ok(within) = file.strip_prefix(folder) {
            subfolders.insert(within.parent()?.iter().next()?);
        }
    }
    let is_a_sign = |file: &PathBuf| {
        file.ends_with(MODEL) || file.ends_with(OPTIONS_FILE) || Source::of(file, None).is_some()
    };
    let has_a_model =
        |name| entries(&folder.join(name)).is_ok_and(|files| files.iter().any(is_a_sign));
    if !subfolders.iter().any(has_a_model) {
        return None;
    }
    let names = Vec::from_iter(subfolders.iter().map(|name| visible_path(name.as_ref())));
    Some(format!(
        "If its subfolders are the tasks of a lab, list them under [tasks] in {}, each with its points: {}.",
        visible_path(&folder.join(OPTIONS_FILE)),
        listed(names)
    ))
}
