//! The kinds of file that come along with a program's sources.

use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::sync::LazyLock;

use regex_lite::Regex;

use crate::grade::names::{has_any_extension, has_stem};
use crate::grade::reading::head;

/// The files that tell a build tool what to do, in lower case.
const BUILD_FILES: &str = "makefile gnumakefile cmakelists.txt meson.build cargo.toml pom.xml build.xml build.gradle build.gradle.kts";

/// The extensions of documents that come along with a program. Archives often mark them all
/// executable.
const DOCUMENTS: [&str; 11] = [
    "txt", "md", "pdf", "doc", "docx", "odt", "png", "jpg", "csv", "in", "zip",
];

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
