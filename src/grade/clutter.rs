//! What editors and tools leave in a folder, and how a search passes it over.

use std::io;
use std::path::{Path, PathBuf};

use super::names::has_any_extension;
use super::walk::OffLimits;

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
