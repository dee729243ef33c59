//! Chooses a submission's program for one exercise.

use std::mem;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};

use super::choice::{self, Choice, Wanted};
use super::programs::{Leftover, programs_among, sources_among};
use super::tasks::Siblings;
use super::{Submission, main_file};
use crate::grade::escape::visible_path;
use crate::grade::names::{has_extension, has_stem};
use crate::grade::program::kinds::{is_build_file, is_compiled, is_data, is_document};
use crate::grade::program::languages::Language;
use crate::grade::program::source::{Source, without_comments};
use crate::grade::reading::is_a_copy_of;
use crate::grade::settings::Grading;

impl Submission {
    /// The same submission, with the program for one exercise chosen.
    pub fn with_a_choice(mut self, grading: &Grading, wanted: &Wanted) -> Self {
        self.is_built_anew |= grading.launch.build().is_some();
        if grading.main.is_none() && !grading.launch.is_project() && !self.is_a_named_file {
            let is_unchanged = |file: &PathBuf| {
                !is_document(file)
                    && !is_data(file)
                    && wanted
                        .starters
                        .iter()
                        .any(|starter| is_a_copy_of(file, starter))
            };
            (self.unchanged, self.files) = mem::take(&mut self.files)
                .into_iter()
                .partition(is_unchanged);
        }
        match &wanted.siblings {
            Some(siblings) => self.choose_for_a_task(siblings, grading, wanted),
            None => {
                self.choose(self.path.clone(), grading, wanted);
                self.passed_over = self.files.clone();
                self.beside = self.files.clone();
            }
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

    /// Keeps the files that may be for this task of a lab, and chooses among them.
    fn choose_for_a_task(&mut self, siblings: &Siblings, grading: &Grading, wanted: &Wanted) {
        let share = siblings.share(&self.files, self.folder());
        let sources = sources_among(&self.files, grading);
        let source_files = Vec::from_iter(sources.iter().map(|source| source.file.clone()));
        let has_its_own = share.own.iter().any(|file| {
            source_files.contains(file) || (grading.launch.is_project() && !is_document(file))
        });
        let mut unnamed = share.unnamed;
        for name in self.named_by_hand.iter().flatten() {
            unnamed.retain(|file| !main_file::is_called(file, name));
        }
        let loose = self.serving_no_task(&unnamed, &source_files, wanted);
        self.beside = [share.own.clone(), loose].concat();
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
            && siblings.has_a_rival(&source_files, self.folder(), &self.named_by_hand)
        {
            self.choice = Choice::Tie(vec![file.to_owned()]);
        }
        self.passed_over = if has_its_own {
            self.files.clone()
        } else {
            source_files
        };
    }

    /// Those of the files that have no task's name and may hold a task's work all the same. What the
    /// student's other programs use or were made into does not, and nor do the teacher's own files.
    fn serving_no_task(
        &self,
        unnamed: &[PathBuf],
        sources: &[PathBuf],
        wanted: &Wanted,
    ) -> Vec<PathBuf> {
        let mut files = unnamed.to_vec();
        if sources.is_empty() || files.is_empty() {
            return files;
        }
        let code: String = sources.iter().map(|file| without_comments(file)).collect();
        files.retain(|file| {
            let name = file.file_name().unwrap_or_default();
            let is_the_teachers = wanted.starters.iter().any(|own| own.ends_with(name));
            let comes_with_any_program = (is_data(file) && !is_build_file(file))
                || is_compiled(file)
                || has_extension(file, "zip")
                || has_stem(file, "readme".as_ref());
            sources.contains(file)
                || !(is_the_teachers
                    || comes_with_any_program
                    || code.contains(&*name.to_string_lossy()))
        });
        files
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
                wanted.name_test(),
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
        for file in &self.beside {
            // In a lab, a source or a Makefile that only serves another task is no work for this one.
            if wanted.siblings.is_some()
                && (Language::of(file).is_some() || is_build_file(file))
                && !self.files.contains(file)
            {
                continue;
            }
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

    /// The same submission, with the file that the teacher has named by its path within it.
    pub fn with_this_file(mut self, name: &Path, grading: &Grading) -> Result<Self> {
        self.is_built_anew |= grading.launch.build().is_some();
        let (file, shown) = (self.folder().join(name), visible_path(name));
        let is_a_project = grading.launch.is_project();
        let is_a_projects_folder = is_a_project
            && grading.main.is_none()
            && self.files.iter().any(|own| own.starts_with(&file));
        let mut found = main_file::files_called(name, &self.files);
        found.retain(|own| {
            main_file::is_called(own.strip_prefix(self.folder()).unwrap_or(own), name)
        });
        if self.files.contains(&file) || is_a_projects_folder {
            found = vec![file];
        }
        let [file] = &found[..] else {
            ensure!(
                found.is_empty(),
                "several files are called {shown}, so give its whole path"
            );
            bail!("the submission holds no file {shown}");
        };
        let can_start =
            is_a_project || Source::however_saved(file, grading.launch.for_a_file()).is_some();
        ensure!(can_start, "{shown} {}", Leftover::of(file));
        self.choice = Choice::One(file.clone());
        Ok(self)
    }
}
