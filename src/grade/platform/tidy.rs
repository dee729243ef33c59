//! Makes a plain folder of one student's part of a download. The download itself is never changed.

use std::collections::HashSet;
use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};

use super::Entry;
use super::archive::{self, Archive, Member};
use super::renaming::{self, Renamed};
use crate::grade::cases::Suite;
use crate::grade::escape::visible_path;
use crate::grade::names::{has_extension, has_stem};
use crate::grade::out_folder::memory::{digest, digest_of_files};
use crate::grade::program::kinds::is_document;
use crate::grade::run::cleanup::Folder;
use crate::grade::run::contents::{Contents, Size};
use crate::grade::run::disk;
use crate::grade::settings::Job;
use crate::grade::submissions::copy::own_files;
use crate::grade::submissions::listing::files_in;
use crate::grade::submissions::programs::Leftover;
use crate::grade::submissions::{Remark, Submission};
use crate::grade::walk::{OffLimits, Owner};

/// How many zips may lie one within another, in one student's files.
const DEEPEST_ZIP: usize = 3;

impl Entry {
    /// The entry as a submission: where it lies if that will do, and otherwise in a temporary folder.
    pub fn open(&self, suites: &[Suite], job: &Job) -> Submission {
        let mut submission = Submission::new(&self.origin, job);
        let tidier = Tidier { suites, job };
        if self.is_online_text {
            submission = Submission::empty(&self.origin, job);
            submission.remarks.push(Remark::OnlyText);
        } else if self.packed.is_some()
            || !self.loose_files.is_empty()
            || tidier.is_needed(&submission)
        {
            match disk::with_room(|| tidier.unpacked(self, &submission)) {
                Ok(unpacked) => submission = unpacked,
                Err(error) => {
                    let packed_digest = self.digest(&submission);
                    submission = Submission::empty(&self.origin, job);
                    submission.packed_digest = packed_digest;
                    submission.error = Some(format!("{error:#}"));
                }
            }
        }
        submission.name = self.name.clone();
        submission.shared_packages = self.shared_packages.clone();
        submission
    }

    /// The digest of its files as they lie in the download.
    fn digest(&self, in_place: &Submission) -> String {
        let mut digests = vec![digest_of_files(
            &[&in_place.files[..], &self.loose_files].concat(),
        )];
        if let Some((_, members)) = &self.packed {
            digests.extend(members.iter().map(|member| member.checksum.to_string()));
        }
        digests.sort();
        digest(digests)
    }
}

struct Tidier<'a> {
    suites: &'a [Suite<'a>],
    job: &'a Job,
}

impl Tidier<'_> {
    fn is_needed(&self, submission: &Submission) -> bool {
        // The name of a lone file matters only to `--main`.
        let names_matter = submission.path.is_dir()
            || self
                .suites
                .iter()
                .any(|suite| suite.grading.main.is_some() || suite.grading.task.is_some());
        let mut at_the_top = submission.files.clone();
        at_the_top.retain(|file| file.parent() == Some(submission.folder()));
        submission
            .files
            .iter()
            .any(|file| self.is_students_zip(file))
            || (names_matter && Renamed::among(&at_the_top, |file| self.is_wanted(file)).is_some())
    }

    fn unpacked(&self, entry: &Entry, in_place: &Submission) -> Result<Submission> {
        let (mut remarks, mut contents) = (Vec::new(), Contents::default());
        for (leftover, link) in &in_place.leftovers {
            if *leftover == Leftover::OutwardLink {
                remarks.push(Remark::OutwardLink(in_place.name_of(link)));
            }
        }
        let is_a_zip =
            in_place.files.contains(&entry.origin) && self.is_students_zip(&entry.origin);
        if !in_place.files.is_empty() && !is_a_zip {
            contents = own_files(in_place)?;
        }
        for file in &entry.loose_files {
            if !Submission::is_barred_link(file, self.job) {
                contents.add(file.parent().unwrap_or(file), file, Owner::Teacher, |_| {
                    true
                })?;
            }
        }
        let (folder, mut size) = (contents.copy_to_new_folder("".as_ref())?, contents.size);
        // Nothing may be unpacked through these links. The packages are found again from the origin.
        for (link, _) in contents.packages() {
            fs::remove_file(folder.path().join(link))?;
        }
        if let Some((archive, members)) = &entry.packed {
            archive
                .unpack(members, folder.path(), &mut size)
                .context("its files cannot be unpacked")?;
            remarks.extend(on_links(members));
        }
        if is_a_zip {
            remarks.extend(self.unpack(&entry.origin, folder.path(), true, &mut size)?);
        }
        self.restore_names(folder.path(), &mut remarks)?;
        self.unpack_zips(&folder, &mut size, &mut remarks)?;
        let mut submission = Submission::new(folder.path(), self.job);
        submission.origin = entry.origin.clone();
        submission.remarks = remarks;
        submission.error = in_place.error.clone().or(submission.error);
        submission.temporary_folder = Some(Arc::new(folder));
        Ok(submission)
    }

    fn restore_names(&self, folder: &Path, remarks: &mut Vec<Remark>) -> Result<()> {
        let mut files = Vec::new();
        for entry in folder.read_dir()? {
            files.push(entry?.path());
        }
        files.retain(|file| file.is_file() && !renaming::is_hidden(file));
        files.sort();
        let Some(renamed) = Renamed::among(&files, |file| self.is_wanted(file)) else {
            return Ok(());
        };
        if renamed.is_late() {
            remarks.push(Remark::Late);
        }
        if !renamed.restore(|file| self.is_wanted(file))? {
            remarks.push(Remark::OnlyText);
        }
        Ok(())
    }

    fn is_wanted(&self, file: &Path) -> bool {
        for suite in self.suites {
            let main = suite.grading.main.as_deref().and_then(Path::file_stem);
            let names = [
                &suite.wanted.exercises_name,
                &suite.wanted.models_name,
                main.unwrap_or_default(),
            ];
            if names.iter().any(|name| has_stem(file, name)) {
                return true;
            }
        }
        self.is_a_task(file.file_stem().unwrap_or_default())
    }

    fn is_a_task(&self, name: &OsStr) -> bool {
        let siblings = self.suites[0].wanted.siblings.as_ref();
        siblings.is_some_and(|siblings| siblings.called(name).is_some())
    }

    /// Unpacks each of the student's zips where it lies, and then those that came out of them.
    fn unpack_zips(
        &self,
        folder: &Folder,
        size: &mut Size,
        remarks: &mut Vec<Remark>,
    ) -> Result<()> {
        let mut unpacked: HashSet<PathBuf> = HashSet::new();
        for depth in 0.. {
            let mut zips = files_in(folder.path(), Owner::Student, &OffLimits::default()).files;
            let has_only_documents = zips.iter().all(|file| is_document(file));
            zips.retain(|file| self.is_students_zip(file) && unpacked.insert(file.clone()));
            if zips.is_empty() {
                break;
            }
            ensure!(
                depth < DEEPEST_ZIP,
                "it has zips nested over {DEEPEST_ZIP} deep"
            );
            let is_alone = has_only_documents && zips.len() == 1;
            for zip in zips {
                let mut place = zip.with_extension("");
                // Only its name may tell which task a zip is for.
                if !self.is_a_task(place.file_name().unwrap_or_default()) {
                    place = zip.parent().unwrap_or(&zip).to_owned();
                }
                remarks.extend(self.unpack(&zip, &place, is_alone, size)?);
            }
        }
        Ok(())
    }

    /// Unpacks a student's zip in the folder, and returns what the note must say of it.
    fn unpack(
        &self,
        zip: &Path,
        folder: &Path,
        is_alone: bool,
        size: &mut Size,
    ) -> Result<Option<Remark>> {
        let name = visible_path(zip.file_name().unwrap_or_default().as_ref());
        let failure = || format!("{name} cannot be unpacked");
        let (archive, mut members) = Archive::open(zip).with_context(failure)?;
        if is_alone {
            archive::unwrap(&mut members, |top| {
                self.is_a_projects_folder(top.as_os_str())
            });
        }
        archive
            .unpack(&members, folder, size)
            .with_context(failure)?;
        Ok(on_links(&members))
    }

    /// Whether it is a zip, and not the student's copy of one of the exercise's.
    fn is_students_zip(&self, file: &Path) -> bool {
        let has_it = |suite: &Suite| {
            let mut all = suite.supplies.files().chain(suite.withheld.files());
            all.any(|(name, _)| name.file_name() == file.file_name())
        };
        has_extension(file, "zip") && !self.suites.iter().any(has_it)
    }

    /// Whether a folder of this name tells the task, or is a part of a program that imports or builds from it.
    fn is_a_projects_folder(&self, name: &OsStr) -> bool {
        let has_it = |suite: &Suite| {
            let mut paths = suite.models_files.iter().chain(&suite.grading.main);
            paths.any(|path| path.starts_with(name))
        };
        name == "src" || self.is_a_task(name) || self.suites.iter().any(has_it)
    }
}

fn on_links(members: &[Member]) -> Option<Remark> {
    let link = members.iter().find(|member| member.is_link)?;
    Some(Remark::LinkInAZip(visible_path(&link.path)))
}
