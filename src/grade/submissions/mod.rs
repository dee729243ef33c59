//! One student's files, and the program among them.

pub mod choice;
mod choosing;
pub mod copy;
pub mod listing;
pub mod main_file;
pub mod plan;
pub mod programs;
pub mod rivals;
pub mod tasks;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, ensure};

use self::choice::Choice;
use self::copy::Extent;
use self::listing::{Listing, files_in};
use self::programs::Leftover;
use super::escape::visible_path;
use super::names::has_extension;
use super::program::languages::is_source;
use super::program::source::Source;
use super::quote::listed;
use super::run::cleanup::Folder;
use super::settings::{Grading, Job};
use super::walk::{OffLimits, Owner, target_within};

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Remark {
    Late,
    /// It is online text or a link, with no file.
    OnlyText,
    /// The link of this name leads out of the submission.
    OutwardLink(String),
    /// A zip holds links, such as this one.
    LinkInAZip(String),
}

#[derive(Clone)]
pub struct Submission {
    pub name: String,
    /// The file or folder that it is.
    pub path: PathBuf,
    /// Where it came from, which differs from the path if it was unpacked.
    pub origin: PathBuf,
    /// The folder that it was unpacked in.
    pub temporary_folder: Option<Arc<Folder>>,
    /// The folder that its class's `node_modules` was unpacked in.
    pub shared_packages: Option<Arc<Folder>>,
    /// What was unusual in how it was handed in.
    pub remarks: Vec<Remark>,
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
    /// The files that were not chosen, which in a lab may be other tasks' files.
    passed_over: Vec<PathBuf>,
    /// The files that may hold work for this exercise. In a lab, other tasks' files are not among them.
    pub beside: Vec<PathBuf>,
    /// The exercise's own files that it holds unchanged. They are not among `files`.
    pub unchanged: Vec<PathBuf>,
    /// The file that the teacher has named for each task of a lab, in the tasks' order.
    pub named_by_hand: Vec<Option<PathBuf>>,
    /// The files that cannot be run, where that matters.
    pub leftovers: Vec<(Leftover, PathBuf)>,
    /// Why some of it is out of the grader's reach.
    pub error: Option<String>,
    /// The digest of what was handed in, if that could not be unpacked.
    pub packed_digest: String,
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
            shared_packages: None,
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
            passed_over: Vec::new(),
            beside: Vec::new(),
            unchanged: Vec::new(),
            named_by_hand: Vec::new(),
            leftovers: outward_links
                .map(|link| (Leftover::OutwardLink, link))
                .collect(),
            error: listing.error,
            packed_digest: String::new(),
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

    pub fn names_of(&self, files: &[PathBuf]) -> String {
        listed(files.iter().map(|file| self.name_of(file)).collect())
    }

    pub fn chosen_file(&self) -> Option<&Path> {
        match &self.choice {
            Choice::One(file) if !file.is_dir() => Some(file),
            _ => None,
        }
    }
}
