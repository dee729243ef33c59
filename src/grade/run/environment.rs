//! Keeps the teacher's shell and locale, and chance, out of what a program prints.

use std::env;
use std::path::Path;
use std::process::Command;
use std::sync::LazyLock;

use bstr::ByteSlice;

use crate::grade::escape::without_folder;

const FIXED_VARIABLES: [(&str, &str); 6] = [
    ("TERM", "dumb"),
    ("NO_COLOR", "1"),
    ("PYTHONHASHSEED", "0"),
    ("PYTHONIOENCODING", "utf-8"),
    // Python would lose its buffered output when it is killed.
    ("PYTHONUNBUFFERED", "1"),
    ("PYTHONDONTWRITEBYTECODE", "1"),
];
const REMOVED_VARIABLES: [&str; 6] = [
    "FORCE_COLOR",
    "CLICOLOR_FORCE",
    "COLUMNS",
    "LINES",
    "RUST_BACKTRACE",
    "CARGO_TARGET_DIR",
];
const UTF8_LOCALE: &str = if cfg!(target_vendor = "apple") {
    "en_US.UTF-8"
} else {
    "C.UTF-8"
};
/// Java's variables of options, each with the words that Java announces it with on stderr.
const JAVA_NOTICES: [(&str, &str); 4] = [
    ("JAVA_TOOL_OPTIONS", "Picked up"),
    ("_JAVA_OPTIONS", "Picked up"),
    ("JDK_JAVA_OPTIONS", "NOTE: Picked up"),
    ("JDK_JAVAC_OPTIONS", "NOTE: Picked up"),
];

/// Sets the variables of a compiler or a program that is about to start.
pub fn fix(command: &mut Command) {
    command.envs(FIXED_VARIABLES);
    for name in REMOVED_VARIABLES {
        command.env_remove(name);
    }
    if !*HAS_INSTALLED_UTF8 {
        command.env("LC_ALL", UTF8_LOCALE);
    }
}

/// Whether the teacher's locale has UTF-8 and is installed. Over ssh, it may only be named.
static HAS_INSTALLED_UTF8: LazyLock<bool> = LazyLock::new(|| {
    let answer = Command::new("/usr/bin/locale").arg("charmap").output();
    answer.is_ok_and(|answer| answer.stdout == b"UTF-8\n" && answer.stderr.is_empty())
});

/// A program's output without its folder's random name, and without Java's notices of the teacher's options.
pub fn without_traces(text: &[u8], folder: &Path) -> Vec<u8> {
    without_java_notices(without_folder(text, folder))
}

pub fn without_java_notices(mut text: Vec<u8>) -> Vec<u8> {
    for (name, words) in JAVA_NOTICES {
        if let Ok(options) = env::var(name) {
            text = text.replace(format!("{words} {name}: {options}\n"), "");
        }
    }
    text
}
