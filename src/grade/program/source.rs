//! A program as it was handed in.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use regex_lite::{Captures, Regex};

use super::commands::Template;
use super::kinds::is_executable;
use super::languages::{Language, is_saved_as_text};
use crate::grade::reading::read_text;

/// A string. One that is never closed runs to the end, as a comment does, which keeps the time linear.
const STRING: &str = r#"""".*?(?:"""|\z)|"(?:\\.|[^"\\])*(?:"|\\?\z)|'(?:\\.|[^'\\\n])*'"#;

/// A string that is closed on its own line.
pub const ONE_LINE_STRING: &str = r#""(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|`[^`\n]*`"#;

const COMMENT: &str = r"//[^\n]*|/\*.*?(?:\*/|\z)|#if 0\b.*?(?:#endif|#else|\z)";

/// How a file is started.
#[derive(Clone)]
pub enum Start {
    /// With the command of `--run`.
    WithCommand(Template),
    ByExtension(Language),
    AsExecutable,
}

impl Start {
    pub fn is_compiled(&self) -> bool {
        matches!(self, Self::ByExtension(language) if language.compiler().is_some())
    }

    /// Whether the command's first word is the student's own file.
    pub fn is_the_file_itself(&self) -> bool {
        match self {
            Self::WithCommand(template) => template.starts_the_file_itself(),
            Self::ByExtension(_) => false,
            Self::AsExecutable => true,
        }
    }
}

#[derive(Clone)]
pub struct Source {
    pub file: PathBuf,
    pub start: Start,
}

impl Source {
    /// The file as a program, or `None` if nothing starts it.
    pub fn of(file: &Path, run: Option<&Template>) -> Option<Self> {
        let start = match (run, Language::of(file)) {
            _ if !file.is_file() => return None,
            (Some(template), _) => Start::WithCommand(template.clone()),
            (None, Some(language)) => Start::ByExtension(language),
            (None, None) if is_executable(file) => Start::AsExecutable,
            (None, None) => return None,
        };
        let file = file.to_owned();
        Some(Self { file, start })
    }

    /// The file as a program, which goes by the name `double.py` if it was saved as `double.py.txt`.
    pub fn however_saved(file: &Path, run: Option<&Template>) -> Option<Self> {
        if !is_saved_as_text(file) {
            return Self::of(file, run);
        }
        let file = file.with_extension("");
        let start = match run {
            Some(template) => Start::WithCommand(template.clone()),
            None => Start::ByExtension(Language::of(&file)?),
        };
        Some(Self { file, start })
    }

    pub fn is_executable(&self) -> bool {
        matches!(self.start, Start::AsExecutable)
    }

    pub fn needs_run(&self) -> bool {
        matches!(self.start, Start::WithCommand(_))
    }

    /// Whether it can only be a part of another program: it is empty, or compiled and without `main`.
    pub fn is_a_part(&self) -> bool {
        self.file.metadata().is_ok_and(|file| file.len() == 0)
            || (self.start.is_compiled() && MainSign::of(&self.file) == MainSign::None)
    }

    pub fn name(&self) -> &OsStr {
        self.file.file_name().unwrap_or_default()
    }
}

/// How clearly a source seems to define `main`. Only a compiler can tell for certain.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum MainSign {
    None,
    /// It stands only in what looks like a string.
    InText,
    /// It stands in a file where `#ifdef` or the like may leave it out.
    Conditional,
    InCode,
}

impl MainSign {
    /// Reads the file. One that cannot be read counts as a program, so that it is reported.
    pub fn of(file: &Path) -> Self {
        static MAIN: LazyLock<Regex> =
            LazyLock::new(|| Regex::new(r"(?:^|[^.\w])main\s*\(").unwrap());
        let Ok(text) = read_text(file) else {
            return Self::InCode;
        };
        if code(file).is_some_and(|code| MAIN.is_match(&code)) {
            if text.contains("#if") {
                return Self::Conditional;
            }
            return Self::InCode;
        }
        static DEFINITION: LazyLock<Regex> =
            LazyLock::new(|| Regex::new(r"(?m)(?:^|\b(?:int|void|fn)\s+)main\s*\(").unwrap());
        if DEFINITION.is_match(&without_comments(file)) {
            return Self::InText;
        }
        Self::None
    }
}

/// The parts of the file's code that can import another program, if its language has such a thing.
pub fn imports(file: &Path) -> Option<String> {
    match Language::of(file)? {
        Language::Python => {
            let code = code(file)?;
            let lines = code.lines().filter(|line| line.contains("import "));
            Some(Vec::from_iter(lines).join("\n"))
        }
        // The only strings that are left are the paths of imports.
        Language::JavaScript => {
            let code = code(file)?;
            let strings = code.split(['"', '\'']).skip(1).step_by(2);
            Some(Vec::from_iter(strings).join("\n"))
        }
        // The classes of one package need no import.
        Language::Java => code(file),
        Language::C | Language::Cpp | Language::Rust => None,
    }
}

/// The file's text without its comments and docstrings. Unlike in `code`, a stray quotation mark misleads
/// it for one line at most.
pub fn without_comments(file: &Path) -> String {
    static SLASHES: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(&format!(r"(?s)(\\.|{ONE_LINE_STRING})|{COMMENT}")).unwrap());
    static HASHES: LazyLock<Regex> = LazyLock::new(|| {
        let comment = r#"#[^\n]*|'''.*?(?:'''|\z)|""".*?(?:"""|\z)"#;
        Regex::new(&format!(r"(?s){comment}|(\\.|{ONE_LINE_STRING})")).unwrap()
    });
    let pattern = match Language::of(file) {
        Some(Language::Python) | None => &HASHES,
        Some(_) => &SLASHES,
    };
    pattern
        .replace_all(&read_text(file).unwrap_or_default(), |found: &Captures| {
            found.get(1).map_or(" ", |kept| kept.as_str()).to_owned()
        })
        .into()
}

/// The file's text without its comments. Unlike `without_comments`, it keeps the strings of several lines.
pub fn with_its_strings(file: &Path) -> String {
    static WITH_SLASHES: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(&format!("(?s)(`[^`]*`|{STRING})|{COMMENT}")).unwrap());
    static WITH_HASHES: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(&format!(r"(?s)('''.*?'''|{STRING})|#[^\n]*")).unwrap());
    let text = read_text(file).unwrap_or_default();
    match Language::of(file) {
        Some(Language::Python) => WITH_HASHES.replace_all(&text, "${1} ").into(),
        Some(_) => WITH_SLASHES.replace_all(&text, "${1} ").into(),
        None => text,
    }
}

/// The file's text without comments and strings, as far as a pattern can tell. Only a string that
/// says what to include or import stays.
pub fn code(file: &Path) -> Option<String> {
    static WITH_SLASHES: LazyLock<Regex> = LazyLock::new(|| {
        let import = r#"((?:#\s*include|\bfrom|\bimport|\brequire)[ (]*["'][^"'\n]*["'])"#;
        Regex::new(&format!(
            r#"(?s){import}|{COMMENT}|`[^`]*`?|R"\(.*?(?:\)"|\z)|{STRING}"#
        ))
        .unwrap()
    });
    static WITH_HASHES: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(&format!(r"(?s)#[^\n]*|'''.*?(?:'''|\z)|{STRING}")).unwrap());
    let pattern = match Language::of(file) {
        Some(Language::Python) | None => &WITH_HASHES,
        Some(_) => &WITH_SLASHES,
    };
    Some(pattern.replace_all(&read_text(file).ok()?, "$1 ").into())
}

/// Whether it is in a language whose sources use each other without naming their files.
pub fn is_linked(file: &Path) -> bool {
    Language::of(file).is_some_and(|language| language.is_c_or_cpp() || language == Language::Java)
}

/// The classes of a Java source, or the functions of one in C or C++.
pub fn definitions(file: &Path) -> Vec<String> {
    static CLASS: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"\b(?:class|interface|enum|record)\s+(\w+)").unwrap());
    static FUNCTION: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"(\w+)\s*\([^;{}]*\)\s*(?:const\s*)?\{").unwrap());
    let pattern = if Language::of(file) == Some(Language::Java) {
        &CLASS
    } else {
        &FUNCTION
    };
    let code = code(file).unwrap_or_default();
    let mut names = Vec::from_iter(
        pattern
            .captures_iter(&code)
            .map(|found| found[1].to_owned()),
    );
    names.retain(|name| !["if", "for", "while", "switch", "catch"].contains(&name.as_str()));
    names
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_code_and_what_it_imports_is_kept() {
        let folder = tempfile::tempdir().unwrap();
        for (name, text, kept) in [
            ("a.c", "a /* b\n\" */ c // d\ne", "a c e"),
            ("a.c", r#"a "b \" // c" d '"' e"#, "a d e"),
            (
                "a.c",
                "#include \"a.h\"\n// #include \"b.c\"",
                "#include \"a.h\"",
            ),
            ("a.js", "a /* \"b\"\n/* \"c\"\nd", "a"),
            ("a.c", "a\n#if 0\nb\n#endif\nc", "a c"),
            ("a.rs", "fn a<'b>() {}\nc \"d\ne\"", "fn a<'b>() {} c"),
            ("a.java", "a \"\"\"\nb \" c\n\"\"\" d", "a d"),
            ("a.js", "require('./a') 'b' `c\nd`", "require('./a' )"),
            ("a.py", "a # b's\nc // d '''e\nf''' '#' g", "a c // d g"),
        ] {
            let file = folder.path().join(name);
            std::fs::write(&file, text).unwrap();
            let code = code(&file).unwrap();
            assert_eq!(Vec::from_iter(code.split_whitespace()).join(" "), kept);
        }
    }
}
