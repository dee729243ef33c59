//! Which command starts a student's file.

use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io::Read;
use std::path::{self, Component, Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::escape::{visible, visible_path};
use super::files::{has_extension, is_executable};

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
    /// The first word is the student's own file, so a failure to start is the student's.
    pub runs_itself: bool,
}

impl Program {
    /// Fails if the interpreter is not installed.
    pub fn new(template: &Template, file: &Path) -> Result<Self> {
        let mut words = template.fill(&path::absolute(file)?);
        let runs_itself = template.0[0].contains(PLACEHOLDER);
        if !runs_itself {
            words[0] = find_command(&template.0[0])?.into();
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
            runs_itself,
        })
    }

    /// Fails if the program is a script whose `#!` line names an interpreter that is not installed.
    pub fn check_shebang(&self) -> Result<()> {
        let mut start = Vec::new();
        if let Ok(file) = File::open(&self.words[0]) {
            file.take(256).read_to_end(&mut start)?;
        }
        let start = String::from_utf8_lossy(&start);
        let Some(line) = start
            .lines()
            .next()
            .and_then(|line| line.strip_prefix("#!"))
        else {
            return Ok(());
        };
        let is_for_env =
            |word: &str| word.ends_with("/env") || word.starts_with('-') || word.contains('=');
        match line.split_whitespace().find(|word| !is_for_env(word)) {
            Some(interpreter) => find_command(interpreter).map(drop),
            None => Ok(()),
        }
    }
}

fn find_command(name: &str) -> Result<PathBuf> {
    let found = which::which(name).ok().with_context(|| {
        let name = visible(name.as_bytes());
        format!("cannot run {name}: it is not installed, or not executable")
    })?;
    Ok(path::absolute(found)?)
}
