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
use super::settings::{Grading, Job};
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
pub fn entries_of(gradings: &[Grading], job: &Job) -> Result<Vec<Entry>> {
    let mut found = Vec::new();
    for path in &job.paths {
        let name = visible_path(path);
        let is_a_folder = path.metadata().context(name.clone())?.is_dir();
        let may_be_a_class = is_a_folder || has_extension(path, "zip");
        if !may_be_a_class {
            Submission::ensure_runnable(path, gradings)?;
        }
        if may_be_a_class && !job.single {
            let class = class(path).context(name.clone())?;
            ensure!(!class.is_empty(), "{name} holds no submissions");
            found.extend(class);
        } else {
            found.push(Entry {
                name,
                origin: path.clone(),
                ..Entry::default()
            });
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

fn tops_in_folder(folder: &Path) -> Result<BTreeMap<OsString, Top>> {
    let mut tops: BTreeMap<OsString, Top> = BTreeMap::new();
    for entry in entries(folder)? {
        let name = entry.file_name().unwrap_or_default().to_owned();
        tops.entry(name).or_default().is_folder = entry.is_dir();
    }
    Ok(tops)
}

fn tops_in_zip(mut members: Vec<Member>) -> BTreeMap<OsString, Top> {
    archive::unwrap(&mut members, |top| {
        names::moodle(&top.to_string_lossy()).is_some()
    });
    let mut tops: BTreeMap<OsString, Top> = BTreeMap::new();
    for mut member in members {
        let top = tops.entry(member.top().into()).or_default();
        if member.is_folder || member.path != member.top() {
            top.is_folder = true;
            member.path = member.path.iter().skip(1).collect();
        }
        top.members.push(member);
    }
    tops.retain(|name, _| !is_clutter(name.as_ref()));
    tops
}

/// The students of a folder or a zip, in order of name.
fn class(path: &Path) -> Result<Vec<Entry>> {
    let (tops, archive) = if path.is_dir() {
        (tops_in_folder(path)?, None)
    } else {
        let (archive, members) = Archive::open(path)?;
        (tops_in_zip(members), Some(Arc::new(archive)))
    };
    let loose = tops.iter().filter(|(_, top)| !top.is_folder);
    let loose = Vec::from_iter(loose.map(|(name, _)| name.to_string_lossy().into_owned()));
    let mut platforms_names = names::read_all(&loose).unwrap_or_default().into_iter();

    let mut students: BTreeMap<OsString, Entry> = BTreeMap::new();
    for (name, top) in tops {
        let entry;
        if !top.is_folder
            && let Some(read) = platforms_names.next()
        {
            entry = students.entry(read.student.into()).or_default();
            entry.id = read.id;
            if archive.is_none() {
                entry.loose_files.push(path.join(name));
            }
        } else {
            let read = names::moodle(&name.to_string_lossy());
            entry = students.entry(name).or_default();
            if top.is_folder
                && let Some(read) = read
            {
                (entry.id, entry.is_online_text) = (read.id, read.file.is_none());
            }
        }
        if let Some(archive) = &archive {
            let (_, members) = entry.packed.get_or_insert((archive.clone(), Vec::new()));
            members.extend(top.members);
        }
    }
    let mut class = Vec::new();
    for (name, entry) in students {
        let origin = path.join(&name);
        class.push(Entry {
            name: visible_path(name.as_ref()),
            origin,
            ..entry
        });
    }
    drop_spare_online_texts(&mut class);
    Ok(class)
}

/// Moodle gives a student's online text a folder of its own. It gets no row beside one of files,
/// since its feedback would replace the real one when that is uploaded.
fn drop_spare_online_texts(class: &mut Vec<Entry>) {
    let with_files = class.iter().filter(|entry| !entry.is_online_text);
    let with_files: HashSet<Option<String>> = with_files.map(moodle_student).collect();
    class.retain(|entry| !entry.is_online_text || !with_files.contains(&moodle_student(entry)));
}

fn moodle_student(entry: &Entry) -> Option<String> {
    Some(names::moodle(&entry.name)?.student)
}
