//! Builds a project with the teacher's own command.

use std::fs::{self, File};
use std::path::Path;
use std::process::Command;
use std::time::{Duration, UNIX_EPOCH};

use anyhow::{Result, ensure};
use bstr::ByteSlice;
use regex_lite::Regex;

use super::commands::{self, Template};
use super::compile::{BUILD_TIME, KEPT_MESSAGE_LINES, call_compiler, messages, resave_utf16};
use super::recipe::Recipe;
use super::{BuildOptions, Built};
use crate::grade::escape::visible_path;
use crate::grade::quote::indented;
use crate::grade::run::cleanup::Folder;
use crate::grade::run::contents::Contents;

/// How a shell, `env` and `make` name a command that they do not find.
const NOT_FOUND: &str =
    r"(?m): \W?([\w.+-]+)\W?: (?:[Cc]ommand not found|not found|No such file or directory)$";

/// Runs the command in a new copy of the contents, and returns that folder.
pub fn build(
    build: &Template,
    recipe: &Recipe,
    contents: &Contents,
    options: BuildOptions,
) -> Result<Built<Folder>> {
    let folder = contents.copy_to_new_folder(recipe.working_folder())?;
    copy_packages(&folder, contents)?;
    resave_utf16(contents, &folder)?;
    // In a fresh copy, `make` would take a program that was handed in for up to date.
    if let Some(program) = recipe.own_executable()
        && let name = recipe
            .working_folder()
            .join(program.strip_prefix(".").unwrap_or(program))
        && contents.original_of(&name).is_some()
    {
        File::open(folder.path().join(name))?.set_modified(UNIX_EPOCH + Duration::from_secs(1))?;
    }
    let is_absent = |file: &&Path| !folder.working_folder().join(file).is_file();
    if let Some(script) = build.own_program().filter(is_absent) {
        let message = format!("There is no {} to build with.", visible_path(script));
        return Ok(Err(message));
    }
    let run = call_compiler(
        &build.words(),
        &folder,
        options.timeout.max(BUILD_TIME),
        options.confinement,
    )?;
    let errors = run.errors().trim_ascii_end().to_str_lossy();
    let mut failure = run.ending.to_string();
    if run.ending.is_success() {
        match recipe.own_executable().filter(is_absent) {
            Some(program) => failure = format!("made no {}", visible_path(program)),
            None => return Ok(Ok(folder)),
        }
    } else if let Some(found) = Regex::new(NOT_FOUND)?.captures(&errors)
        && (run.ending.status() == Some(127) || errors.contains("Error 127"))
    {
        // A tool that is not installed is the teacher's trouble.
        commands::find(&found[1])?;
    }
    // A compiler's first error is the cause, but a build tool may report on much before that.
    let messages = messages(&run, &folder);
    let mut lines = Vec::from_iter(messages.lines_with_terminator());
    if lines.len() > 2 * KEPT_MESSAGE_LINES {
        let middle = KEPT_MESSAGE_LINES..lines.len() - KEPT_MESSAGE_LINES;
        lines.splice(middle, [&b"...\n"[..]]);
    }
    let message = format!("The build {failure}.{}", indented(&lines.concat()));
    Ok(Err(message))
}

/// Gives the build copies of the packages, since `npm ci` would empty a linked `node_modules`.
fn copy_packages(folder: &Folder, contents: &Contents) -> Result<()> {
    for (name, original) in contents.packages() {
        let copy = folder.path().join(name);
        fs::remove_file(&copy)?;
        let copied = Command::new("cp")
            .arg("-RP")
            .args([original, &copy])
            .status()?;
        ensure!(copied.success(), "cannot copy {}", visible_path(original));
    }
    Ok(())
}
