//! The commands that build and start a program. The grader runs them, and the feedback shows them.

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::commands::Template;
use super::helpers::Inputs;
use super::languages::{Compiler, Language};
use super::source::{Source, Start};

/// The folder for what is built, within the working folder.
pub const BUILD_FOLDER: &str = ".build";
const EXECUTABLE: &str = "program";
/// The command that starts Java, in English and with UTF-8. The teacher's locale must not turn a
/// decimal point into a comma.
const JAVA: &str = "java -Duser.language=en -Duser.country=US -Dfile.encoding=UTF-8 -Dstdin.encoding=UTF-8 -Dstdout.encoding=UTF-8 -Dstderr.encoding=UTF-8 -XX:-UsePerfData";

/// What is built and started.
#[derive(Clone)]
pub enum Target {
    File(Source),
    /// A folder, in which the teacher's own commands run.
    Project {
        folder: PathBuf,
        build: Option<Template>,
        run: Template,
    },
}

/// How a program is built and started. Its paths are within the working folder.
#[derive(Clone)]
pub struct Recipe {
    pub target: Target,
    pub build: Option<BuildStep>,
    /// The folder that Python must search besides the program's own.
    pub python_path: Option<PathBuf>,
    /// The Java package that the sources which name none are put in.
    pub package: Option<String>,
}

#[derive(Clone, Default)]
pub struct BuildStep {
    /// Each source that `javac` takes only under another name, and that name.
    pub renamed: Vec<(PathBuf, PathBuf)>,
    pub command: Vec<OsString>,
    /// The Java class to start, with its package.
    pub main_class: Option<String>,
}

impl Recipe {
    pub fn new(target: Target) -> Self {
        Self {
            target,
            build: None,
            python_path: None,
            package: None,
        }
    }

    /// The file that is started, unless it is a project.
    pub fn file(&self) -> Option<&Path> {
        match &self.target {
            Target::File(source) => Some(&source.file),
            Target::Project { .. } => None,
        }
    }

    /// Whether the command that starts a project names this file.
    pub fn names(&self, file: &Path) -> bool {
        let Target::Project { run, .. } = &self.target else {
            return false;
        };
        run.words()
            .iter()
            .any(|word| Path::new(word).file_name() == file.file_name())
    }

    /// The folder that the program lies in.
    pub fn programs_folder(&self) -> &Path {
        match &self.target {
            Target::File(source) => source.file.parent().unwrap_or(Path::new("")),
            Target::Project { folder, .. } => folder,
        }
    }

    /// Where the commands run.
    pub fn working_folder(&self) -> &Path {
        match &self.target {
            Target::File(_) => Path::new(""),
            Target::Project { folder, .. } => folder,
        }
    }

    /// The student's own file, if that is the command's first word.
    pub fn own_executable(&self) -> Option<&Path> {
        match &self.target {
            Target::File(source) if source.start.is_the_file_itself() => Some(&source.file),
            Target::File(_) => None,
            Target::Project { run, .. } => run.own_program(),
        }
    }

    /// The words that set the command's variables, to be put before it.
    pub fn variables(&self) -> Vec<OsString> {
        let Some(folder) = &self.python_path else {
            return Vec::new();
        };
        let mut setting = format!("PYTHONPATH={}", folder.display());
        if let Ok(teachers) = env::var("PYTHONPATH") {
            setting += &format!(":{teachers}");
        }
        vec!["/usr/bin/env".into(), setting.into()]
    }

    /// The command, for a program that lies in this folder.
    pub fn run_command(&self, folder: &Path, arguments: &[String]) -> Vec<OsString> {
        let mut command = match &self.target {
            Target::File(source) => self.start_command(source, folder),
            Target::Project { run, .. } => run.words(),
        };
        command.extend(arguments.iter().map(OsString::from));
        command
    }

    fn start_command(&self, source: &Source, folder: &Path) -> Vec<OsString> {
        let file = folder.join(&source.file);
        let built = folder.join(BUILD_FOLDER);
        match &source.start {
            Start::WithCommand(template) => template.fill(&file),
            Start::AsExecutable => vec![file.into()],
            Start::ByExtension(Language::Python) => vec!["python3".into(), file.into()],
            Start::ByExtension(Language::JavaScript) => vec!["node".into(), file.into()],
            Start::ByExtension(Language::C | Language::Cpp | Language::Rust) => {
                vec![built.join(EXECUTABLE).into()]
            }
            Start::ByExtension(Language::Java) => {
                let mut command = words(JAVA);
                command.extend(["-cp".into(), built.into()]);
                let class = self.build.as_ref().and_then(|step| step.main_class.clone());
                command.extend(class.map(OsString::from));
                command
            }
        }
    }
}

/// The compiler's options for each way to build, in order. A course's own flags make the only way.
pub fn dialects(compiler: &Compiler, course_flags: Option<&[OsString]>) -> Vec<Vec<OsString>> {
    let Some(flags) = course_flags else {
        let options = |dialect| words(&format!("{} {dialect}", compiler.quiet));
        return compiler.dialects.iter().map(options).collect();
    };
    let mut options = Vec::new();
    // `rustc` takes only one edition, and its default is the oldest.
    if compiler.language == Language::Rust
        && !flags
            .iter()
            .any(|flag| flag.as_encoded_bytes().starts_with(b"--edition"))
    {
        options = words(compiler.dialects[0]);
    }
    // A library among the flags goes by its extension, and is not compiled as the sources are.
    if compiler.language.is_c_or_cpp() {
        options = words("-x none");
    }
    options.extend_from_slice(flags);
    vec![options]
}

pub fn build_command(compiler: &Compiler, options: &[OsString], inputs: &Inputs) -> Vec<OsString> {
    let mut options = options.to_vec();
    let mut command = words(compiler.command);
    if compiler.language == Language::Java {
        // A class file that was handed in may be stale, so only sources are looked for. The options
        // come after these, since the last `-cp` counts and the course may have its own.
        command.extend(words(&format!(
            "-sourcepath . -cp {BUILD_FOLDER} -d {BUILD_FOLDER}"
        )));
    } else {
        command.extend(["-o".into(), Path::new(BUILD_FOLDER).join(EXECUTABLE).into()]);
    }
    // The C linker takes from a library only what the sources before it need, so its options come last.
    if !compiler.language.is_c_or_cpp() {
        command.append(&mut options);
    }
    for folder in &inputs.header_folders {
        command.extend(["-I".into(), Path::new(".").join(folder).into()]);
    }
    command.extend(inputs.sources.iter().map(|source| as_operand(source)));
    command.append(&mut options);
    command.extend(words(compiler.libraries));
    command
}

/// Writes a file's name as a compiler's operand. `./` keeps it from being taken for an option, or
/// for a file of options.
fn as_operand(file: &Path) -> OsString {
    match file.as_os_str().as_encoded_bytes() {
        [b'-' | b'@', ..] => Path::new(".").join(file).into(),
        _ => file.into(),
    }
}

fn words(text: &str) -> Vec<OsString> {
    text.split_whitespace().map(OsString::from).collect()
}
