//! The teacher's commands: those of `--run` and `--build`, and where the interpreters and compilers are.

use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::OsStrExt;
use std::path::{self, Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result, ensure};

use super::kinds::is_executable;
use crate::grade::escape::visible;
use crate::grade::walk::OffLimits;

const PLACEHOLDER: &str = "{}";

/// The words of a command, with `{}` where the file goes. One without `{}` is for a whole project.
/// A compiler's flags are kept in the same way.
#[derive(Clone)]
pub struct Template {
    words: Vec<String>,
    /// The folder of the `exercise.toml` that it is in. Its paths start there, and open nothing outside.
    stored_in: Option<PathBuf>,
    is_only_shown: bool,
}

impl Template {
    pub fn flags(text: &str, stored_in: Option<&Path>) -> Result<Self> {
        Ok(Self {
            words: shell_words::split(text)?,
            stored_in: stored_in.map(Path::to_owned),
            is_only_shown: false,
        })
    }

    /// Reads a command. It fails if that is not installed, since nobody could be graded then.
    pub fn command(text: &str, stored_in: Option<&Path>) -> Result<Self> {
        let template = Self::flags(text, stored_in)?;
        ensure!(!template.words.is_empty(), "give a command");
        if !template.starts_the_file_itself() {
            template.command_file()?;
        }
        Ok(template)
    }

    fn command_file(&self) -> Result<PathBuf> {
        let name = &self.words[0];
        if name.contains('/') {
            return find(&self.path_of(name).to_string_lossy());
        }
        find(name)
    }

    fn path_of(&self, word: &str) -> PathBuf {
        self.stored_in.clone().unwrap_or_default().join(word)
    }

    /// The absolute path of the teacher's file that a word names, if it names one.
    pub fn teachers_file(&self, word: &str) -> Option<PathBuf> {
        if word.contains(['/', '.']) && self.path_of(word).is_file() {
            return path::absolute(self.path_of(word)).ok();
        }
        None
    }

    /// Those of the paths that it may open to programs.
    fn openable(&self, mut paths: Vec<PathBuf>) -> Vec<PathBuf> {
        if let Some(folder) = &self.stored_in {
            let folder = OffLimits::new([folder]);
            paths.retain(|path| folder.surrounds(path) && path.is_file());
        }
        paths
    }

    /// The teacher's files and folders that a compiler's flags name, as `-I/course/include` does.
    pub fn named_by_flags(&self) -> Vec<PathBuf> {
        let mut paths = Vec::new();
        for flag in &self.words {
            paths.extend(self.teachers_file(flag));
            let value = flag.trim_start_matches("-I").trim_start_matches("-L");
            paths.extend(
                value
                    .split([':', '='])
                    .filter(|part| part.starts_with('/'))
                    .map(PathBuf::from),
            );
        }
        self.openable(paths)
    }

    pub fn is_for_a_project(&self) -> bool {
        !self.words.iter().any(|word| word.contains(PLACEHOLDER))
    }

    pub fn starts_the_file_itself(&self) -> bool {
        self.words[0].contains(PLACEHOLDER) || self.own_program().is_some()
    }

    /// The first word, if that is a path within the project, such as `./checker`.
    pub fn own_program(&self) -> Option<&Path> {
        let name = Path::new(&self.words[0]);
        if self.is_for_a_project() && name.is_relative() && self.words[0].contains('/') {
            return Some(name);
        }
        None
    }

    pub fn words(&self) -> Vec<OsString> {
        self.words.iter().map(OsString::from).collect()
    }

    /// The same command for a reader, with its paths left as they were written.
    pub fn as_written(&self) -> Self {
        Self {
            is_only_shown: true,
            ..self.clone()
        }
    }

    /// The teacher's files that the command names, also within a word, as in `-cp /lib/a.jar:.`.
    pub fn teachers_files(&self) -> Vec<PathBuf> {
        let mut files = Vec::new();
        if !self.starts_the_file_itself() {
            files.extend(self.command_file());
        }
        for word in &self.words {
            for part in word
                .split([' ', ':', '=', ';', '"', '\''])
                .chain([word.as_str()])
            {
                // In a project's command, a relative path is the student's.
                if part.starts_with('/') || (part == word && !self.is_for_a_project()) {
                    files.extend(self.teachers_file(part));
                }
            }
        }
        self.openable(files)
    }

    /// The command for this file. The teacher's own files are named by their absolute paths, since it runs in another folder.
    pub fn fill(&self, file: &Path) -> Vec<OsString> {
        let mut words = Vec::new();
        for word in &self.words {
            let parts: Vec<&OsStr> = word.split(PLACEHOLDER).map(OsStr::new).collect();
            words.push(match self.teachers_file(word) {
                Some(absolute) if !self.is_only_shown => absolute.into(),
                _ => parts.join(file.as_os_str()),
            });
        }
        words
    }
}

/// The command's absolute path. Each name is looked up once.
pub fn find(name: &str) -> Result<PathBuf> {
    static FOUND: Mutex<BTreeMap<String, Option<PathBuf>>> = Mutex::new(BTreeMap::new());
    let mut found = FOUND.lock().unwrap_or_else(PoisonError::into_inner);
    let path = found
        .entry(name.to_owned())
        .or_insert_with(|| look_up(name));
    path.clone().with_context(|| not_installed(name))
}

/// The command with its first word looked up, unless that is a path.
pub fn located(mut words: Vec<OsString>) -> Result<Vec<OsString>> {
    if let Some(name) = words[0].to_str()
        && !name.contains('/')
    {
        words[0] = find(name)?.into();
    }
    Ok(words)
}

fn not_installed(name: &str) -> String {
    let name = visible(name.as_bytes());
    format!("cannot run {name}: it is not installed, or not executable")
}

fn look_up(name: &str) -> Option<PathBuf> {
    let path = path::absolute(which::which(name).ok()?).ok()?;
    let without_version =
        name.trim_end_matches(|symbol: char| symbol.is_ascii_digit() || symbol == '.');
    if without_version == "python"
        && let Some(real) = real_python(&path)
    {
        return Some(real);
    }
    Some(path)
}

/// Asks a `python` command for the interpreter behind it. A version manager's shim would choose
/// anew in each working folder.
fn real_python(shim: &Path) -> Option<PathBuf> {
    let mut python = Command::new(shim);
    python.args(["-c", "import sys; print(sys.executable)"]);
    let answer = python.stdin(Stdio::null()).output().ok()?.stdout;
    let path = path::absolute(OsStr::from_bytes(answer.trim_ascii_end())).ok()?;
    if is_executable(&path) {
        Some(path)
    } else {
        None
    }
}
