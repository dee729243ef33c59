//! Small questions about files and folders.

use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, Read};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use anyhow::Result;
use regex_lite::Regex;
use unicode_normalization::UnicodeNormalization;

use super::walk::OffLimits;
use crate::dialogue::lines::Lines;

/// The most that a model may print, and so the longest line that a script or an output may have.
pub const MAX_TEXT_BYTES: usize = 16 * 1024 * 1024;

/// Node's folder of other people's packages.
pub const PACKAGES: &str = "node_modules";

/// Folders and scripts of build tools, which hold programs that no student wrote.
const MADE_BY_TOOLS: [&str; 10] = [
    PACKAGES,
    "CMakeFiles",
    "gradlew",
    "mvnw",
    "build/reports",
    "build/docs",
    "target/site",
    "target/reports",
    "htmlcov",
    "lcov-report",
];

/// The files that tell a build tool what to do, in lower case.
const BUILD_FILES: &str = "makefile gnumakefile cmakelists.txt meson.build cargo.toml pom.xml build.xml build.gradle build.gradle.kts";

/// The extension of a case's script.
pub const SCRIPT: &str = "in";
/// The extension of a case's command-line arguments.
pub const ARGUMENTS: &str = "args";
/// The extensions of a case's expected output. Where a script has both, the first counts.
pub const OUTPUTS: [&str; 2] = ["out", "ans"];

/// The extension of the folder of a case's own files.
pub const CASE_FILES: &str = "files";
/// The folder of the cases that students are not shown.
pub const HIDDEN_FOLDER: &str = "hidden";
pub const OPTIONS_FILE: &str = "exercise.toml";

/// What `--out` writes in its folder.
pub const OVERVIEW_FILE: &str = "overview.txt";
pub const FEEDBACK_FILE: &str = "feedback.txt";
pub const MARKS_FILE: &str = "marks.csv";
pub const FEEDBACK_FOLDER: &str = "feedback";
pub const GRADEBOOK_FILE: &str = "gradebook.csv";
pub const DECISIONS_FILE: &str = "decisions.csv";
pub const EARLIER_FOLDER: &str = "earlier";

/// The extensions of documents that come along with a program. Archives often mark them all
/// executable.
const DOCUMENTS: [&str; 11] = [
    "txt", "md", "pdf", "doc", "docx", "odt", "png", "jpg", "csv", "in", "zip",
];

/// What a folder holds, in order of name, without clutter.
pub fn entries(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    // The folder around a bare file name is the empty path.
    for entry in Path::new(".").join(folder).read_dir()? {
        paths.push(folder.join(entry?.file_name()));
    }
    paths.retain(|path| !is_clutter(path));
    paths.sort();
    Ok(paths)
}

pub fn is_forbidden(error: &io::Error) -> bool {
    error.kind() == io::ErrorKind::PermissionDenied
}

/// Whether a search for scripts or programs looks at it.
pub fn is_searched(path: &Path, off_limits: &OffLimits) -> bool {
    !is_clutter(path) && !is_made_by_a_tool(path) && !off_limits.holds(path)
}

pub fn is_made_by_a_tool(path: &Path) -> bool {
    MADE_BY_TOOLS.iter().any(|name| path.ends_with(name)) || is_virtual_environment(path)
}

pub fn is_virtual_environment(path: &Path) -> bool {
    path.join("pyvenv.cfg").exists()
}

/// Whether the file or folder is hidden, or a cache that a tool left.
pub fn is_clutter(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default();
    name.as_encoded_bytes().starts_with(b".") || name == "__MACOSX" || name == "__pycache__"
}

/// Whether an editor left it, as with `limit.out~`, `#model.py#` and `model.py.bak`.
pub fn is_backup(file: &Path) -> bool {
    let name = file.file_name().unwrap_or_default().as_encoded_bytes();
    let has_two_extensions = file.with_extension("").extension().is_some();
    matches!(name, [.., b'~'] | [b'#', .., b'#'])
        || (has_two_extensions && has_any_extension(file, &["bak", "orig", "save"]))
}

/// Whether it tells how to grade: a case's file, even an output saved as `b.out.txt`, or the options.
pub fn is_test_file(file: &Path) -> bool {
    file.is_file()
        && (is_a_case(file)
            || file.ends_with(OPTIONS_FILE)
            || has_any_extension(file, &OUTPUTS)
            || has_any_extension(&file.with_extension(""), &OUTPUTS))
}

/// Whether a file of this name makes a case.
pub fn is_a_case(file: &Path) -> bool {
    has_any_extension(file, &[SCRIPT, ARGUMENTS])
}

/// Whether it is a folder `NAME.files` beside its case.
pub fn holds_a_cases_files(folder: &Path) -> bool {
    let extensions = [SCRIPT, "IN", "In", ARGUMENTS, "ARGS"];
    has_extension(folder, CASE_FILES)
        && extensions
            .iter()
            .any(|kind| folder.with_extension(kind).is_file())
}

pub fn is_called_hidden(folder: &Path) -> bool {
    folder
        .file_name()
        .is_some_and(|name| name.eq_ignore_ascii_case(HIDDEN_FOLDER))
}

/// Whether a source, by its path within a project, is named as tests and the settings of tools are.
/// A `test` at the end must be a word of its own, as in `AppTest` but not in `latest`.
pub fn is_named_as_a_test(file: &Path) -> bool {
    static NAME: LazyLock<Regex> = LazyLock::new(|| {
        let in_any_case =
            r"(^|/)(tests?/.*|test[^/]*|setup|(conf|my|unit)test)|[^a-z]test|tests|\.(config|spec)";
        Regex::new(&format!("((?i:{in_any_case})|Test)$")).unwrap()
    });
    NAME.is_match(&file.with_extension("").to_string_lossy())
}

pub fn is_build_file(file: &Path) -> bool {
    let name = file.file_name().unwrap_or_default();
    BUILD_FILES
        .split(' ')
        .any(|known| name.eq_ignore_ascii_case(known))
}

/// Whether it is of a kind that holds data or a tool's settings, and so is no program in any language.
pub fn is_data(file: &Path) -> bool {
    let kinds = [
        "json", "xml", "yaml", "yml", "toml", "ini", "iml", "html", "dat", "tsv", "log", "out",
        "lock",
    ];
    has_any_extension(file, &kinds) || is_build_file(file) || file.ends_with("LICENSE")
}

pub fn is_document(file: &Path) -> bool {
    let name = file.file_name().unwrap_or_default();
    name.eq_ignore_ascii_case("readme") || has_any_extension(file, &DOCUMENTS)
}

/// Whether it is a document for people, and so no data for a program.
pub fn is_prose(file: &Path) -> bool {
    let kinds = [
        "md", "markdown", "rst", "adoc", "tex", "pdf", "doc", "docx", "odt", "rtf", "ppt", "pptx",
        "odp",
    ];
    has_any_extension(file, &kinds) || has_stem(file, "readme".as_ref())
}

pub fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension()
        .is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}

pub fn has_any_extension(path: &Path, wanted: &[&str]) -> bool {
    wanted.iter().any(|kind| has_extension(path, kind))
}

/// Whether the file has this name before its extension, in any case.
pub fn has_stem(file: &Path, stem: &OsStr) -> bool {
    file.file_stem()
        .is_some_and(|own| own.eq_ignore_ascii_case(stem))
}

/// A name as a lab compares it, so that `Task 2` and `task_2` are the same.
pub fn letters_and_digits(name: &str) -> String {
    let kept = name.nfc().filter(|symbol| symbol.is_alphanumeric());
    kept.flat_map(char::to_lowercase).collect()
}

/// Whether the file has the letters and digits of this name before its extension.
pub fn has_a_like_stem(file: &Path, stem: &OsStr) -> bool {
    let wanted = letters_and_digits(&stem.to_string_lossy());
    !wanted.is_empty()
        && letters_and_digits(&file.file_stem().unwrap_or_default().to_string_lossy()) == wanted
}

/// Whether the system can start the file. An execute bit is not enough: on a USB drive, all have one.
pub fn is_executable(path: &Path) -> bool {
    let has_the_bit = path
        .metadata()
        .is_ok_and(|file| file.permissions().mode() & 0o111 != 0);
    has_the_bit && (head(path).starts_with(b"#!") || is_binary(path))
}

/// Whether it is a program in machine code, as Linux or a Mac keeps one.
pub fn is_binary(path: &Path) -> bool {
    match &head(path)[..] {
        // The 17th byte tells a program from an object file.
        [0x7f, b'E', b'L', b'F', rest @ ..] => matches!(rest.get(12), Some(2 | 3)),
        [0xcf, 0xfa, 0xed, 0xfe, ..] | [0xca, 0xfe, 0xba, 0xbe, 0, 0, 0, 2, ..] => {
            cfg!(target_vendor = "apple")
        }
        _ => false,
    }
}

/// Whether a compiler made it: an executable, an object, a library or a class. A jar is none.
pub fn is_compiled(file: &Path) -> bool {
    let starts: [&[u8]; 4] = [
        b"\x7fELF",
        b"\xcf\xfa\xed\xfe",
        b"\xca\xfe\xba\xbe",
        b"!<arch>\n",
    ];
    let head = head(file);
    starts.iter().any(|start| head.starts_with(start))
        || (file.is_file()
            && has_any_extension(file, &["o", "a", "so", "class", "exe", "dll", "gch", "pyc"]))
}

/// Whether it holds no control characters but spacing, colours and the bell, and no byte 255.
pub fn is_text(bytes: &[u8]) -> bool {
    !bytes
        .iter()
        .any(|byte| matches!(byte, 0..=6 | 14..=26 | 28..=31 | 127 | 255))
}

/// The first bytes of a file, or none if it cannot be read.
pub fn head(path: &Path) -> Vec<u8> {
    read_up_to(path, 256).unwrap_or_default()
}

/// Reads the start of a file, or gives `None` unless it is an ordinary file that can be read.
pub fn read_up_to(path: &Path, length: usize) -> Option<Vec<u8>> {
    if !path.is_file() {
        return None;
    }
    let mut bytes = Vec::new();
    let mut start = File::open(path).ok()?.take(length as u64);
    start.read_to_end(&mut bytes).ok()?;
    Some(bytes)
}

/// Whether the two files have one name and one text, however they were saved.
pub fn is_a_copy_of(file: &Path, original: &Path) -> bool {
    let text = |file| read_text(file).ok().map(|text| text.trim_end().to_owned());
    file.file_name() == original.file_name()
        && text(file).is_some_and(|own| Some(own) == text(original))
}

/// The file as UTF-8 with plain line ends, however it was saved.
pub fn read_text(path: &Path) -> Result<String> {
    let mut lines = Lines::with_limit(File::open(path)?, MAX_TEXT_BYTES);
    let mut text = String::new();
    while lines.advance(|| Ok(()))? {
        text.push_str(lines.line());
        if !lines.has_ended() {
            text.push('\n');
        }
    }
    Ok(text)
}
