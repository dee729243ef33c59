//! Chooses a submission's program for one exercise, and notes how sure that choice is.

use std::mem;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};

use super::choice::{self, Choice, Wanted};
use super::programs::{Leftover, programs_among, sources_among};
use super::tasks::Siblings;
use super::{Submission, main_file};
use crate::grade::escape::visible_path;
use crate::grade::names::{has_stem, identifiers, names_file};
use crate::grade::program::kinds::{is_compiled, is_data, is_document};
use crate::grade::program::source::{Source, imports};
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
                self.note_what_was_ruled_out(&self.files.clone(), grading, wanted);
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
        let passed_over = if has_its_own {
            self.files.clone()
        } else {
            source_files
        };
        self.note_what_was_ruled_out(&passed_over, grading, wanted);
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
        let can_start = is_a_project || Source::of(file, grading.launch.for_a_file()).is_some();
        ensure!(can_start, "{shown} {}", Leftover::of(file));
        self.choice = Choice::One(file.clone());
        Ok(self)
    }

    /// Lists the sources that were passed over, if no name chose its program.
    fn note_what_was_ruled_out(
        &mut self,
        all_files: &[PathBuf],
        grading: &Grading,
        wanted: &Wanted,
    ) {
        let Some(chosen) = self.chosen_file() else {
            return;
        };
        let has_stem = wanted.name_test();
        let is_named = match &wanted.given_main {
            Some(given) => given.names(chosen) || has_stem(chosen, &wanted.models_name),
            None => {
                grading.main.is_some()
                    || has_stem(chosen, &wanted.exercises_name)
                    || has_stem(chosen, &wanted.models_name)
            }
        };
        if is_named {
            return;
        }
        // Beside a source with a `main`, a script can only be its wrapper.
        let has_a_main = Source::of(chosen, grading.launch.for_a_file())
            .is_some_and(|one| one.start.is_compiled() && !one.is_a_part());
        let mut ruled_out = Vec::new();
        for file in all_files.iter().filter(|file| *file != chosen) {
            let is_a_copy_of_the_main = wanted
                .given_main
                .as_ref()
                .is_some_and(|given| given.is_copied_as(file));
            let is_code = !is_data(file) && !is_compiled(file) && !is_empty(file);
            let sources = sources_among(std::slice::from_ref(file), grading);
            if is_code
                && !is_a_copy_of_the_main
                && sources
                    .iter()
                    .any(|one| !(has_a_main && one.is_executable()))
            {
                ruled_out.push(file.clone());
            }
        }
        // An unchanged starter file may be the main program of what the student wrote.
        for starter in &self.unchanged {
            if names_file(
                &identifiers(&imports(starter).unwrap_or_default()).collect(),
                chosen,
            ) {
                ruled_out.push(starter.clone());
            }
        }
        self.ruled_out = ruled_out;
    }
}

fn is_empty(file: &Path) -> bool {
    file.metadata().is_ok_and(|file| file.len() == 0)
}
