//! Finds the submissions that the given paths stand for.

pub mod choice;
mod copy;
pub mod listing;
pub mod main_file;
pub mod plan;
pub mod programs;

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use self::choice::{Choice, Wanted};
use self::copy::Extent;
use self::listing::{Listing, files_in};
use self::programs::{Leftover, programs_among, sources_among};
use super::escape::visible_path;
use super::files::{OffLimits, Owner, entries, has_stem, is_compiled, target_within};
use super::options::Options;
use super::program::languages::is_source;
use super::program::source::Source;

pub struct Submission {
    pub name: String,
    /// The entry of a class, or the PATH.
    pub path: PathBuf,
    owner: Owner,
    extent: Extent,
    /// The teacher's own folders, which may lie inside it.
    off_limits: OffLimits,
    pub files: Vec<PathBuf>,
    /// Whether it has a source or a `--build`, so that nothing counts which was compiled earlier.
    is_built_anew: bool,
    /// The file that is graded. For a project, it is that of `--main`, or else the whole entry.
    pub choice: Choice,
    /// Its other programs, and the other sources that have the chosen file's name.
    pub others: Vec<PathBuf>,
    /// The files that cannot be run, where that matters.
    pub leftovers: Vec<(Leftover, PathBuf)>,
    /// Why some of it is out of the grader's reach.
    pub error: Option<String>,
}

impl Submission {
    /// Makes a submission of these files, with none chosen yet.
    fn of(path: &Path, owner: Owner, listing: Listing, options: &Options) -> Self {
        let outward_links = listing.outward_links.into_iter();
        Self {
            name: visible_path(path),
            path: path.to_owned(),
            owner,
            extent: if path.is_dir() {
                Extent::WholeFolder
            } else {
                Extent::FileAlone
            },
            off_limits: OffLimits::new(options.teachers_folders()),
            is_built_anew: options.build.is_some()
                || listing.files.iter().any(|file| is_source(file)),
            files: listing.files,
            choice: Choice::Nothing,
            others: Vec::new(),
            leftovers: outward_links
                .map(|link| (Leftover::OutwardLink, link))
                .collect(),
            error: listing.error,
        }
    }

    /// Makes one of the model's file or folder, so that it is built just as a student's is.
    pub fn of_model(path: &Path, choice: &Path, options: &Options) -> Self {
        let listing = files_in(path, Owner::Teacher, &OffLimits::new(&options.out));
        let mut model = Self::of(path, Owner::Teacher, listing, options);
        model.is_built_anew &= path.is_dir();
        model.choice = Choice::One(choice.to_owned());
        model
    }

    fn new(path: &Path, options: &Options, wanted: &Wanted) -> Self {
        let off_limits = OffLimits::new(options.teachers_folders());
        // A link that is the whole submission is the teacher's own, unless it leads to the answers
        // or to a classmate.
        let leads_to_a_classmate = !options.paths.iter().any(|named| named == path)
            && target_within(path, &path.with_file_name("")).is_some();
        let mut listing = Listing::default();
        if path.is_symlink() && (off_limits.surrounds(path) || leads_to_a_classmate) {
            listing.outward_links.push(path.to_owned());
        } else {
            listing = files_in(path, Owner::Student, &off_limits);
        }
        let mut submission = Self::of(path, Owner::Student, listing, options);
        submission.choose(options, wanted);
        submission.list_leftovers(options, wanted);
        submission
    }

    fn choose(&mut self, options: &Options, wanted: &Wanted) {
        let mut files = self.files.clone();
        files.retain(|file| !(self.is_built_anew && is_compiled(file)));
        let (mut sources, mut programs) = (Vec::new(), Vec::new());
        if !options.is_project() {
            sources = sources_among(&files, options);
            programs = programs_among(&sources, self.folder(), &wanted.exercises_name);
        }
        let mut named = Vec::new();
        if let Some(given) = &wanted.given_main {
            named = given.uses(&files, &self.path);
            programs.retain(|one| !given.is_copied_as(&one.file));
            self.choice = choice::nearest_the_top(named.clone());
        } else if let Some(name) = &options.main {
            named = main_file::files_called(name, &files);
            named.retain(|file| {
                options.is_project() || Source::of(file, options.run_for_a_file()).is_some()
            });
            self.choice = choice::nearest_the_top(named.clone());
        } else if options.is_project() {
            if files
                .iter()
                .any(|file| !Leftover::of(file).may_hide_a_program())
            {
                self.choice = Choice::One(self.path.clone());
            }
        } else if options.run.is_some() && files.contains(&self.path) {
            self.choice = Choice::One(self.path.clone());
        } else {
            self.choice = choice::by_name(
                &sources,
                &programs,
                &wanted.exercises_name,
                &wanted.models_name,
            );
        }
        if let Choice::One(chosen) = &self.choice {
            sources.retain(|one| has_stem(&one.file, chosen.file_stem().unwrap_or_default()));
            named.extend(programs.into_iter().chain(sources).map(|one| one.file));
            named.retain(|file| file != chosen);
            named.sort();
            named.dedup();
            self.others = named;
        }
    }

    fn list_leftovers(&mut self, options: &Options, wanted: &Wanted) {
        for file in &self.files {
            let leftover = Leftover::of(file);
            let is_wanted = options
                .main
                .as_ref()
                .is_none_or(|name| wanted.given_main.is_none() && main_file::is_called(file, name));
            if (matches!(self.choice, Choice::Nothing) && is_wanted)
                || leftover.may_hide_a_program()
            {
                self.leftovers.push((leftover, file.clone()));
            }
        }
        self.leftovers.sort();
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
            if options.run.is_none() && Source::of(path, None).is_none() {
                bail!("{} {}", submission.name, Leftover::of(path));
            }
            submission.choice = Choice::One(path.to_owned());
            submission.leftovers.clear();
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

    pub fn chosen_file(&self) -> Option<&Path> {
        match &self.choice {
            Choice::One(file) if !file.is_dir() => Some(file),
            _ => None,
        }
    }
}

/// Lists the submissions.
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
