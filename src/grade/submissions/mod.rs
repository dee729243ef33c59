//! Finds the submissions that the given paths stand for.

pub mod copy;
pub mod given;
pub mod listing;
pub mod main_file;
pub mod order;
pub mod programs;

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use self::copy::Extent;
use self::listing::{Listing, files_in};
use self::order::{Candidate, Wanted};
use self::programs::Leftover;
use super::escape::visible_path;
use super::files::{OffLimits, Owner, entries, target_within};
use super::options::Options;
use super::program::source::Source;
use super::run::contents::Contents;

pub struct Submission {
    pub name: String,
    /// The entry of a class, or the PATH.
    pub path: PathBuf,
    extent: Extent,
    /// The teacher's own folders, which may lie inside it.
    off_limits: OffLimits,
    pub files: Vec<PathBuf>,
    /// The files that may be its program, in the order in which they are tried.
    pub programs: Vec<Candidate>,
    /// Those that lie past the limit on tries.
    pub untried: Vec<Candidate>,
    /// Under `--main`, the files that have the program's name and were passed over.
    pub namesakes: Vec<PathBuf>,
    /// The files that cannot be run, where that matters.
    pub leftovers: Vec<(Leftover, PathBuf)>,
    /// Why some of it is out of the grader's reach.
    pub error: Option<String>,
}

impl Submission {
    fn new(path: &Path, options: &Options, wanted: &Wanted) -> Self {
        let off_limits = OffLimits::new(options.teachers_folders());
        let mut listing = Listing::default();
        // A link that is the whole submission is the teacher's own, unless it leads to the answers
        // or to a classmate.
        let leads_to_a_classmate = !options.paths.iter().any(|named| named == path)
            && target_within(path, &path.with_file_name("")).is_some();
        if path.is_symlink() && (off_limits.surrounds(path) || leads_to_a_classmate) {
            listing.outward_links.push(path.to_owned());
        } else {
            listing = files_in(path, Owner::Student, &off_limits);
        }
        let Listing {
            files,
            outward_links,
            error,
        } = listing;
        let (mut programs, mut namesakes) = (Vec::new(), Vec::new());
        if let Some(name) = &options.main {
            namesakes = match &wanted.given_main {
                Some(given) => given.uses(&files, path),
                None => main_file::files_called(name, &files),
            };
            if let Some(source) = named_source(&namesakes, options, wanted) {
                programs.push(Candidate::named(source));
                namesakes.remove(0);
            }
        } else if options.is_project() {
            if files
                .iter()
                .any(|file| !Leftover::of(file).may_hide_a_program())
            {
                programs.extend(Source::of(path, options.run.as_ref()).map(Candidate::named));
            }
        } else if options.run.is_some() && path.is_file() && outward_links.is_empty() {
            programs = itself(path, options, wanted);
        } else {
            programs = order::in_order(programs::among(&files, options), path, wanted);
        }
        let (programs, untried) = order::tried_and_untried(programs);
        let mut leftovers = Vec::new();
        for file in &files {
            let leftover = Leftover::of(file);
            let could_have_started = options.main.is_none() || namesakes.contains(file);
            if (programs.is_empty() && could_have_started) || leftover.may_hide_a_program() {
                leftovers.push((leftover, file.clone()));
            }
        }
        leftovers.extend(
            outward_links
                .into_iter()
                .map(|link| (Leftover::OutwardLink, link)),
        );
        leftovers.sort();
        Self {
            name: visible_path(path),
            path: path.to_owned(),
            extent: if path.is_dir() {
                Extent::WholeFolder
            } else {
                Extent::FileAlone
            },
            off_limits,
            files,
            programs,
            untried,
            namesakes,
            leftovers,
            error,
        }
    }

    /// Makes a submission of a file that is itself a PATH, and so is a program whatever its name.
    fn of_named_file(path: &Path, options: &Options, wanted: &Wanted) -> Result<Self> {
        let mut submission = Self::new(path, options, wanted);
        ensure!(
            path.is_file(),
            "{} is not a file or a folder",
            submission.name
        );
        if options.main.is_none() && !submission.files.is_empty() {
            submission.programs = itself(path, options, wanted);
            submission.leftovers.clear();
            let leftover = Leftover::of(path);
            if submission.programs.is_empty()
                || (options.run.is_none() && leftover == Leftover::Archive)
            {
                bail!("{} {leftover}", submission.name);
            }
        }
        let is_classmate =
            |other: &PathBuf| other != path && other.parent() == path.parent() && other.is_file();
        let is_in_the_exercise =
            OffLimits::new(options.exercise.folder()).holds(&path.with_file_name("."));
        if !options.paths.iter().any(is_classmate) && !is_in_the_exercise {
            submission.extent = Extent::FileAndWhatItUses;
        }
        Ok(submission)
    }

    /// The folder that the student has: the entry, or the one around a loose file.
    pub fn folder(&self) -> &Path {
        match self.extent {
            Extent::WholeFolder => &self.path,
            _ => self.path.parent().unwrap_or(&self.path),
        }
    }

    pub fn name_of(&self, file: &Path) -> String {
        visible_path(file.strip_prefix(self.folder()).unwrap_or(file))
    }

    /// What one of its programs has in its working folder.
    pub fn own_files(&self, source: &Source) -> Result<Contents> {
        copy::own_files(
            &source.file,
            self.folder(),
            self.extent,
            Owner::Student,
            &self.off_limits,
        )
    }
}

/// The file as a submission's only program, if anything starts it.
fn itself(file: &Path, options: &Options, wanted: &Wanted) -> Vec<Candidate> {
    let source = Source::of(file, options.run.as_ref());
    order::in_order(Vec::from_iter(source), file, wanted)
}

/// The first of the files that `--main` leads to. Beside a given main program, it starts as that does.
fn named_source(files: &[PathBuf], options: &Options, wanted: &Wanted) -> Option<Source> {
    let file = files.first()?;
    let started = match &wanted.given_main {
        Some(given) => &given.source.file,
        None => file,
    };
    let Source { start, .. } = Source::of(started, options.run.as_ref())?;
    Some(Source {
        file: file.clone(),
        start,
    })
}

/// Lists the submissions, each with its programs in order.
pub fn find(options: &Options, wanted: &Wanted) -> Result<Vec<Submission>> {
    let mut found = Vec::new();
    for path in &options.paths {
        let name = visible_path(path);
        if !path.metadata().with_context(|| name.clone())?.is_dir() {
            found.push(Submission::of_named_file(path, options, wanted)?);
        } else if options.single {
            found.push(Submission::new(path, options, wanted));
        } else {
            let class = entries(path).with_context(|| name.clone())?;
            ensure!(!class.is_empty(), "{name} holds no submissions");
            for entry in class {
                let mut submission = Submission::new(&entry, options, wanted);
                submission.name = visible_path(entry.strip_prefix(path)?);
                found.push(submission);
            }
        }
    }
    drop_spare_online_texts(&mut found);
    tell_namesakes_apart(&mut found);
    Ok(found)
}

/// Moodle gives a student's online text a folder of its own. It is no submission if they handed in
/// anything else, because its feedback would replace the real one when that is uploaded.
fn drop_spare_online_texts(submissions: &mut Vec<Submission>) {
    let mut with_files = HashSet::new();
    for submission in submissions.iter() {
        if let Some((student, false)) = moodle_entry(&submission.path) {
            with_files.insert(student);
        }
    }
    submissions.retain(|submission| match moodle_entry(&submission.path) {
        Some((student, true)) => !with_files.contains(&student),
        _ => true,
    });
}

/// The student of an entry such as `Aino A_11_assignsubmission_file`, and whether it is online text.
fn moodle_entry(path: &Path) -> Option<(PathBuf, bool)> {
    let name = path.file_name()?.to_string_lossy();
    let (student, kind) = name.split_once("_assignsubmission_")?;
    Some((path.with_file_name(student), kind.starts_with("onlinetext")))
}

/// Renames entries of two classes that have one name, so that they go by their whole paths.
fn tell_namesakes_apart(submissions: &mut [Submission]) {
    let mut uses: HashMap<String, usize> = HashMap::new();
    for submission in submissions.iter() {
        *uses.entry(submission.name.clone()).or_default() += 1;
    }
    for submission in submissions {
        if uses[&submission.name] > 1 {
            submission.name = visible_path(&submission.path);
        }
    }
}
