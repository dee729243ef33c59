//! Which of a student's files are for which task of a lab. Only names decide.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

use crate::grade::names::{has_a_like_stem, is_like};

/// The names that tell a file to be for one task.
#[derive(Clone)]
pub struct TaskNames {
    pub task: OsString,
    /// The names of its model and of its `--main`, which other tasks may share.
    pub files: Vec<OsString>,
}

/// The tasks of a lab, as one of them sees them.
pub struct Siblings {
    pub all: Vec<TaskNames>,
    /// The index of that one.
    pub own: usize,
}

/// A student's files, as one task sees them. Those of the other tasks are in neither list.
#[derive(Default)]
pub struct Share {
    pub own: Vec<PathBuf>,
    pub unnamed: Vec<PathBuf>,
    /// Its own folder, if the student has one.
    pub folder: Option<PathBuf>,
}

impl Siblings {
    /// Sorts the files that lie in this top folder.
    pub fn share(&self, files: &[PathBuf], top: &Path) -> Share {
        let mut share = Share::default();
        for file in files {
            let within = file.strip_prefix(top).unwrap_or(file);
            let tasks = self.tasks_of(within);
            if tasks.is_empty() {
                share.unnamed.push(file.clone());
            } else if tasks.contains(&self.own) {
                share.own.push(file.clone());
                if let Some((folder, task)) = self.folder_of(within)
                    && task == self.own
                {
                    share.folder.get_or_insert(top.join(folder));
                }
            }
        }
        // Outside the task's own folder, a name such as `main.py` may be any task's.
        if share.folder.is_some() {
            let task = &self.all[self.own].task;
            let is_in_a_folder = |file: &Path| {
                self.folder_of(file.strip_prefix(top).unwrap_or(file))
                    .is_some()
            };
            share
                .own
                .retain(|file| is_in_a_folder(file) || has_a_like_stem(file, task));
        }
        share
    }

    /// Whether another task has none of these files either, and none that the teacher has named.
    pub fn has_a_rival(
        &self,
        files: &[PathBuf],
        top: &Path,
        named_by_hand: &[Option<PathBuf>],
    ) -> bool {
        let mut is_served = Vec::from_iter(named_by_hand.iter().map(Option::is_some));
        is_served.resize(self.all.len(), false);
        is_served[self.own] = true;
        for file in files {
            for task in self.tasks_of(file.strip_prefix(top).unwrap_or(file)) {
                is_served[task] = true;
            }
        }
        is_served.contains(&false)
    }

    /// The tasks that a file is for: by its name, or else by its folder's, or else by a model's.
    fn tasks_of(&self, file: &Path) -> Vec<usize> {
        // A program may have been saved as `task1.py.txt`.
        let has_name = |name: &OsString| {
            has_a_like_stem(file, name)
                || (file.extension().is_some_and(|kind| kind == "txt")
                    && has_a_like_stem(&file.with_extension(""), name))
        };
        if let Some(task) = self.all.iter().position(|names| has_name(&names.task)) {
            return vec![task];
        }
        if let Some((_, task)) = self.folder_of(file) {
            return vec![task];
        }
        let tasks = 0..self.all.len();
        tasks
            .filter(|&task| self.all[task].files.iter().any(has_name))
            .collect()
    }

    /// The nearest folder above the file that has a task's name, and that task.
    fn folder_of<'a>(&self, file: &'a Path) -> Option<(&'a Path, usize)> {
        for folder in file.ancestors().skip(1) {
            if let Some(task) = self.called(folder.file_name()?) {
                return Some((folder, task));
            }
        }
        None
    }

    pub fn called(&self, name: &OsStr) -> Option<usize> {
        self.all.iter().position(|names| is_like(name, &names.task))
    }
}
