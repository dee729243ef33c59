//! `exercise.toml`, which holds an exercise's options, and a lab's tasks.

use std::ffi::OsString;
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};
use strsim::damerau_levenshtein;

use super::layer::{Layer, Setting, Value};
use crate::grade::clutter::entries;
use crate::grade::escape::{visible, visible_path};
use crate::grade::exercise_files::OPTIONS_FILE;
use crate::grade::names::letters_and_digits;
use crate::grade::reading::read_text;
use crate::grade::settings::Task;

/// The options whose values are paths of the teacher's.
const PATHS: [&str; 2] = ["allow", "cases"];

#[derive(Default)]
pub struct Stored {
    pub options: Layer,
    /// It is empty unless the folder is a lab.
    pub tasks: Vec<Task>,
}

/// Reads the folder's file, if it has one.
pub fn read(folder: &Path, definition: &clap::Command) -> Result<Stored> {
    let file = folder.join(OPTIONS_FILE);
    if file.symlink_metadata().is_err() {
        if let Some(misnamed) = entries(folder)?.iter().find(|file| is_misnamed(file)) {
            bail!(
                "{} is not read under that name, so rename it {OPTIONS_FILE}",
                visible_path(misnamed)
            );
        }
        return Ok(Stored::default());
    }
    parse(&file, folder, definition).with_context(|| visible_path(&file))
}

/// Whether it is a TOML file whose name is at most two slips from ours, or that was saved as text.
fn is_misnamed(file: &Path) -> bool {
    let name = file
        .file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .to_lowercase();
    let name = name.strip_suffix(".txt").unwrap_or(&name);
    name.ends_with(".toml") && damerau_levenshtein(name, OPTIONS_FILE) <= 2
}

fn parse(file: &Path, folder: &Path, definition: &clap::Command) -> Result<Stored> {
    let table = read_text(file)?.parse::<toml::Table>().map_err(|error| {
        let lines = Vec::from_iter(
            error
                .to_string()
                .lines()
                .map(|line| visible(line.as_bytes())),
        );
        anyhow!(lines.join("\n"))
    })?;
    let mut stored = Stored::default();
    for (key, written) in &table {
        let name = || visible(key.as_bytes());
        if key == "tasks" {
            stored.tasks = tasks(written, folder).with_context(name)?;
            continue;
        }
        let setting = Setting {
            key: key.clone(),
            value: value(key, written, folder, definition).with_context(name)?,
            file: Some(file.to_owned()),
        };
        if let Err(error) = definition.clone().try_get_matches_from(setting.words()) {
            let message = error.render().to_string();
            let first_line = message.lines().next().unwrap_or_default();
            bail!(
                "{key}: {}",
                visible(first_line.trim_start_matches("error: ").as_bytes())
            );
        }
        let mut earlier = stored.options.0.iter();
        if let Some(other) = earlier.find(|other| other.conflicts_with(&setting, definition)) {
            bail!("{key}: it cannot be used with {}", other.key);
        }
        stored.options.0.push(setting);
    }
    Ok(stored)
}

fn value(
    key: &str,
    written: &toml::Value,
    folder: &Path,
    definition: &clap::Command,
) -> Result<Value> {
    let Some(option) = definition
        .get_arguments()
        .find(|option| option.get_long() == Some(key))
    else {
        let keys = Vec::from_iter(definition.get_arguments().filter_map(clap::Arg::get_long));
        bail!(
            "this file takes no such key. Its keys are {}, and the table [tasks]",
            keys.join(", ")
        );
    };
    if !option.get_action().takes_values() {
        let is_on = written
            .as_bool()
            .context("give true or false, without quotation marks")?;
        return Ok(if is_on { Value::On } else { Value::Off });
    }
    let items = match written {
        toml::Value::Array(items) => &items[..],
        one => std::slice::from_ref(one),
    };
    let mut texts = Vec::new();
    for item in items {
        let text = match item {
            toml::Value::String(text) => text.clone(),
            toml::Value::Integer(number) => number.to_string(),
            toml::Value::Float(number) => number.to_string(),
            _ => bail!("give a text or a number"),
        };
        if PATHS.contains(&key) {
            texts.push(path_within(folder, &text)?);
        } else {
            texts.push(text.into());
        }
    }
    // An empty list of keywords is not the lack of a list.
    if texts.is_empty() && key == "keywords" {
        texts.push(OsString::new());
    }
    Ok(Value::Texts(texts))
}

/// The path from the folder. It must stay in there, so that a colleague's folder is safe to run.
fn path_within(folder: &Path, text: &str) -> Result<OsString> {
    let (path, name) = (folder.join(text), visible(text.as_bytes()));
    let real = path.canonicalize().context(name.clone())?;
    ensure!(
        real.starts_with(folder.canonicalize()?),
        "{name} lies outside this file's folder, so only the command line may name it"
    );
    Ok(path.into())
}

/// Puts together the names that TOML has split at their dots, such as `1.1`.
fn with_whole_names(table: &toml::Table) -> Vec<(String, &toml::Value)> {
    let mut rows = Vec::new();
    for (name, written) in table {
        match written.as_table() {
            Some(inner) if !inner.is_empty() => {
                for (rest, written) in with_whole_names(inner) {
                    rows.push((format!("{name}.{rest}"), written));
                }
            }
            _ => rows.push((name.clone(), written)),
        }
    }
    rows
}

fn tasks(written: &toml::Value, folder: &Path) -> Result<Vec<Task>> {
    let table = written.as_table().filter(|table| !table.is_empty());
    let table =
        table.context("write [tasks], and under it a line such as task1 = 2 for each task")?;
    let mut tasks: Vec<Task> = Vec::new();
    for (name, written) in &with_whole_names(table) {
        let shown = visible(name.as_bytes());
        let is_a_name =
            *name == shown && !name.contains('/') && !letters_and_digits(name).is_empty();
        ensure!(
            is_a_name && folder.join(name).is_dir(),
            "{shown}: there is no such subfolder. If it is an option, put it above [tasks]"
        );
        let points = written
            .as_float()
            .or(written.as_integer().map(|points| points as f64));
        let Some(points) = points.filter(|points| points.is_finite() && *points > 0.0) else {
            bail!("{name}: give its points as a number above 0");
        };
        let has_its_name =
            |other: &&Task| letters_and_digits(&other.name) == letters_and_digits(name);
        if let Some(other) = tasks.iter().find(has_its_name) {
            bail!(
                "{name}: a student's file for it could not be told from one for {}",
                other.name
            );
        }
        tasks.push(Task {
            name: name.clone(),
            points,
        });
    }
    Ok(tasks)
}
