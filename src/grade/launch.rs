//! Which command starts a student's file.

use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::io::{ErrorKind, Read};
use std::path::{self, Component, Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::commands;
use super::escape::{visible_path, without_folder};
use super::files::{has_extension, is_executable};
use super::run::cleanup::Folder;
use super::run::piped::{Ending, Run};

const PLACEHOLDER: &str = "{}";

/// The words of a command, with `{}` where the file goes.
#[derive(Clone)]
pub struct Template(Vec<String>);

impl Template {
    pub fn parse(command: &str) -> Result<Self> {
        let words = shell_words::split(command).context("cannot read --run")?;
        let has_placeholder = words.iter().any(|word| word.contains(PLACEHOLDER));
        ensure!(
            has_placeholder,
            "--run needs {{}} where the student's file goes, as in 'java {{}}'"
        );
        if !words[0].contains(PLACEHOLDER) {
            commands::find(&words[0])?;
        }
        Ok(Self(words))
    }

    /// How the file runs when there is no `--run`, if it does.
    pub fn default_for(file: &Path) -> Option<Self> {
        if has_extension(file, "py") {
            return Some(Self(vec!["python3".into(), PLACEHOLDER.into()]));
        }
        is_executable(file).then(|| Self(vec![PLACEHOLDER.into()]))
    }

    fn fill(&self, file: &Path) -> Vec<OsString> {
        let fill = |word: &String| {
            let parts: Vec<&OsStr> = word.split(PLACEHOLDER).map(OsStr::new).collect();
            parts.join(file.as_os_str())
        };
        self.0.iter().map(fill).collect()
    }
}

pub struct Program {
    /// Its paths are absolute, because it runs in another folder.
    pub words: Vec<OsString>,
    /// The command as it would be typed in the grader's own folder.
    pub typed: String,
    file: PathBuf,
    /// The first word is the student's own file, so a failure to start is the student's.
    runs_itself: bool,
    _copy: Option<Folder>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Place {
    /// Beside the modules that it may import.
    InPlace,
    /// From a copy, because classmates' files lie beside it.
    Apart,
}

impl Program {
    /// Fails if the file cannot be read or the interpreter is not installed.
    pub fn new(template: &Template, file: &Path, place: Place) -> Result<Self> {
        File::open(file).with_context(|| format!("cannot read {}", visible_path(file)))?;
        let copy = (place == Place::Apart).then(Folder::new).transpose()?;
        let mut started = path::absolute(file)?;
        if let Some(folder) = &copy {
            started = folder.path().join(file.file_name().unwrap_or_default());
            fs::copy(file, &started).context("cannot make a temporary copy")?;
        }
        let mut words = template.fill(&started);
        let runs_itself = template.0[0].contains(PLACEHOLDER);
        if !runs_itself {
            words[0] = commands::find(&template.0[0])?.into();
        }
        for (word, written) in words.iter_mut().zip(&template.0).skip(1) {
            if written.contains(['/', '.']) && Path::new(written).is_file() {
                *word = path::absolute(written)?.into();
            }
        }
        // `./` keeps a name from being taken for an option or looked up as a command.
        let is_bare = matches!(file.components().next(), Some(Component::Normal(_)));
        let typed = template.fill(&Path::new(if is_bare { "." } else { "" }).join(file));
        let typed = shell_words::join(typed.iter().map(|word| visible_path(word.as_ref())));
        Ok(Self {
            words,
            typed,
            file: started,
            runs_itself,
            _copy: copy,
        })
    }

    /// After a run: fails if the grader could not start it, and says what is not installed if a
    /// `#!` line could not.
    pub fn explain_start(&self, run: &Run) -> Result<Option<String>> {
        let is_named: &dyn Fn(&str) -> bool = match &run.ending {
            Ending::NotStarted(error)
                if !self.runs_itself || error.kind() == ErrorKind::PermissionDenied =>
            {
                bail!(
                    "cannot run {}: {error}",
                    visible_path(self.words[0].as_ref())
                )
            }
            Ending::NotStarted(_) => &|word| word.starts_with('/'),
            // `env` names the command that it did not find.
            Ending::Exited(status) if self.runs_itself && status.code() == Some(127) => {
                &|word| run.stdout.is_empty() && run.stderr_mentions(word)
            }
            _ => return Ok(None),
        };
        let mut start = Vec::new();
        File::open(&self.file)?.take(256).read_to_end(&mut start)?;
        let start = String::from_utf8_lossy(&start);
        let line = start
            .lines()
            .next()
            .and_then(|line| line.strip_prefix("#!"));
        let mut words = line.unwrap_or_default().split_whitespace();
        let missing = words
            .find(|word| !word.starts_with('-') && is_named(word) && commands::find(word).is_err());
        Ok(missing.map(commands::not_installed))
    }

    /// Its messages without the path of its folder, which is no concern of the student's.
    pub fn without_its_folder(&self, messages: &[u8]) -> Vec<u8> {
        without_folder(messages, self.file.parent().unwrap_or(&self.file))
    }
}
