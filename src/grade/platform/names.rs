//! The names that Moodle, Canvas and Blackboard give to what a student hands in.

use std::collections::HashSet;
use std::path::Path;
use std::sync::LazyLock;

use regex_lite::Regex;

use crate::grade::files::is_build_file;
use crate::grade::program::languages::{is_header, is_source};

pub enum Id {
    /// A participant's number or a team's, and the name before it.
    Moodle {
        number: String,
        name: String,
    },
    Canvas(String),
}

/// What a platform's name for a file or folder tells.
#[derive(Default)]
pub struct Name {
    /// The name of the student's row and feedback folder.
    pub student: String,
    /// A student who is marked anonymously has none on Canvas, and nobody has one on Blackboard.
    pub id: Option<Id>,
    pub is_late: bool,
    /// The file's own name, or `None` for online text and for Blackboard's receipt.
    pub file: Option<String>,
    /// When it was handed in, where a download holds every attempt.
    attempt: String,
    may_have_a_counter: bool,
}

/// Reads the files' names, if all have one platform's form.
pub fn read_all(names: &[String]) -> Option<Vec<Name>> {
    let all_moodle: Option<Vec<Name>> = names.iter().map(|name| moodle(name)).collect();
    all_moodle
        .or_else(|| blackboard(names))
        .or_else(|| canvas(names))
}

/// Reads the name of a Moodle file or folder. The default team has no number.
pub fn moodle(name: &str) -> Option<Name> {
    static FORM: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"^((.+?)(?:_(\d+))?)_assignsubmission_([a-z]+)(?:_(.*))?$").unwrap()
    });
    let parts = FORM.captures(name)?;
    let mut name = Name {
        student: format!("{}_assignsubmission_file", &parts[1]),
        id: parts.get(3).map(|number| Id::Moodle {
            number: number.as_str().into(),
            name: parts[2].into(),
        }),
        ..Name::default()
    };
    if &parts[4] != "onlinetext" {
        name.file = Some(parts.get(5).map_or("", |file| file.as_str()).into());
    }
    Some(name)
}

fn canvas(names: &[String]) -> Option<Vec<Name>> {
    static FORM: LazyLock<Regex> = LazyLock::new(|| {
        let student = r"(?:(?<name>[^A-Z .]*?)_)??(?:(?<late>LATE|late)_)?";
        let id = r"(?:(?<anonymous>anon_[0-9A-Za-z]{5})|(?<id>\d+))";
        let work = r"(?:(?<file_id>\d+)_(?<file>.+)|text\.html|link\.html)";
        Regex::new(&format!("^{student}{id}_{work}$")).unwrap()
    });
    let (mut all, mut file_ids) = (Vec::new(), HashSet::new());
    for name in names {
        let parts = FORM.captures(name)?;
        let text = |group| parts.name(group).map(|part| part.as_str().to_owned());
        // Each file has a number of its own, which tells these from `lab_1_2_aino.py` and the like.
        if text("file_id").is_some_and(|file_id| !file_ids.insert(file_id)) {
            return None;
        }
        let student = match text("anonymous") {
            Some(anonymous) => anonymous,
            None => format!("{}_{}", text("name")?, text("id")?),
        };
        all.push(Name {
            student,
            id: text("id").map(Id::Canvas),
            is_late: text("late").is_some(),
            file: text("file"),
            may_have_a_counter: true,
            ..Name::default()
        });
    }
    Some(all)
}

fn blackboard(names: &[String]) -> Option<Vec<Name>> {
    static FORM: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"^(.+?_.+?)_attempt_(\d{4}(?:-\d\d){5})(?:_(.+)|\.txt)$").unwrap()
    });
    let mut all = Vec::new();
    for name in names {
        let parts = FORM.captures(name)?;
        all.push(Name {
            student: parts[1].into(),
            attempt: parts[2].into(),
            file: parts.get(3).map(|file| file.as_str().into()),
            ..Name::default()
        });
    }
    // A user's name may hold an underscore too, so the assignment's is the start that all share.
    let first = all.first()?.student.clone();
    let mut starts = first.rmatch_indices('_').map(|(at, _)| &first[..=at]);
    let shared = starts.find(|start| all.iter().all(|name| name.student.starts_with(start)));
    for name in &mut all {
        name.student.drain(..shared.map_or(0, str::len));
    }
    Some(all)
}

/// The name that each of one student's files gets back, or `None` if it is left out.
pub fn restored(files: &[Name], is_wanted: impl Fn(&Path) -> bool) -> Vec<Option<String>> {
    let last_attempt = files.iter().map(|name| &name.attempt).max();
    let mut restored = Vec::new();
    for name in files {
        if Some(&name.attempt) != last_attempt {
            restored.push(None);
        } else if let Some(file) = &name.file
            && name.may_have_a_counter
            && !is_wanted(file.as_ref())
            && is_the_only_version(file, files)
        {
            restored.push(Some(without_counter(file)));
        } else {
            restored.push(name.file.clone());
        }
    }
    restored
}

/// Whether no other of the files has this one's name, counters aside.
fn is_the_only_version(file: &str, files: &[Name]) -> bool {
    let plain = without_counter(file);
    let names = files.iter().filter_map(|name| name.file.as_deref());
    names.filter(|name| without_counter(name) == plain).count() == 1
}

/// A source's name without the `-1` that Canvas adds when it is handed in again.
fn without_counter(file: &str) -> String {
    static COUNTER: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"^(.+)-\d\d?(\.\w+)?$").unwrap());
    let plain = COUNTER.replace(file, "$1$2");
    let path = Path::new(&*plain);
    if is_source(path) || is_header(path) || is_build_file(path) {
        return plain.into();
    }
    file.to_owned()
}
