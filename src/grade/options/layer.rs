//! The options that one source gives, and how a stronger source's win over them.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use clap::ArgMatches;
use clap::parser::ValueSource;

use crate::grade::escape::visible_path;

/// Each option that means nothing without another, and that other.
const NEEDS: [(&str, &str); 2] = [("keywords", "any-wording"), ("build", "run")];

/// One option, by its long name.
#[derive(Clone)]
pub struct Setting {
    pub key: String,
    pub value: Value,
    /// The `exercise.toml` that it is in, or `None` for the command line.
    pub file: Option<PathBuf>,
}

#[derive(Clone, PartialEq)]
pub enum Value {
    On,
    /// A flag that is turned off, which undoes a weaker source's.
    Off,
    Texts(Vec<OsString>),
}

#[derive(Clone, Default)]
pub struct Layer(pub Vec<Setting>);

impl Setting {
    /// What an error calls it.
    pub fn name(&self) -> String {
        match &self.file {
            Some(file) => format!("{}: {}", visible_path(file), self.key),
            None => format!("--{}", self.key),
        }
    }

    /// The folder that its paths start from, unless that is the current one.
    pub fn folder(&self) -> Option<&Path> {
        self.file.as_deref()?.parent()
    }

    /// The option as the command line has it.
    pub fn words(&self) -> Vec<OsString> {
        let with_value = |text: &OsString| {
            let mut word = OsString::from(format!("--{}=", self.key));
            word.push(text);
            word
        };
        match &self.value {
            Value::On => vec![format!("--{}", self.key).into()],
            Value::Off => Vec::new(),
            Value::Texts(texts) => texts.iter().map(with_value).collect(),
        }
    }

    pub fn conflicts_with(&self, other: &Self, definition: &clap::Command) -> bool {
        let excludes = |one: &Self, other: &Self| {
            let mut own = definition
                .get_arguments()
                .filter(|option| option.get_long() == Some(&one.key));
            own.any(|option| {
                let excluded = definition.get_arg_conflicts_with(option);
                excluded
                    .iter()
                    .any(|option| option.get_long() == Some(&other.key))
            })
        };
        let are_both_on = self.value != Value::Off && other.value != Value::Off;
        are_both_on && (excludes(self, other) || excludes(other, self))
    }

    /// Whether it is a `--run` that starts one file, which leaves no place for a project's build.
    fn starts_a_file(&self) -> bool {
        let has_a_file = |word: &OsString| word.to_string_lossy().contains("{}");
        self.key == "run" && self.words().iter().any(has_a_file)
    }
}

impl Layer {
    /// The options of the definition that the command line gives.
    pub fn of_command_line(matches: &ArgMatches, definition: &clap::Command) -> Self {
        let mut settings = Vec::new();
        for option in definition.get_arguments() {
            let id = option.get_id().as_str();
            if matches.value_source(id) != Some(ValueSource::CommandLine) {
                continue;
            }
            let mut value = Value::On;
            if option.get_action().takes_values() {
                let texts = matches.get_raw(id).into_iter().flatten();
                value = Value::Texts(texts.map(OsString::from).collect());
            }
            let key = option.get_long().unwrap_or(id).to_owned();
            settings.push(Setting {
                key,
                value,
                file: None,
            });
        }
        Self(settings)
    }

    pub fn get(&self, key: &str) -> Option<&Setting> {
        self.0
            .iter()
            .find(|setting| setting.key == key && setting.value != Value::Off)
    }

    pub fn words(&self) -> Vec<OsString> {
        self.0.iter().flat_map(Setting::words).collect()
    }

    /// These options, and those of the weaker source that do not go against them.
    pub fn over(&self, weaker: &Self, definition: &clap::Command) -> Self {
        let mut kept = weaker.clone();
        for stronger in &self.0 {
            kept.0.retain(|setting| {
                let is_overruled = setting.key == stronger.key
                    || setting.conflicts_with(stronger, definition)
                    || (setting.key == "build" && stronger.starts_a_file());
                !is_overruled
            });
        }
        for (key, needed) in NEEDS {
            if weaker.get(needed).is_some()
                && kept.get(needed).is_none()
                && self.get(needed).is_none()
            {
                kept.0.retain(|setting| setting.key != key);
            }
        }
        kept.0.extend(self.0.clone());
        kept
    }

    /// Fails if an option lacks the one that it needs.
    pub fn ensure_complete(&self) -> Result<()> {
        for (key, needed) in NEEDS {
            if let (Some(setting), None) = (self.get(key), self.get(needed)) {
                bail!("{} needs --{needed}", setting.name());
            }
        }
        Ok(())
    }

    /// The options as they would be typed, if the command line does not show them all.
    pub fn shown_if_stored(&self) -> Option<String> {
        let mut words = Vec::new();
        for setting in &self.0 {
            let mut setting = setting.clone();
            if let Value::Texts(texts) = &mut setting.value
                && setting.key == "keywords"
            {
                *texts = vec![texts.join(",".as_ref())];
            }
            for word in setting.words() {
                let word = visible_path(word.as_ref());
                words.extend(word.splitn(2, '=').map(String::from));
            }
        }
        if words.is_empty() || self.0.iter().all(|setting| setting.file.is_none()) {
            return None;
        }
        Some(shell_words::join(words))
    }
}
