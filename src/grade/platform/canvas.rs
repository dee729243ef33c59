//! The names that Canvas gives to what a student hands in.

use std::collections::HashMap;
use std::sync::LazyLock;

use regex_lite::Regex;

use super::names::{Id, Name};

/// One way to read a name.
struct Reading {
    name: Name,
    /// The number that Canvas gave the file. Online text has none.
    file_id: Option<u64>,
}

/// Reads each name that has Canvas's form.
pub fn read(names: &[String]) -> Vec<Option<Name>> {
    let all = Vec::from_iter(names.iter().map(|name| readings(name)));
    let mut sure_ids = Vec::new();
    for readings in &all {
        if let [only] = &readings[..] {
            sure_ids.extend(only.file_id);
        }
    }
    sure_ids.sort_unstable();
    let usual_id = sure_ids.get(sure_ids.len() / 2).copied();
    let chosen = Vec::from_iter(
        all.into_iter()
            .map(|readings| likeliest(readings, usual_id)),
    );

    // Each file has a number of its own, which tells these from `lab_1_2_aino.py` and the like.
    let mut files_by_id: HashMap<u64, Vec<Option<String>>> = HashMap::new();
    for reading in chosen.iter().flatten() {
        if let Some(file_id) = reading.file_id {
            let files = files_by_id.entry(file_id).or_default();
            files.push(reading.name.file.clone());
            files.dedup();
        }
    }
    let is_its_own = |reading: &Reading| {
        reading
            .file_id
            .is_none_or(|file_id| files_by_id[&file_id].len() == 1)
    };
    let kept = chosen.into_iter().map(|reading| reading.filter(is_its_own));
    kept.map(|reading| Some(reading?.name)).collect()
}

/// Chooses between `team_2` with `main.py` and `team` with `901_main.py`, in `team_2_11_901_main.py`. The
/// files of one assignment have numbers of one size, which are larger than a group's or a file name's.
fn likeliest(readings: Vec<Reading>, usual_id: Option<u64>) -> Option<Reading> {
    // It is a ratio, since a logarithm would have every exercise load the system's maths library at its start.
    let distance = |reading: &Reading| {
        let own = reading.file_id.unwrap_or(0) as f64 + 1.0;
        let usual = usual_id.unwrap_or(u64::MAX) as f64 + 1.0;
        own.max(usual) / own.min(usual)
    };
    readings
        .into_iter()
        .min_by(|one, other| distance(one).total_cmp(&distance(other)))
}

fn readings(name: &str) -> Vec<Reading> {
    static FORMS: LazyLock<[Regex; 4]> = LazyLock::new(|| {
        let (late, number) = (r"(?:(?<late>LATE|late)_)?", r"0|[1-9]\d*");
        let file = format!(r"(?<file_id>{number})_(?<file>.+)");
        let work = format!(r"(?:{file}|text\.html|link\.html)");
        [
            format!(r"^(?<student>[^A-Z .]*?(?<id>\d+))_question_\d+_{file}$"),
            format!(r"^{late}(?<student>anon_[0-9A-Za-z]{{5}})_{work}$"),
            format!(r"^(?<name>[^A-Z .]*?)_{late}(?<id>{number})_{work}$"),
            format!(r"^(?<name>[^A-Z .]*?_\d+)_{late}(?<id>{number})_{work}$"),
        ]
        .map(|form| Regex::new(&form).unwrap())
    });
    let [quiz, anonymous, student, numbered_group] = &*FORMS;
    if let Some(only) = reading(name, quiz).or_else(|| reading(name, anonymous)) {
        return vec![only];
    }
    let mut all = Vec::from_iter(reading(name, student));
    if let Some(other) = reading(name, numbered_group)
        && all.iter().all(|first| {
            other
                .name
                .student
                .strip_prefix(&first.name.student)
                .is_some_and(is_one_more_number)
        })
    {
        all.push(other);
    }
    all
}

fn is_one_more_number(rest: &str) -> bool {
    rest.strip_prefix('_')
        .is_some_and(|number| number.parse::<u64>().is_ok())
}

fn reading(name: &str, form: &Regex) -> Option<Reading> {
    let parts = form.captures(name)?;
    let text = |group| parts.name(group).map(|part| part.as_str().to_owned());
    let student = match text("student") {
        Some(student) => student,
        None => format!("{}_{}", text("name")?, text("id")?),
    };
    let feedback_prefix = text("file_id").map(|file_id| match (text("name"), text("id")) {
        (Some(name), Some(id)) => format!("{}_{id}_{file_id}", as_one_word(&name)),
        _ => format!("{student}_{file_id}"),
    });
    Some(Reading {
        name: Name {
            feedback_prefix,
            student,
            id: text("id").map(Id::Canvas),
            is_late: text("late").is_some(),
            file: text("file"),
            may_have_a_counter: true,
            ..Name::default()
        },
        file_id: text("file_id").and_then(|id| id.parse().ok()),
    })
}

/// Canvas takes the first two numbers between underscores for the user's and the file's, so a name
/// such as `team_2` must not look like one.
fn as_one_word(name: &str) -> String {
    let word = name.replace('_', "");
    if word.contains(|symbol: char| !symbol.is_ascii_digit()) {
        return word;
    }
    format!("student{word}")
}

/// A file's name without the `-1` or the random text that Canvas adds when it is handed in again.
pub fn without_counter(file: &str) -> String {
    static COUNTER: LazyLock<Regex> = LazyLock::new(|| {
        let counter = r"\d\d?|[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}";
        Regex::new(&format!(
            r"^(.+?)-(?:{counter})((?:\.[A-Za-z]\w*)*(?:\.\w+)?)$"
        ))
        .unwrap()
    });
    COUNTER.replace(file, "$1$2").into()
}
