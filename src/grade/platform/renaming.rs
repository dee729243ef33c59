//! Gives one student's files back the names that they had before a platform renamed them.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::canvas::{self, without_counter};
use super::names::{self, Name};
use crate::grade::clutter::is_clutter;
use crate::grade::escape::visible_path;
use crate::grade::names::has_extension;
use crate::grade::program::kinds::{is_build_file, is_data, is_document};
use crate::grade::program::languages::is_code;
use crate::grade::reading::read_text;

/// Reads the names that have the form of the platform which most of them are from.
pub fn read_all(names: &[String]) -> Vec<Option<Name>> {
    let moodle = names.iter().map(|name| names::moodle(name)).collect();
    let readings = [canvas::read(names), names::blackboard(names), moodle];
    let best = readings
        .into_iter()
        .max_by_key(|read| read.iter().flatten().count());
    best.unwrap_or_default()
}

/// Whether a file or folder of this name is passed over. A student's name may start with a dot, but
/// `._` starts a Mac's notes on another file.
pub fn is_hidden(name: &Path) -> bool {
    let text = name
        .file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .into_owned();
    is_clutter(name) && (text.starts_with("._") || read_all(&[text])[0].is_none())
}

/// The files that have a platform's names, and what those tell.
pub struct Renamed(Vec<(PathBuf, Name)>);

impl Renamed {
    /// Finds them among one student's files. Beside a program with a name of its own, there are none.
    pub fn among(files: &[PathBuf], is_wanted: impl Fn(&Path) -> bool) -> Option<Self> {
        let name = |file: &PathBuf| {
            file.file_name()
                .unwrap_or_default()
                .to_string_lossy()
                .into_owned()
        };
        let (mut renamed, mut others) = (Vec::new(), Vec::new());
        for (file, read) in files
            .iter()
            .zip(read_all(&Vec::from_iter(files.iter().map(name))))
        {
            match read {
                Some(read) => renamed.push((file.clone(), read)),
                None => others.push(file),
            }
        }
        let student = &renamed.first()?.1.student;
        let has_the_program = renamed
            .iter()
            .any(|(file, _)| is_code(file) || has_extension(file, "zip"));
        // The wanted name may itself look like a platform's, as `ex_1_2_sum.py` does.
        if renamed
            .iter()
            .any(|(file, name)| name.student != *student || is_wanted(file))
            || (!others.is_empty() && (!has_the_program || others.iter().any(|file| is_code(file))))
        {
            return None;
        }
        Some(Self(renamed))
    }

    pub fn is_late(&self) -> bool {
        self.0.iter().any(|(_, name)| name.is_late)
    }

    /// Renames the files of the last attempt and removes the rest. It says whether any file is left.
    pub fn restore(&self, is_wanted: impl Fn(&Path) -> bool) -> Result<bool> {
        let last_attempt = self.0.iter().map(|(_, name)| &name.attempt).max();
        let mut sources = String::new();
        for (file, name) in &self.0 {
            if name.may_have_a_counter && !is_document(file) {
                sources += &read_text(file).unwrap_or_default();
            }
        }
        let mut has_a_file = false;
        for (file, name) in &self.0 {
            if Some(&name.attempt) != last_attempt {
                fs::remove_file(file)?;
                continue;
            }
            let Some(own) = name.file.as_deref() else {
                fs::remove_file(file)?;
                continue;
            };
            has_a_file = true;
            let mut restored = own.to_owned();
            // A name such as `part-2.js` may be the real one, and then the program uses it.
            let before_its_extensions = own.split('.').next().unwrap_or(own);
            if name.may_have_a_counter
                && !is_wanted(own.as_ref())
                && self.is_the_only_version(own)
                && !sources.contains(before_its_extensions)
            {
                restored = without_counter(own);
            }
            let path = file.with_file_name(&restored);
            ensure!(
                path.symlink_metadata().is_err(),
                "two of its files are called {}",
                visible_path(restored.as_ref())
            );
            fs::rename(file, &path)?;
            // Data does no harm under both names, and the program may put its name together.
            let is_plain_data = (is_data(&path) || is_document(&path))
                && !is_build_file(&path)
                && !has_extension(&path, "zip");
            if restored != own && is_plain_data {
                fs::copy(&path, file.with_file_name(own))?;
            }
        }
        Ok(has_a_file)
    }

    /// Whether no other of the files has this one's name, counters aside.
    fn is_the_only_version(&self, file: &str) -> bool {
        let plain = without_counter(file);
        let names = self.0.iter().filter_map(|(_, name)| name.file.as_deref());
        names.filter(|name| without_counter(name) == plain).count() == 1
    }
}
