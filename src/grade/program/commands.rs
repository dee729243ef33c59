//! The teacher's commands: those of `--run` and `--build`, and where the interpreters and compilers are.

use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::OsStrExt;
use std::path::{self, Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result};

use crate::grade::escape::visible;
use crate::grade::files::is_executable;

const PLACEHOLDER: &str = "{}";

/// The words of a command, with `{}` where the file goes. One without `{}` is for a whole project.
#[derive(Clone)]
pub struct Template(Vec<String>);

impl Template {
    /// Reads the command. It fails if that is not installed, since nobody could be graded then.
    pub fn parse(command: &str, option: &str) -> Result<Self> {
        let template = Self(shell_words::split(command).context(format!("cannot read {option}"))?);
        let name = template.0.first().context("give a command")?;
        if !template.starts_the_file_itself() {
            find(name)?;
        }
        Ok(template)
    }

    pub fn is_for_a_project(&self) -> bool {
        !self.0.iter().any(|word| word.contains(PLACEHOLDER))
    }

    pub fn starts_the_file_itself(&self) -> bool {
        self.0[0].contains(PLACEHOLDER) || self.own_program().is_some()
    }

    /// The first word, if that is a path within the project, such as `./checker`.
    pub fn own_program(&self) -> Option<&Path> {
        let name = Path::new(&self.0[0]);
        if self.is_for_a_project() && name.is_relative() && self.0[0].contains('/') {
            return Some(name);
        }
        None
    }

    pub fn words(&self) -> Vec<OsString> {
        self.0.iter().map(OsString::from).collect()
    }

    /// Whether a word of the command is a file of the teacher's, which a student does not have.
    pub fn uses_teachers_files(&self) -> bool {
        self.0.iter().any(|word| teachers_file(word).is_some())
    }

    /// The teacher's files that the command names, also within a word, as in `-cp /lib/a.jar:.`.
    pub fn teachers_files(&self) -> Vec<PathBuf> {
        let mut files = Vec::new();
        if !self.starts_the_file_itself() {
            files.extend(find(&self.0[0]));
        }
        for word in &self.0 {
            for part in word
                .split([' ', ':', '=', ';', '"', '\''])
                .chain([word.as_str()])
            {
                // In a project's command, a relative path is the student's.
                if part.starts_with('/') || (part == word && !self.is_for_a_project()) {
                    files.extend(teachers_file(part));
                }
            }
        }
        files
    }

    /// The command for this file. The teacher's own files are named by their absolute paths, since it runs in another folder.
    pub fn fill(&self, file: &Path) -> Vec<OsString> {
        let mut words = Vec::new();
        for word in &self.0 {
            let parts: Vec<&OsStr> = word.split(PLACEHOLDER).map(OsStr::new).collect();
            words.push(match teachers_file(word) {
                Some(absolute) => absolute.into(),
                None => parts.join(file.as_os_str()),
            });
        }
        words
    }
}

/// The absolute path of the file that a word of the teacher's command names, if it names one.
pub fn teachers_file(word: &str) -> Option<PathBuf> {
    if word.contains(['/', '.']) && Path::new(word).is_file() {
        return path::absolute(word).ok();
    }
    None
}

/// The teacher's files and folders that a compiler's flag names, as `-I/course/include` does.
pub fn named_by_flag(flag: &str) -> Vec<PathBuf> {
    let mut paths = Vec::from_iter(teachers_file(flag));
    for part in flag
        .trim_start_matches("-I")
        .trim_start_matches("-L")
        .split([':', '='])
    {
        if part.starts_with('/') {
            paths.push(part.into());
        }
    }
    paths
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
