//! Where a Python program's own packages are looked for.

use std::path::{Path, PathBuf};

use super::languages::Language;
use super::source::imports;
use crate::grade::names::identifiers;
use crate::grade::run::contents::Contents;

/// The nearest folder above the program's own that holds a package which it imports, as the top
/// holds `src` for `from src.calc import add`. An IDE searches that folder, and `python3` does not.
pub fn project_root(program: &Path, contents: &Contents) -> Option<PathBuf> {
    let above_its_folder = program.parent()?.parent()?;
    let imports = imports(contents.original_of(program)?)?;
    for root in above_its_folder.ancestors() {
        for (file, _) in contents.files() {
            if let Ok(within) = file.strip_prefix(root)
                && let Some(package) = within.parent()?.iter().next()
                && Language::of(file) == Some(Language::Python)
                && identifiers(&imports).any(|word| package == word)
            {
                return Some(Path::new(".").join(root));
            }
        }
    }
    None
}
