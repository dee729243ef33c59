//! What Java needs beyond a compiler: the right file names, one encoding, and a class to start.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use bstr::ByteSlice;
use regex_lite::Regex;
use walkdir::WalkDir;

use super::recipe::BUILD_FOLDER;
use super::source::code;
use crate::grade::files::{has_extension, read_text};

/// The file name that the source's public class demands. Platforms rename what is handed in.
fn required_name(file: &Path) -> PathBuf {
    let declaration =
        r"\bpublic\s+(?:final\s+|abstract\s+)*(?:class|interface|enum|record)\s+([^\s{<(/]+)";
    let code = code(file).unwrap_or_default();
    match Regex::new(declaration).unwrap().captures(&code) {
        Some(found) => Path::new(&found[1]).with_extension("java"),
        None => Path::new(file.file_name().unwrap_or_default()).with_extension("java"),
    }
}

/// Saves the sources in the folder as UTF-8, and replaces each misnamed one with a copy that has
/// the name that `javac` wants. Returns each of those with its copy.
pub fn prepare(sources: &mut [PathBuf], folder: &Path) -> Result<Vec<(PathBuf, PathBuf)>> {
    let mut renamed = Vec::new();
    for source in sources {
        let path = folder.join(&source);
        let text = read_text(&path)?;
        let name = required_name(&path);
        if !source.ends_with(&name) {
            let copy = Path::new(BUILD_FOLDER).join(name);
            renamed.push((source.clone(), copy.clone()));
            *source = copy;
        }
        fs::write(folder.join(source), text)?;
    }
    Ok(renamed)
}

/// The class of this source that has a `main`, with its package.
pub fn main_class(source: &Path, folder: &Path) -> Option<String> {
    let source_name = required_name(&folder.join(source));
    let classes = &folder.join(BUILD_FOLDER);
    let mut startable = Vec::new();
    for found in WalkDir::new(classes).into_iter().flatten() {
        // A class file lists each name that it uses, after the name's length.
        let names = fs::read(found.path()).unwrap_or_default();
        if has_extension(found.path(), "class")
            && names.contains_str("\0\x04main")
            && names.contains_str(source_name.to_str()?)
        {
            let has_another_name = found.path().file_stem() != source_name.file_stem();
            // The string "main" is listed just as the method is.
            let lacks_its_signature = !names.contains_str("([Ljava/lang/String;)V");
            startable.push((has_another_name, lacks_its_signature, found.into_path()));
        }
    }
    let (_, _, class) = startable.iter().min()?;
    let name = class.strip_prefix(classes).ok()?.with_extension("");
    Some(name.to_str()?.replace('/', "."))
}
