//! How a file is built and run, by its extension.

use std::path::Path;

use crate::grade::names::{has_any_extension, has_extension};

#[derive(Clone, Copy, PartialEq)]
pub enum Language {
    Python,
    JavaScript,
    C,
    Cpp,
    Rust,
    Java,
}

const BY_EXTENSION: [(&str, Language); 10] = [
    ("py", Language::Python),
    ("js", Language::JavaScript),
    ("mjs", Language::JavaScript),
    ("cjs", Language::JavaScript),
    ("c", Language::C),
    ("cpp", Language::Cpp),
    ("cc", Language::Cpp),
    ("cxx", Language::Cpp),
    ("rs", Language::Rust),
    ("java", Language::Java),
];

pub struct Compiler {
    pub language: Language,
    pub command: &'static str,
    /// The flag that turns warnings off, so that a failed build's first messages are its errors.
    pub quiet: &'static str,
    /// The ways to build, in the order in which they are tried.
    pub dialects: &'static [&'static str],
    pub libraries: &'static str,
    /// The name of a program that does nothing. A compiler that rejects it is itself at fault.
    pub trivial_file: &'static str,
    pub trivial_program: &'static str,
}

const C: Compiler = Compiler {
    language: Language::C,
    command: "cc -x c",
    quiet: "-w",
    // gcc 14 and clang refuse much that older courses teach, such as an undeclared function. gcc
    // allows it with `-fpermissive`, and clang with `-Wno-everything`; each ignores the other flag.
    dialects: &[
        "",
        "-std=gnu17 -fpermissive -Wno-everything -fcommon",
        "-std=gnu89 -Wno-everything -fcommon",
        // Without the GNU names, for a program that defines its own `getline` or `index`.
        "-std=c17 -fpermissive -Wno-everything -fcommon",
        // More compilers know C23 and C++23 by the names of their drafts.
        "-std=gnu2x",
    ],
    libraries: "-lm",
    trivial_file: "trivial.c",
    trivial_program: "int main(void) { return 0; }\n",
};

const CPP: Compiler = Compiler {
    language: Language::Cpp,
    command: "c++ -x c++",
    quiet: "-w",
    dialects: &["", "-std=c++20", "-std=gnu++14", "-std=c++2b"],
    libraries: "",
    trivial_file: "trivial.cpp",
    trivial_program: "int main() { return 0; }\n",
};

const RUST: Compiler = Compiler {
    language: Language::Rust,
    command: "rustc --crate-name program",
    quiet: "--cap-lints allow",
    dialects: &["--edition 2024", "--edition 2021"],
    libraries: "",
    trivial_file: "trivial.rs",
    trivial_program: "//! Does nothing.\nfn main() {}\n",
};

const JAVA: Compiler = Compiler {
    language: Language::Java,
    // Its messages tell which files to rename, so they must be in English.
    command: "javac -J-Duser.language=en -proc:none -Xprefer:source -encoding UTF-8",
    quiet: "-nowarn",
    dialects: &[""],
    libraries: "",
    trivial_file: "Trivial.java",
    trivial_program: "class Trivial {}\n",
};

impl Language {
    pub fn of(file: &Path) -> Option<Self> {
        let mut table = BY_EXTENSION.into_iter();
        let (_, language) = table.find(|(extension, _)| has_extension(file, extension))?;
        Some(language)
    }

    pub fn compiler(self) -> Option<&'static Compiler> {
        let mut compilers = [&C, &CPP, &RUST, &JAVA].into_iter();
        compilers.find(|compiler| compiler.language == self)
    }

    pub fn is_c_or_cpp(self) -> bool {
        matches!(self, Self::C | Self::Cpp)
    }
}

/// Whether it is source code that a compiler or the grader takes, even if only with `--build`.
pub fn is_source(file: &Path) -> bool {
    let others = [
        "go", "kt", "cs", "hs", "swift", "scala", "pas", "f90", "zig", "ml", "s", "asm",
    ];
    Language::of(file).is_some() || has_any_extension(file, &others)
}

/// Whether it is code in any common language, even if it was saved as `old.py.txt`.
pub fn is_code(file: &Path) -> bool {
    let scripts = [
        "pyw", "ipynb", "ts", "tsx", "jsx", "rb", "pl", "pm", "php", "lua", "r", "jl", "m", "sh",
        "bash", "zsh", "ps1", "bat", "awk", "tcl", "kts", "groovy", "dart", "vb", "fs", "clj",
        "lisp", "scm", "rkt", "erl", "ex", "exs", "nim", "d", "adb", "f", "pp", "sml", "sql",
    ];
    let has_its_extension =
        |file: &Path| is_source(file) || is_header(file) || has_any_extension(file, &scripts);
    has_its_extension(file)
        || (has_extension(file, "txt") && has_its_extension(&file.with_extension("")))
}

/// Whether it is code with a name such as `double.py.txt`.
pub fn is_saved_as_text(file: &Path) -> bool {
    has_extension(file, "txt") && is_code(file)
}

pub fn is_header(file: &Path) -> bool {
    has_any_extension(file, &["h", "hh", "hpp"])
}

/// Whether the file is source code that could be a part of this program.
pub fn is_source_for(file: &Path, program: &Path) -> bool {
    match Language::of(program) {
        Some(language) if language.is_c_or_cpp() && is_header(file) => true,
        Some(language) => Language::of(file) == Some(language),
        None => file.extension() == program.extension(),
    }
}
