//! All that knows a platform. It turns a download into plain students' folders, and fills in the
//! platform's gradebook.

mod archive;
pub mod gradebook;
mod names;
mod tidy;

use std::collections::{BTreeMap, HashMap, HashSet};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};

use self::archive::{Archive, Member};
use self::names::Id;
use super::escape::visible_path;
use super::files::{entries, has_extension, is_clutter};
use super::options::Options;
use super::submissions::Submission;

/// One student's part of a download.
#[derive(Default)]
pub struct Entry {
    /// The name of its row.
    pub name: String,
    /// Its path, which for one in a zip or of several loose files is no real one.
    pub origin: PathBuf,
    id: Option<Id>,
    /// The loose files that the platform named, if it consists of those.
    loose_files: Vec<PathBuf>,
    /// Its files in the download, if that is a zip.
    packed: Option<(Arc<Archive>, Vec<Member>)>,
    /// Whether it is a platform's folder for online text, which is no program.
    is_online_text: bool,
}

/// Lists the students that the PATHs stand for.
pub fn entries_of(options: &Options) -> Result<Vec<Entry>> {
    let mut found = Vec::new();
    for path in &options.paths {
        let name = visible_path(path);
        let is_a_folder = path.metadata().context(name.clone())?.is_dir();
        if options.single || !(is_a_folder || has_extension(path, "zip")) {
            if !is_a_folder && !has_extension(path, "zip") {
                Submission::ensure_runnable(path, options)?;
            }
            found.push(Entry {
                name,
                origin: path.clone(),
                ..Entry::default()
            });
        } else {
            let class = class(path).context(name.clone())?;
            ensure!(!class.is_empty(), "{name} holds no submissions");
            found.extend(class);
        }
    }
    // Entries of two classes that have one name go by their whole paths.
    let mut uses: HashMap<String, usize> = HashMap::new();
    for entry in &found {
        *uses.entry(entry.name.clone()).or_default() += 1;
    }
    for entry in found.iter_mut().filter(|entry| uses[&entry.name] > 1) {
        entry.name = visible_path(&entry.origin);
    }
    Ok(found)
}

/// A file or folder at the top of a class.
#[derive(Default)]
struct Top {
    is_folder: bool,
    /// What it holds or is, if the class is a zip.
    members: Vec<Member>,
}

fn class(path: &Path) -> Result<Vec<Entry>> {
    let (mut tops, mut archive) = (BTreeMap::<OsString, Top>::new(), None);
    if path.is_dir() {
        for entry in entries(path)? {
            let name = entry.file_name().unwrap_or_default().to_owned();
            tops.entry(name).or_default().is_folder = entry.is_dir();
        }
    } else {
        let (opened, mut members) = Archive::open(path)?;
        archive = Some(Arc::new(opened));
        archive::unwrap(&mut members, |top| {
            names::moodle(&top.to_string_lossy()).is_some()
        });
        for mut member in members {
            let top = tops
                .entry(member.path.iter().take(1).collect::<PathBuf>().into())
                .or_default();
            if member.is_folder || member.path.iter().count() > 1 {
                top.is_folder = true;
                member.path = member.path.iter().skip(1).collect();
            }
            top.members.push(member);
        }
        tops.retain(|name, _| !is_clutter(name.as_ref()));
    }

    let loose = tops.iter().filter(|(_, top)| !top.is_folder);
    let loose = Vec::from_iter(loose.map(|(name, _)| name.to_string_lossy().into_owned()));
    let mut platforms_names = names::read_all(&loose).unwrap_or_default().into_iter();
    let mut students: BTreeMap<OsString, Entry> = BTreeMap::new();
    for (name, top) in tops {
        let read = if top.is_folder {
            names::moodle(&name.to_string_lossy())
        } else {
            platforms_names.next()
        };
        let grouped = read
            .as_ref()
            .filter(|_| !top.is_folder)
            .map(|read| OsString::from(&read.student));
        let student = grouped.clone().unwrap_or(name.clone());
        let entry = students.entry(student.clone()).or_default();
        (entry.name, entry.origin) = (visible_path(student.as_ref()), path.join(student));
        entry.is_online_text =
            top.is_folder && read.as_ref().is_some_and(|read| read.file.is_none());
        entry.id = read.and_then(|read| read.id);
        if let Some(archive) = &archive {
            let (_, members) = entry.packed.get_or_insert((archive.clone(), Vec::new()));
            members.extend(top.members);
        } else if grouped.is_some() {
            entry.loose_files.push(path.join(name));
        }
    }
    // The feedback on a student's online text would replace the real one when it is uploaded.
    let with_files: HashSet<String> = students
        .values()
        .filter(|entry| !entry.is_online_text)
        .filter_map(moodle_student)
        .collect();
    students.retain(|_, entry| {
        !entry.is_online_text
            || !moodle_student(entry).is_some_and(|student| with_files.contains(&student))
    });
    Ok(students.into_values().collect())
}

fn moodle_student(entry: &Entry) -> Option<String> {
    Some(names::moodle(&entry.name)?.student)
}
