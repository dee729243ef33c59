//! What Java needs beyond a compiler: the right file names, one encoding, and a class to start.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use bstr::ByteSlice;
use walkdir::WalkDir;

use super::recipe::{BUILD_FOLDER, BuildStep};
use super::source::code;
use crate::grade::escape::visible;
use crate::grade::names::has_extension;
use crate::grade::reading::read_text;

/// Saves the sources in the folder as UTF-8, and puts those that name no package in this one.
pub fn save(sources: &[PathBuf], folder: &Path, package: Option<&str>) -> Result<()> {
    for source in sources {
        let path = folder.join(source);
        let mut text = read_text(&path)?;
        if let Some(package) = package
            && package_of(&path).is_none()
        {
            text = format!("package {package}; {text}");
        }
        fs::write(&path, text)?;
    }
    Ok(())
}

/// The package that the source says it is in.
pub fn package_of(source: &Path) -> Option<String> {
    let code = code(source)?;
    let (name, _) = code.trim_start().strip_prefix("package")?.split_once(';')?;
    Some(visible(name.trim().as_bytes()))
}

/// Replaces each source whose name `javac` refused with a copy under a name that it takes, and says
/// whether there was one. Platforms rename what is handed in.
pub fn rename_refused(
    sources: &mut [PathBuf],
    messages: &[u8],
    folder: &Path,
    step: &mut BuildStep,
) -> Result<bool> {
    let renamed_before = step.renamed.len();
    for source in sources {
        let Some(name) = demanded_name(source, &messages.to_str_lossy()) else {
            continue;
        };
        let copy = Path::new(BUILD_FOLDER).join(name);
        // A file with two public classes is refused under either name.
        if step.renamed.iter().all(|(_, earlier)| *earlier != copy) {
            fs::copy(folder.join(&source), folder.join(&copy))?;
            step.renamed.push((source.clone(), copy.clone()));
            *source = copy;
        }
    }
    Ok(step.renamed.len() > renamed_before)
}

/// The name that `javac`'s messages demand for the source, if they refuse its own.
fn demanded_name(source: &Path, messages: &str) -> Option<PathBuf> {
    // It takes a name that ends in `.JAVA` for an option.
    if source.extension()? != "java" {
        return Some(Path::new(source.file_name()?).with_extension("java"));
    }
    let place = format!("{}:", source.display());
    for line in messages.lines() {
        if !line.trim_start_matches("./").starts_with(&place) {
            continue;
        }
        if let Some((_, name)) = line.split_once("should be declared in a file named ") {
            return Some(Path::new(name).file_name()?.into());
        }
        // A file with no class in it lends its own name to one.
        if line.contains("bad file name") {
            return Some("Program.java".into());
        }
    }
    None
}

/// The class of this compiled source to start, with its package. If none has a `main` of its own,
/// Java tells whether the likeliest inherits one.
pub fn main_class(source: &Path, folder: &Path) -> Option<String> {
    let source_name = Path::new(source.file_name()?);
    let classes = &folder.join(BUILD_FOLDER);
    let mut startable = Vec::new();
    for found in WalkDir::new(classes).into_iter().flatten() {
        // A class file lists each name that it uses, after the name's length.
        let names = fs::read(found.path()).unwrap_or_default();
        if has_extension(found.path(), "class") && names.contains_str(source_name.to_str()?) {
            let lacks_main = !names.contains_str("\0\x04main");
            let has_another_name = found.path().file_stem() != source_name.file_stem();
            // The string "main" is listed just as the method is.
            let lacks_its_signature = !names.contains_str("([Ljava/lang/String;)V");
            startable.push((
                lacks_main,
                has_another_name,
                lacks_its_signature,
                found.into_path(),
            ));
        }
    }
    let (.., class) = startable.iter().min()?;
    let name = class.strip_prefix(classes).ok()?.with_extension("");
    Some(name.to_str()?.replace('/', "."))
}
