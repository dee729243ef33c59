//! Which file at the top of an exercise's folder is the model solution.

use std::ffi::OsStr;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::grade::escape::visible_path;
use crate::grade::files::{entries, has_stem, is_document, is_test_file, names_file, read_text};
use crate::grade::options::Options;
use crate::grade::program::source::{Source, Start};
use crate::grade::submissions::programs::Rank;

const MODEL: &str = "model";

/// How likely a program is to be the model. The fields are in order of weight, and lower is likelier.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Place {
    /// `--run` is for the students, and starts the model only if nothing else does.
    is_last_resort: bool,
    is_not_named_after_the_folder: bool,
    is_not_called_model: bool,
    needs_run: bool,
    is_helper: bool,
    rank: Rank,
}

impl Place {
    fn of(source: &Source, programs: &[Source], stem: &OsStr) -> Self {
        let is_called_model = has_stem(&source.file, MODEL.as_ref());
        let needs_run = matches!(source.start, Start::WithCommand(_));
        Self {
            is_last_resort: needs_run && !is_called_model,
            is_not_named_after_the_folder: !has_stem(&source.file, stem),
            is_not_called_model: !is_called_model,
            needs_run,
            is_helper: !is_named(&source.file, stem) && is_named_by_another(source, programs),
            rank: Rank::of(source, stem),
        }
    }

    fn ties_with(&self, other: &Self) -> bool {
        self.is_last_resort == other.is_last_resort
            && self.needs_run == other.needs_run
            && self.is_helper == other.is_helper
            && self.rank == other.rank
    }
}

/// Whether its name says that it is the model. Any other program may be only a helper.
pub fn is_named(file: &Path, stem: &OsStr) -> bool {
    has_stem(file, stem) || has_stem(file, MODEL.as_ref())
}

pub fn find(
    folder: &Path,
    stem: &OsStr,
    options: &Options,
    is_needed: bool,
) -> Result<Option<Source>> {
    let mut programs = Vec::new();
    for file in entries(folder).with_context(|| visible_path(folder))? {
        // `--run` would start a data file too, so it gets another name only if a model is needed.
        let run = options
            .run
            .as_ref()
            .filter(|_| is_needed || is_named(&file, stem));
        if let Some(source) = Source::of(&file, None).or(Source::of(&file, run))
            && !(is_test_file(&file) || is_document(&file) || source.lacks_main())
        {
            programs.push(source);
        }
    }
    let place = |source| Place::of(source, &programs, stem);
    let Some(model) = programs.iter().min_by_key(|&source| place(source)) else {
        return Ok(None);
    };
    // A second solution beside the model would be supplied to the students, so it is an error.
    let mut rivals = Vec::new();
    for source in &programs {
        if place(source).ties_with(&place(model)) {
            rivals.push(visible_path(&source.file));
        }
    }
    ensure!(
        rivals.len() == 1,
        "cannot tell which is the model solution: {}; name it after its folder",
        rivals.join(", ")
    );
    Ok(Some(model.clone()))
}

fn is_named_by_another(source: &Source, programs: &[Source]) -> bool {
    programs.iter().any(|other| {
        other.file.file_stem() != source.file.file_stem()
            && names_file(&read_text(&other.file).unwrap_or_default(), &source.file)
    })
}
