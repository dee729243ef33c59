//! The names that Moodle, Canvas and Blackboard give to what a student hands in.

use std::collections::HashSet;
use std::path::Path;
use std::sync::LazyLock;

use regex_lite::Regex;

use crate::grade::files::is_build_file;
use crate::grade::program::languages::{is_header, is_source};

#[derive(Clone, PartialEq, Eq, Hash)]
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
        let student = r"(?:([^A-Z .]*?)_)??(?:(LATE|late)_)?(?:(anon_[0-9A-Za-z]{5})|(\d+))";
        Regex::new(&format!(
            r"^{student}_(?:(\d+)_(.+)|text\.html|link\.html)$"
        ))
        .unwrap()
    });
    let (mut all, mut file_ids) = (Vec::new(), HashSet::new());
    for name in names {
        let parts = FORM.captures(name)?;
        let text = |group| parts.get(group).map(|part| part.as_str().to_owned());
        // Each file has a number of its own, which tells these from `lab_1_2_aino.py` and the like.
        if text(5).is_some_and(|file_id| !file_ids.insert(file_id)) {
            return None;
        }
        all.push(Name {
            student: text(3).or_else(|| Some(format!("{}_{}", text(1)?, text(4)?)))?,
            id: text(4).map(Id::Canvas),
            is_late: text(2).is_some(),
            file: text(6),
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
        let mut own = name
            .file
            .clone()
            .filter(|_| Some(&name.attempt) == last_attempt);
        if let Some(file) = &own
            && name.may_have_a_counter
            && !is_wanted(file.as_ref())
        {
            let plain = without_counter(file);
            let others = files.iter().filter_map(|other| other.file.as_deref());
            if others
                .filter(|other| without_counter(other) == plain)
                .count()
                == 1
            {
                own = Some(plain);
            }
        }
        restored.push(own);
    }
    restored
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
