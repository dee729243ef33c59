//! What a platform's name for a file tells, and the forms that Moodle and Blackboard give it.

use std::sync::LazyLock;

use regex_lite::Regex;

pub enum Id {
    /// A participant's number or a team's, and the name before it.
    Moodle {
        number: String,
        name: String,
    },
    Canvas(String),
}

impl Id {
    pub fn number(&self) -> &str {
        match self {
            Self::Moodle { number, .. } | Self::Canvas(number) => number,
        }
    }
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
    pub attempt: String,
    pub may_have_a_counter: bool,
    /// What the platform needs before the name of a file of feedback, to tell whose that is.
    pub feedback_prefix: Option<String>,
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
    name.feedback_prefix = Some(name.student.clone());
    if &parts[4] != "onlinetext" {
        name.file = Some(parts.get(5).map_or("", |file| file.as_str()).into());
    }
    Some(name)
}

/// Reads each name that has Blackboard's form. The word before the date is in the teacher's language.
pub fn blackboard(names: &[String]) -> Vec<Option<Name>> {
    static FORM: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"^(.+?_.+?)_[^_\d]+_(\d{4}(?:-\d\d){5})(?:_(.+)|\.txt)$").unwrap()
    });
    let mut all = Vec::new();
    for name in names {
        all.push(FORM.captures(name).map(|parts| Name {
            student: parts[1].into(),
            attempt: parts[2].into(),
            file: parts.get(3).map(|file| file.as_str().into()),
            ..Name::default()
        }));
    }
    // A user's name may hold an underscore too, so the assignment's is the start that all share.
    let first = all
        .iter()
        .flatten()
        .next()
        .map(|name| name.student.clone())
        .unwrap_or_default();
    let mut starts = first.rmatch_indices('_').map(|(at, _)| &first[..=at]);
    let shared = starts.find(|start| {
        all.iter()
            .flatten()
            .all(|name| name.student.starts_with(start))
    });
    for name in all.iter_mut().flatten() {
        name.student.drain(..shared.map_or(0, str::len));
    }
    all
}
