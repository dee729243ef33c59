//! Where each student's feedback goes, in the results folder and in the zip that is uploaded.

use std::collections::{BTreeMap, HashMap};
use std::fs::File;
use std::io::{self, Cursor};
use std::path::{Component, Path, PathBuf};

use anyhow::{Result, ensure};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::{FEEDBACK_FILE, FEEDBACK_FOLDER};
use crate::grade::escape::visible_path;

/// A student who gets feedback.
pub struct Addressee<'a> {
    /// Where the student's work lies.
    pub origin: &'a Path,
    /// What the platform needs before the file's name. Without one, the zip has a folder for the student.
    pub prefix: Option<&'a str>,
}

#[derive(Default)]
pub struct Places {
    /// Each file's path within the results, by its student's origin.
    in_the_folder: HashMap<PathBuf, PathBuf>,
    /// The same paths, by their names in the zip.
    in_the_zip: BTreeMap<String, PathBuf>,
}

impl Places {
    /// A student's folder has the name of the origin, or its whole path if several have that name.
    pub fn new(students: &[Addressee]) -> Result<Self> {
        let mut names = Vec::new();
        let mut uses: HashMap<PathBuf, usize> = HashMap::new();
        for student in students {
            let name = match student.origin.file_name() {
                Some(name) => PathBuf::from(name),
                None => student
                    .origin
                    .canonicalize()?
                    .file_name()
                    .unwrap_or_default()
                    .into(),
            };
            *uses.entry(name.clone()).or_default() += 1;
            names.push(name);
        }
        let (mut places, mut owners) = (Self::default(), HashMap::new());
        for (&Addressee { origin, prefix }, mut name) in students.iter().zip(names) {
            let mut folder_in_the_zip = String::new();
            if uses[&name] > 1 {
                name = origin
                    .components()
                    .filter(|part| matches!(part, Component::Normal(_)))
                    .collect();
                folder_in_the_zip = format!("{}/", as_text(&name));
            }
            let owner = *owners.entry(name.clone()).or_insert(origin);
            ensure!(
                owner == origin,
                "{} and {} would share a feedback folder",
                visible_path(owner),
                visible_path(origin)
            );
            let name_in_the_zip = match prefix {
                Some(prefix) => format!("{folder_in_the_zip}{prefix}_{FEEDBACK_FILE}"),
                None => format!("{}/{FEEDBACK_FILE}", as_text(&name)),
            };
            let file = Path::new(FEEDBACK_FOLDER).join(name).join(FEEDBACK_FILE);
            places.in_the_zip.insert(name_in_the_zip, file.clone());
            places.in_the_folder.insert(origin.to_owned(), file);
        }
        Ok(places)
    }

    pub fn file_of(&self, origin: &Path) -> &Path {
        &self.in_the_folder[origin]
    }

    /// Packs the feedback that has been written in this folder. The zip holds no times, so the same
    /// results give the same bytes.
    pub fn zipped(&self, results: &Path) -> Result<Vec<u8>> {
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        for (name, file) in &self.in_the_zip {
            zip.start_file(name, SimpleFileOptions::default())?;
            io::copy(&mut File::open(results.join(file))?, &mut zip)?;
        }
        Ok(zip.finish()?.into_inner())
    }
}

/// A name in a zip is UTF-8, so one that is not is spelled out.
fn as_text(name: &Path) -> String {
    match name.to_str() {
        Some(text) => text.to_owned(),
        None => visible_path(name),
    }
}
