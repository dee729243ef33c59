//! All that knows a platform. It turns a download into plain students' folders, and fills in the
//! platform's gradebook.

mod archive;
mod canvas;
pub mod gradebook;
mod layout;
mod names;
mod renaming;
mod tidy;

use std::collections::{BTreeMap, HashMap, HashSet};
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};

use self::archive::{Archive, Member};
use self::names::Id;
use super::clutter::PACKAGES;
use super::escape::visible_path;
use super::names::has_extension;
use super::program::kinds::{is_data, is_document, is_executable};
use super::program::languages::is_code;
use super::run::cleanup::Folder;
use super::run::contents::Size;
use super::settings::{Grading, Job};
use super::submissions::Submission;
use super::submissions::programs::Leftover;

/// One student's part of a download.
#[derive(Default)]
pub struct Entry {
    /// The name of its row.
    pub name: String,
    /// Its path, which for one in a zip or of several loose files is no real one.
    pub origin: PathBuf,
    id: Option<Id>,
    /// What the name of its feedback starts with in an upload, if the platform named its loose files.
    pub feedback_prefix: Option<String>,
    /// The loose files that the platform named, if it consists of those.
    loose_files: Vec<PathBuf>,
    /// Its files in the download, if that is a zip.
    packed: Option<(Arc<Archive>, Vec<Member>)>,
    /// Whether it is a platform's folder for online text, which is no program.
    is_online_text: bool,
    /// The folder that its class's `node_modules` was unpacked in.
    shared_packages: Option<Arc<Folder>>,
}

/// All that the PATHs stand for.
#[derive(Default)]
pub struct Download {
    pub entries: Vec<Entry>,
    /// The names of the files and folders that are no students'.
    pub passed_over: Vec<String>,
}

/// Lists the students that the PATHs stand for.
pub fn read(gradings: &[Grading], job: &Job) -> Result<Download> {
    let (mut found, mut passed_over) = (Vec::new(), Vec::new());
    let runs_any_file = gradings
        .iter()
        .any(|grading| !grading.launch.commands().is_empty());
    for path in &job.paths {
        let name = visible_path(path);
        let is_a_folder = path.metadata().context(name.clone())?.is_dir();
        let may_be_a_class = is_a_folder || has_extension(path, "zip");
        if !may_be_a_class {
            Submission::ensure_runnable(path, gradings)?;
        }
        if may_be_a_class && !job.single {
            let class = class(path, runs_any_file).context(name.clone())?;
            ensure!(!class.entries.is_empty(), "{name} holds no submissions");
            found.extend(class.entries);
            passed_over.extend(class.passed_over);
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
    Ok(Download {
        entries: found,
        passed_over,
    })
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
    for entry in folder.read_dir()? {
        let entry = entry?;
        tops.entry(entry.file_name()).or_default().is_folder = entry.path().is_dir();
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
    tops
}

/// The students of a folder or a zip, in order of name.
fn class(path: &Path, runs_any_file: bool) -> Result<Download> {
    let (mut tops, archive) = if path.is_dir() {
        (tops_in_folder(path)?, None)
    } else {
        let (archive, members) = Archive::open(path)?;
        (tops_in_zip(members), Some(Arc::new(archive)))
    };
    let mut passed_over = take_hidden(&mut tops);
    let mut shared_packages = None;
    if let Some(packages) = tops.remove(OsStr::new(PACKAGES)) {
        passed_over.push(PACKAGES.to_owned());
        if let Some(archive) = &archive {
            let folder = Folder::new()?;
            archive
                .unpack(
                    &packages.members,
                    &folder.path().join(PACKAGES),
                    &mut Size::default(),
                )
                .context(PACKAGES)?;
            shared_packages = Some(Arc::new(folder));
        }
    }
    let loose = tops.iter().filter(|(_, top)| !top.is_folder);
    let loose = Vec::from_iter(loose.map(|(name, _)| name.to_string_lossy().into_owned()));
    let mut platforms_names = renaming::read_all(&loose);
    // Among many programs with plain names, one may have a platform's form by chance.
    let unread = loose
        .iter()
        .zip(&platforms_names)
        .filter(|(_, read)| read.is_none());
    let plain_programs = unread.filter(|(name, _)| is_code(name.as_ref())).count();
    if plain_programs > platforms_names.iter().flatten().count() {
        platforms_names.fill_with(|| None);
    }
    let is_from_a_platform = platforms_names.iter().any(Option::is_some)
        || tops
            .keys()
            .any(|name| names::moodle(&name.to_string_lossy()).is_some());

    let mut platforms_names = platforms_names.into_iter();
    let mut students: BTreeMap<OsString, Entry> = BTreeMap::new();
    for (name, top) in tops {
        let entry;
        if !top.is_folder
            && let Some(read) = platforms_names.next().flatten()
        {
            entry = students.entry(read.student.into()).or_default();
            entry.id = read.id;
            // Canvas shows the feedback under the name of the file that it is for, so a text suits best.
            if entry.feedback_prefix.is_none()
                || read.file.is_some_and(|file| is_code(file.as_ref()))
            {
                entry.feedback_prefix = read.feedback_prefix;
            }
            if archive.is_none() {
                entry.loose_files.push(path.join(name));
            }
        } else if is_from_a_platform
            && !top.is_folder
            && !may_be_a_program(&path.join(&name), runs_any_file)
        {
            passed_over.push(visible_path(name.as_ref()));
            continue;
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
            shared_packages: shared_packages.clone(),
            ..entry
        });
    }
    drop_spare_online_texts(&mut class);
    Ok(Download {
        entries: class,
        passed_over,
    })
}

/// Takes out what is hidden, and returns the names of those that could have been a student's.
fn take_hidden(tops: &mut BTreeMap<OsString, Top>) -> Vec<String> {
    let mut names = Vec::new();
    tops.retain(|name, top| {
        let (name, text) = (Path::new(name), name.to_string_lossy());
        let is_hidden = renaming::is_hidden(name);
        let is_a_systems = text == ".git" || text.starts_with("._") || text.starts_with("__");
        if is_hidden && !is_a_systems && (top.is_folder || is_code(name)) {
            names.push(visible_path(name));
        }
        !is_hidden
    });
    names
}

/// Whether a file without a platform's name may be a program, or hold one.
fn may_be_a_program(file: &Path, runs_any_file: bool) -> bool {
    let is_packed = has_extension(file, "zip") || Leftover::of(file) == Leftover::Archive;
    let is_unknown = !is_document(file) && !is_data(file) && !has_extension(file, "db");
    is_code(file) || is_packed || is_executable(file) || (runs_any_file && is_unknown)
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
