//! Keeps the teacher's shell and locale, and chance, out of what a program prints.

use std::env;
use std::ffi::OsString;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use bstr::ByteSlice;

use super::limits::JAVA_HEAP_MEBIBYTES;
use crate::grade::lines::first_line;

const FIXED_VARIABLES: [(&str, &str); 8] = [
    ("USER", "student"),
    ("LOGNAME", "student"),
    ("TERM", "dumb"),
    ("NO_COLOR", "1"),
    ("PYTHONHASHSEED", "0"),
    ("PYTHONIOENCODING", "utf-8"),
    // Python would lose its buffered output when it is killed.
    ("PYTHONUNBUFFERED", "1"),
    ("PYTHONDONTWRITEBYTECODE", "1"),
];
/// The teacher's variables that a confined program keeps, since they find the tools and their
/// libraries.
const KEPT_VARIABLES: [&str; 10] = [
    "PATH",
    "LD_LIBRARY_PATH",
    "JAVA_HOME",
    "CLASSPATH",
    "NODE_PATH",
    "PYTHONPATH",
    "VIRTUAL_ENV",
    "PYENV_ROOT",
    "PYENV_VERSION",
    "RUSTUP_TOOLCHAIN",
];
const UTF8_LOCALE: &str = if cfg!(target_vendor = "apple") {
    "en_US.UTF-8"
} else {
    "C.UTF-8"
};
/// How Java announces each of its variables of options on stderr.
const JAVA_NOTICES: [&str; 4] = [
    "Picked up JAVA_TOOL_OPTIONS: ",
    "Picked up _JAVA_OPTIONS: ",
    "NOTE: Picked up JDK_JAVA_OPTIONS: ",
    "NOTE: Picked up JDK_JAVAC_OPTIONS: ",
];

/// A tool's folder, which the tool would look for in the wrong place once `HOME` has moved.
pub struct ToolHome {
    variable: &'static str,
    within_home: &'static str,
}

pub const CARGO_HOME: ToolHome = ToolHome {
    variable: "CARGO_HOME",
    within_home: ".cargo",
};
pub const RUSTUP_HOME: ToolHome = ToolHome {
    variable: "RUSTUP_HOME",
    within_home: ".rustup",
};
pub const PYTHONUSERBASE: ToolHome = ToolHome {
    variable: "PYTHONUSERBASE",
    within_home: ".local",
};

impl ToolHome {
    /// Where the teacher has it, if anywhere.
    pub fn place(&self) -> Option<PathBuf> {
        let place = match env::var_os(self.variable) {
            Some(place) => place.into(),
            None => env::home_dir()?.join(self.within_home),
        };
        place.canonicalize().ok()
    }
}

static FOR_FINDING_TOOLS: LazyLock<Vec<(&str, OsString)>> = LazyLock::new(|| {
    let mut variables = Vec::new();
    for name in KEPT_VARIABLES {
        variables.extend(env::var_os(name).map(|value| (name, value)));
    }
    for tool in [CARGO_HOME, RUSTUP_HOME, PYTHONUSERBASE] {
        variables.extend(tool.place().map(|place| (tool.variable, place.into())));
    }
    variables
});

/// Sets the variables of a compiler or a program that is about to start in this folder.
pub fn set(command: &mut Command, folder: &Path, is_confined: bool) {
    if is_confined {
        command.env_clear().envs(FOR_FINDING_TOOLS.clone());
        command.env("HOME", folder);
        // Java heeds neither `HOME` nor `TMPDIR`.
        let folder = folder.display();
        let java = format!(
            "-Xmx{JAVA_HEAP_MEBIBYTES}m -XX:-UsePerfData \"-Duser.home={folder}\" \"-Djava.io.tmpdir={folder}\""
        );
        command.env("JAVA_TOOL_OPTIONS", java);
    }
    command.envs(FIXED_VARIABLES);
    command.env("LC_ALL", UTF8_LOCALE).env("TMPDIR", folder);
}

/// A program's output without its folder's random name, and without Java's notices.
pub fn without_traces(text: &[u8], folder: &Path) -> Vec<u8> {
    without_java_notices(without_folder(text, folder))
}

pub fn without_java_notices(mut text: Vec<u8>) -> Vec<u8> {
    for notice in JAVA_NOTICES {
        if text.contains_str(notice) {
            let mut parts = text.split_str(notice);
            let mut kept = parts.next().unwrap_or_default().to_vec();
            for part in parts {
                kept.extend(&part[first_line(part).len()..]);
            }
            text = kept;
        }
    }
    text
}

/// The text, with each path in the folder made relative to it.
pub fn without_folder(text: &[u8], folder: &Path) -> Vec<u8> {
    let text = text.replace(folder.join("").as_os_str().as_bytes(), "");
    text.replace(folder.as_os_str().as_bytes(), ".")
}
