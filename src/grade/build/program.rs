//! A program that is ready to start.

use std::ffi::OsString;
use std::fs::File;
use std::io::{ErrorKind, Read};
use std::path::PathBuf;

use anyhow::{Result, bail};

use super::commands;
use crate::grade::escape::{visible_path, without_folder};
use crate::grade::run::cleanup::Folder;
use crate::grade::run::piped::{Ending, Run};

pub struct Program {
    /// Its paths are absolute, because it runs in another folder.
    pub words: Vec<OsString>,
    pub file: PathBuf,
    /// The first word is the student's own file, so a failure to start is the student's.
    pub runs_itself: bool,
    /// The class that is started, in Java.
    pub main_class: String,
    pub _build_folder: Option<Folder>,
}

impl Program {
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
