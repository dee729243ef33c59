//! Finds the submissions that the given paths stand for.

use std::collections::HashMap;
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use walkdir::WalkDir;

use super::cases::Exercise;
use super::escape::visible_path;
use super::files::{entries, has_extension, is_hidden};
use super::judge::outcome::Verdict;
use super::launch::{Place, Program, Template};

/// Deep enough for an Eclipse project inside an unpacked archive; it also ends any loop of links.
const MAX_DEPTH: usize = 4;
/// Files that come along with a program. Archives often mark them all executable.
const DOCUMENTS: [&str; 11] = [
    "txt", "md", "pdf", "doc", "docx", "odt", "png", "jpg", "csv", "in", "zip",
];

pub struct Submission {
    pub name: String,
    /// The program, or why there is none.
    pub program: Result<Program, (Verdict, String)>,
}

pub struct Finder {
    pub exercise: Exercise,
    pub run: Option<Template>,
}

impl Finder {
    pub fn submissions(&self, paths: &[PathBuf]) -> Result<Vec<Submission>> {
        let mut found: Vec<(PathBuf, Submission)> = Vec::new();
        for path in paths {
            let name = visible_path(path);
            if path.metadata().with_context(|| name.clone())?.is_dir() {
                let entries = entries(path).with_context(|| name.clone())?;
                ensure!(!entries.is_empty(), "{name} holds no submissions");
                for entry in entries {
                    let submission = self.class_entry(path, &entry)?;
                    found.push((entry, submission));
                }
            } else {
                let unknown = || {
                    format!(
                        "{name} is not a .py file or an executable: say how to start it with --run"
                    )
                };
                let template = self.template_for(path).with_context(unknown)?;
                let has_classmate = paths
                    .iter()
                    .any(|other| other != path && other.parent() == path.parent());
                let program = program(
                    &template,
                    path,
                    if has_classmate {
                        Place::Apart
                    } else {
                        Place::InPlace
                    },
                );
                found.push((path.clone(), Submission { name, program }));
            }
        }
        Ok(with_distinct_names(found))
    }

    fn class_entry(&self, class: &Path, entry: &Path) -> Result<Submission> {
        let program = match self.program_in(entry) {
            Ok((file, template)) => program(
                &template,
                &file,
                if file == entry {
                    Place::Apart
                } else {
                    Place::InPlace
                },
            ),
            Err(reason) => Err(reason),
        };
        let name = visible_path(entry.strip_prefix(class)?);
        Ok(Submission { name, program })
    }

    fn template_for(&self, file: &Path) -> Option<Template> {
        let template = self.run.clone().or_else(|| Template::default_for(file));
        template.filter(|_| file.is_file())
    }

    /// The handout's file, or else the only program; the nearest to the top of the entry.
    fn program_in(&self, entry: &Path) -> Result<(PathBuf, Template), (Verdict, String)> {
        let files = files_in(entry)
            .map_err(|error| (Verdict::NotGraded, format!("cannot be read: {error}")))?;
        let is_handouts = |file: &Path| {
            let stem = file.file_stem().unwrap_or_default();
            stem.eq_ignore_ascii_case(self.exercise.reference().alias)
        };
        let rank = |file: &Path| {
            let is_other_language = !(is_handouts(file) && has_extension(file, "py"));
            let is_compiled = has_extension(file, "class") || has_extension(file, "pyc");
            (
                !is_handouts(file),
                is_other_language,
                is_compiled,
                file.components().count(),
            )
        };
        let is_run_as_told = self.run.is_some() && entry.is_file();
        let mut programs: Vec<(PathBuf, Template)> = files
            .into_iter()
            .filter(|file| is_run_as_told || !is_document(file))
            .filter_map(|file| self.template_for(&file).map(|template| (file, template)))
            .collect();
        let best = programs.iter().map(|(file, _)| rank(file)).min();
        programs.retain(|(file, _)| Some(rank(file)) == best);
        match programs.len() {
            0 => Err((Verdict::Missing, "nothing to run".to_owned())),
            1 => Ok(programs.remove(0)),
            count => Err((
                Verdict::Missing,
                format!("{count} programs, and no way to choose between them"),
            )),
        }
    }
}

fn program(template: &Template, file: &Path, place: Place) -> Result<Program, (Verdict, String)> {
    Program::new(template, file, place).map_err(|error| (Verdict::NotGraded, format!("{error:#}")))
}

/// Two classes can have entries of one name; those go by their whole paths.
fn with_distinct_names(found: Vec<(PathBuf, Submission)>) -> Vec<Submission> {
    let mut uses: HashMap<String, usize> = HashMap::new();
    for (_, submission) in &found {
        *uses.entry(submission.name.clone()).or_default() += 1;
    }
    let rename = |(path, mut submission): (PathBuf, Submission)| {
        if uses[&submission.name] > 1 {
            submission.name = visible_path(&path);
        }
        submission
    };
    found.into_iter().map(rename).collect()
}

fn files_in(entry: &Path) -> io::Result<Vec<PathBuf>> {
    if entry.is_dir() {
        entry.read_dir()?;
    }
    let walk = WalkDir::new(entry).follow_links(true).max_depth(MAX_DEPTH);
    let shown = walk
        .into_iter()
        .filter_entry(|found| !is_hidden(found.path()));
    // One unreadable corner of a folder does not hide the rest.
    Ok(shown.flatten().map(|found| found.into_path()).collect())
}

fn is_document(file: &Path) -> bool {
    let is_readme = file
        .file_name()
        .is_some_and(|name| name.eq_ignore_ascii_case("readme"));
    is_readme || DOCUMENTS.iter().any(|kind| has_extension(file, kind))
}
