//! One student's files, and the program among them.

pub mod choice;
pub mod copy;
pub mod listing;
pub mod main_file;
pub mod plan;
pub mod programs;
pub mod tasks;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, ensure};

use self::choice::{Choice, Wanted};
use self::copy::Extent;
use self::listing::{Listing, files_in};
use self::programs::{Leftover, programs_among, sources_among};
use self::tasks::Siblings;
use super::escape::visible_path;
use super::files::{has_a_like_stem, has_extension, has_stem, is_compiled, is_document};
use super::program::languages::is_source;
use super::program::source::Source;
use super::run::cleanup::Folder;
use super::settings::{Grading, Job};
use super::walk::{OffLimits, Owner, target_within};

#[derive(Clone)]
pub struct Submission {
    pub name: String,
    /// The file or folder that it is.
    pub path: PathBuf,
    /// Where it came from, which differs from the path if it was unpacked.
    pub origin: PathBuf,
    /// The folder that it was unpacked in.
    pub temporary_folder: Option<Arc<Folder>>,
    /// What its note must say of how it was handed in.
    pub remarks: Vec<String>,
    owner: Owner,
    extent: Extent,
    /// The teacher's own folders, which may lie inside it.
    off_limits: OffLimits,
    pub files: Vec<PathBuf>,
    /// Whether it has a source or a `--build`, so that nothing counts which was compiled earlier.
    is_built_anew: bool,
    /// Whether it is a file that is itself a PATH, and so is a program whatever its name.
    is_a_named_file: bool,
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
    fn of(path: &Path, owner: Owner, listing: Listing, job: &Job) -> Self {
        let outward_links = listing.outward_links.into_iter();
        Self {
            name: visible_path(path),
            path: path.to_owned(),
            origin: path.to_owned(),
            temporary_folder: None,
            remarks: Vec::new(),
            owner,
            extent: if path.is_dir() {
                Extent::WholeFolder
            } else {
                Extent::FileAlone
            },
            off_limits: OffLimits::new(job.teachers_folders()),
            is_built_anew: listing.files.iter().any(|file| is_source(file)),
            is_a_named_file: false,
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
    pub fn of_model(path: &Path, choice: &Path, grading: &Grading, job: &Job) -> Self {
        let listing = files_in(path, Owner::Teacher, &OffLimits::new(job.out_folder()));
        let mut model = Self::of(path, Owner::Teacher, listing, job);
        model.is_built_anew =
            path.is_dir() && (model.is_built_anew || grading.launch.build().is_some());
        model.choice = Choice::One(choice.to_owned());
        model
    }

    pub fn empty(path: &Path, job: &Job) -> Self {
        Self::of(path, Owner::Student, Listing::default(), job)
    }

    /// Lists a student's files. No program is chosen yet.
    pub fn new(path: &Path, job: &Job) -> Self {
        let mut listing = Listing::default();
        if Self::is_barred_link(path, job) {
            listing.outward_links.push(path.to_owned());
        } else {
            listing = files_in(
                path,
                Owner::Student,
                &OffLimits::new(job.teachers_folders()),
            );
        }
        let mut submission = Self::of(path, Owner::Student, listing, job);
        if job.names(path) && path.is_file() && !has_extension(path, "zip") {
            submission.take_for_a_named_file(job);
        }
        submission
    }

    /// The same submission, with the program for one exercise chosen.
    pub fn with_a_choice(mut self, grading: &Grading, wanted: &Wanted) -> Self {
        self.is_built_anew |= grading.launch.build().is_some();
        match &wanted.siblings {
            Some(siblings) => self.choose_for_a_task(siblings, grading, wanted),
            None => self.choose(self.path.clone(), grading, wanted),
        }
        self.list_leftovers(grading, wanted);
        if self.is_a_named_file
            && wanted.siblings.is_none()
            && grading.main.is_none()
            && !self.files.is_empty()
            && Leftover::of(&self.path) != Leftover::Archive
        {
            self.choice = Choice::One(self.path.clone());
            self.leftovers.clear();
        }
        self
    }

    /// Whether it is a link to the answers or to a classmate. Any other link that is a whole
    /// submission is the teacher's own.
    pub fn is_barred_link(path: &Path, job: &Job) -> bool {
        if !path.is_symlink() {
            return false;
        }
        let leads_to_a_classmate =
            !job.names(path) && target_within(path, &path.with_file_name("")).is_some();
        leads_to_a_classmate || OffLimits::new(job.teachers_folders()).surrounds(path)
    }

    /// Keeps the files that may be for this task of a lab, and chooses among them.
    fn choose_for_a_task(&mut self, siblings: &Siblings, grading: &Grading, wanted: &Wanted) {
        let share = siblings.share(&self.files, self.folder());
        let sources = sources_among(&self.files, grading);
        let source_files = Vec::from_iter(sources.iter().map(|source| source.file.clone()));
        let has_its_own = share.own.iter().any(|file| {
            source_files.contains(file) || (grading.launch.is_project() && !is_document(file))
        });
        let mut unnamed = share.unnamed;
        if has_its_own {
            // A project's or a given program's other parts may have any names.
            if share.folder.is_some()
                || (wanted.given_main.is_none() && !grading.launch.is_project())
            {
                unnamed.clear();
            }
        } else if !source_files.is_empty()
            && wanted.given_main.is_none()
            && !grading.launch.is_project()
        {
            // What only serves another task's program is no program for this one.
            let programs = programs_among(&sources, self.folder(), &wanted.exercises_name);
            unnamed.retain(|file| {
                programs.iter().any(|one| one.file == *file)
                    || Leftover::of(file).may_hide_a_program()
            });
        }
        self.files = [share.own, unnamed].concat();
        self.choose(share.folder.unwrap_or(self.path.clone()), grading, wanted);
        if let Some(file) = self.chosen_file()
            && !has_its_own
            && siblings.has_a_rival(&source_files, self.folder())
        {
            self.choice = Choice::Tie(vec![file.to_owned()]);
        }
    }

    /// Chooses among its files. A project without `--main` is built in this folder.
    fn choose(&mut self, project: PathBuf, grading: &Grading, wanted: &Wanted) {
        let mut files = self.files.clone();
        files.retain(|file| !(self.is_built_anew && is_compiled(file)));
        let (mut sources, mut programs) = (Vec::new(), Vec::new());
        if !grading.launch.is_project() {
            sources = sources_among(&files, grading);
            programs = programs_among(&sources, self.folder(), &wanted.exercises_name);
        }
        let mut named = Vec::new();
        if let Some(given) = &wanted.given_main {
            named = given.uses(&files, &self.path);
            programs.retain(|one| !given.is_copied_as(&one.file));
            self.choice = choice::nearest_the_top(named.clone());
        } else if let Some(name) = &grading.main {
            named = main_file::files_called(name, &files);
            named.retain(|file| {
                grading.launch.is_project()
                    || Source::of(file, grading.launch.for_a_file()).is_some()
            });
            self.choice = choice::nearest_the_top(named.clone());
        } else if grading.launch.is_project() {
            if files
                .iter()
                .any(|file| !is_document(file) && Leftover::of(file) != Leftover::Archive)
            {
                self.choice = Choice::One(project);
            }
        } else if grading.launch.for_a_file().is_some()
            && files.contains(&self.path)
            && Leftover::of(&self.path) != Leftover::Archive
        {
            self.choice = Choice::One(self.path.clone());
        } else {
            self.choice = choice::by_name(
                &sources,
                &programs,
                &wanted.exercises_name,
                &wanted.models_name,
                if wanted.siblings.is_some() {
                    has_a_like_stem
                } else {
                    has_stem
                },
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

    fn list_leftovers(&mut self, grading: &Grading, wanted: &Wanted) {
        for file in &self.files {
            let leftover = Leftover::of(file);
            let is_wanted = grading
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
        if let (Choice::Nothing, Some((archive @ Leftover::Archive, file))) =
            (&self.choice, self.leftovers.first())
        {
            self.error = Some(format!("{} {archive}", self.name_of(file)));
        }
    }

    /// Fails if nothing could start this file, which is itself a PATH.
    pub fn ensure_runnable(path: &Path, gradings: &[Grading]) -> Result<()> {
        let name = visible_path(path);
        ensure!(path.is_file(), "{name} is not a file or a folder");
        let is_left_to_an_option = gradings
            .iter()
            .any(|grading| grading.main.is_some() || !grading.launch.commands().is_empty());
        ensure!(
            is_left_to_an_option || Source::of(path, None).is_some(),
            "{name} {}",
            Leftover::of(path)
        );
        Ok(())
    }

    /// A file that is itself a PATH may use its neighbours.
    fn take_for_a_named_file(&mut self, job: &Job) {
        self.is_a_named_file = true;
        let path = &self.path;
        let is_classmate =
            |other: &PathBuf| other != path && other.parent() == path.parent() && other.is_file();
        let is_in_the_exercise =
            OffLimits::new(&job.exercise_folders).holds(&path.with_file_name("."));
        if !job.paths.iter().any(is_classmate) && !is_in_the_exercise {
            self.extent = Extent::FileAndWhatItUses;
        }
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
