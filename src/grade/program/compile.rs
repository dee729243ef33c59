//! Compiles a program in the first way that works.

use std::cmp::Reverse;
use std::ffi::OsString;
use std::os::unix::ffi::OsStrExt;
use std::path::Path;
use std::time::Duration;
use std::{fs, io};

use anyhow::{Result, bail};
use bstr::ByteSlice;

use super::helpers::{self, Inputs};
use super::languages::{Compiler, Language, is_header, is_source};
use super::recipe::{self, BUILD_FOLDER, BuildStep};
use super::{Built, commands, java};
use crate::grade::escape::visible_path;
use crate::grade::lines::first_line;
use crate::grade::quote::{indented, shown_line};
use crate::grade::reading::{head, read_text};
use crate::grade::run::cleanup::Folder;
use crate::grade::run::confine::Confinement;
use crate::grade::run::contents::Contents;
use crate::grade::run::ending::{Ending, Limits, MEBIBYTE};
use crate::grade::run::environment::without_java_notices;
use crate::grade::run::observed::Run;
use crate::grade::run::{disk, piped};

pub const BUILD_TIME: Duration = Duration::from_secs(30);
pub const KEPT_MESSAGE_LINES: usize = 15;
/// How GNU's linker, LLVM's, Apple's and `rustc` say that a program has no `main`.
const NO_MAIN: [&str; 4] = [
    "undefined reference to `main'",
    "undefined symbol: main\n",
    "\"_main\", referenced from",
    "`main` function not found",
];

/// Builds the file in a new copy of the contents, and returns the way that worked and that folder.
pub fn compile(
    compiler: &Compiler,
    file: &Path,
    package: Option<&str>,
    contents: &Contents,
    course_flags: Option<&[OsString]>,
    confinement: &Confinement,
) -> Result<Built<(BuildStep, Folder)>> {
    let folder = contents.copy_to_new_folder("".as_ref())?;
    fs::create_dir(folder.path().join(BUILD_FOLDER))?;
    resave_utf16(contents, &folder)?;
    let mut rejections = Vec::new();
    for mut inputs in helpers::inputs_to_try(file, compiler.language, contents) {
        if compiler.language == Language::Java {
            java::save(&inputs.sources, folder.path(), package)?;
        }
        for options in recipe::dialects(compiler, course_flags) {
            let (run, mut step) = call_with(compiler, &options, &mut inputs, &folder, confinement)?;
            if run.ending.is_success() {
                if compiler.language == Language::Java {
                    step.main_class = java::main_class(&inputs.sources[0], folder.path());
                    if step.main_class.is_none() {
                        return Ok(Err("It holds no class to start.".to_owned()));
                    }
                }
                return Ok(Ok((step, folder)));
            }
            if let Ending::TimedOut(_) | Ending::OverLimit(_) = run.ending {
                return Ok(Err(format!("The compiler {}.", run.ending)));
            }
            let messages = messages(&run, &folder);
            // Another try would only link some other program's `main`.
            if NO_MAIN.iter().any(|words| messages.contains_str(words)) {
                return Ok(Err(first_messages(&messages)));
            }
            if !inputs.is_last_resort {
                let given = inputs.sources.len() + inputs.header_folders.len();
                rejections.push((given, messages, options));
            }
        }
    }
    // With the most files given, no error is about a missing part. With the fewest errors, the
    // dialect is the one that the program was written in, if the compiler knows that dialect.
    rejections
        .sort_by_key(|(given, messages, _)| (Reverse(*given), messages.find_iter("error").count()));
    let mut complaints = Vec::new();
    for (_, messages, options) in rejections {
        match complaint_at_trivial_program(compiler, &options, confinement)? {
            None => return Ok(Err(first_messages(&messages))),
            Some(complaint) => complaints.push(complaint),
        }
    }
    let name = compiler.command.split(' ').next().unwrap_or_default();
    let flags = if course_flags.is_some() {
        " with these --build-flags"
    } else {
        ""
    };
    bail!(
        "{name} cannot build even a trivial program{flags}: {}",
        complaints[0]
    )
}

/// Saves the sources that are in UTF-16 as UTF-8, which is all that compilers read.
pub fn resave_utf16(contents: &Contents, folder: &Folder) -> Result<()> {
    for (name, original) in contents.files() {
        if (is_source(name) || is_header(name))
            && matches!(head(original)[..], [0xff, 0xfe, ..] | [0xfe, 0xff, ..])
        {
            fs::write(folder.path().join(name), read_text(original)?)?;
        }
    }
    Ok(())
}

/// Calls the compiler on the inputs, and again if `javac` wants one of them under another name.
fn call_with(
    compiler: &Compiler,
    options: &[OsString],
    inputs: &mut Inputs,
    folder: &Folder,
    confinement: &Confinement,
) -> Result<(Run, BuildStep)> {
    let mut step = BuildStep::default();
    loop {
        step.command = recipe::build_command(compiler, options, inputs);
        let run = call_compiler(&step.command, folder, BUILD_TIME, confinement)?;
        if run.ending.is_success()
            || compiler.language != Language::Java
            || !java::rename_refused(&mut inputs.sources, run.errors(), folder.path(), &mut step)?
        {
            return Ok((run, step));
        }
    }
}

fn first_messages(messages: &[u8]) -> String {
    let first = bstr::concat(messages.lines_with_terminator().take(KEPT_MESSAGE_LINES));
    format!("The compiler's first messages:{}", indented(&first))
}

/// The compiler's first line of error, if it cannot build anything with these options.
fn complaint_at_trivial_program(
    compiler: &Compiler,
    options: &[OsString],
    confinement: &Confinement,
) -> Result<Option<String>> {
    let folder = Folder::new()?;
    let file = Path::new(compiler.trivial_file);
    fs::write(folder.path().join(file), compiler.trivial_program)?;
    fs::create_dir(folder.path().join(BUILD_FOLDER))?;
    let command = recipe::build_command(compiler, options, &Inputs::only(file));
    let run = call_compiler(&command, &folder, BUILD_TIME, confinement)?;
    if run.ending.is_success() {
        return Ok(None);
    }
    Ok(Some(shown_line(first_line(&messages(&run, &folder)))))
}

pub fn call_compiler(
    command: &[OsString],
    folder: &Folder,
    time: Duration,
    confinement: &Confinement,
) -> Result<Run> {
    let command = commands::located(command.to_vec())?;
    let output_bytes = MEBIBYTE;
    let limits = Limits {
        confinement,
        time,
        output_bytes,
    };
    let mut run = piped::run(&command, folder, "", limits)?;
    // The message may only quote the student's source, or the disk may have room again.
    if run.lacked_room() {
        run = piped::run(&command, folder, "", limits)?;
    }
    if run.blames_a_full_disk() && disk::is_nearly_full(folder.path()) {
        return Err(io::Error::from(io::ErrorKind::StorageFull).into());
    }
    if let Ending::NotStarted(cause) = run.ending {
        bail!("cannot run {}: {cause}", visible_path(command[0].as_ref()));
    }
    Ok(run)
}

pub fn messages(run: &Run, folder: &Folder) -> Vec<u8> {
    let both = [run.errors(), &run.stdout].concat();
    without_java_notices(without_temporary_files(&both, folder.path()))
        .trim_ascii()
        .to_vec()
}

/// A compiler's messages, without the random names of the files that it made in the folder.
fn without_temporary_files(text: &[u8], folder: &Path) -> Vec<u8> {
    let mut parts = text.split_str(folder.as_os_str().as_bytes());
    let mut kept = parts.next().unwrap_or_default().to_vec();
    for part in parts {
        let name_length = part.find_byteset(": \"'\n").unwrap_or(part.len());
        kept.extend(b"(temporary file)");
        kept.extend(&part[name_length..]);
    }
    kept
}
