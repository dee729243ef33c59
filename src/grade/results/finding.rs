//! What marking finds besides the cases' verdicts: notes, and questions to the teacher.

use std::path::PathBuf;
use std::slice;

use crate::grade::out_folder::decisions::OutdatedAnswer;
use crate::grade::submissions::Remark;
use crate::grade::submissions::programs::Leftover;

/// Something to tell about a mark, which casts no doubt on it.
pub enum Note {
    HandedIn(Remark),
    PointsSetByHand,
    FileSetByHand,
    /// The exercise's own file or packages took the place of the student's.
    Replaced(String),
    /// It loses piped input.
    TypedAtATerminal,
    OtherPrograms(Vec<PathBuf>),
    NoProgram,
    NotRun(Leftover, PathBuf),
}

/// Something about a mark that the grader cannot know. Sorting puts like questions together.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Question {
    /// A row of `decisions.csv` cannot be followed, for this reason.
    BadRow(String),
    /// The teacher's answer was given for other work.
    Outdated(OutdatedAnswer),
    /// Some of the submission cannot be read or unpacked, for this reason.
    OutOfReach(String),
    /// The grader itself could not go on, for this reason.
    GraderFailed(String),
    /// No name decides between these programs.
    Tie(Vec<PathBuf>),
    /// Several tasks of a lab lack a file, and no name tells which of them this one is for.
    WhichTask(PathBuf),
    /// A program does not find this module or package.
    MissingModule(String),
    /// The exercise's sources replaced these of the student's, and that changes the mark.
    Contested(Vec<PathBuf>),
    /// It does better with these withheld files.
    NeedsWithheld(Vec<PathBuf>),
    /// Its confinement seems to have refused it something.
    Refused(Refusal),
    /// No name chose its program, and these were passed over.
    RuledOut(Vec<PathBuf>),
    /// These files have the graded one's name, perhaps with a suffix.
    OtherVersions(Vec<PathBuf>),
    OnlyAnExecutable,
    /// Some cases may be right.
    DoubtfulCases,
    ReplacedPackages,
    UnusedBuildFile(PathBuf),
    ProjectMayLieDeeper,
    /// This file was not run, and may hold the program.
    NotRun(Leftover, PathBuf),
    /// These files were handed in, but not the one that `--main` needs.
    NoMainFile(Vec<PathBuf>),
    /// No file is left to run, because of how the work was handed in.
    HandedIn(Remark),
}

/// Another way to take a student's work than the one that was graded.
pub enum Reading {
    /// This file is the program.
    File(PathBuf),
    /// The student's own sources stay in place of the exercise's.
    OwnSources,
    WithWithheldFiles,
    /// The doubtful cases are right.
    DoubtsPass,
}

/// What suggests that a program was refused something.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Refusal {
    /// This line, which it printed.
    Printed(Vec<u8>),
    /// A line that it printed in this hidden case, which nobody but the teacher may read.
    InHiddenCase(String),
    /// This text in its source.
    InSource(String),
}

impl Question {
    /// Whether even a full mark depends on the answer.
    pub fn doubts_a_full_mark(&self) -> bool {
        match self {
            Self::Contested(_) => true,
            // A zero for copying must not end with a change to the copy.
            Self::Outdated(answer) => !answer.file.is_empty() || !answer.points.is_empty(),
            _ => false,
        }
    }

    /// The files that may be the program.
    pub fn candidates(&self) -> &[PathBuf] {
        match self {
            Self::Tie(files)
            | Self::RuledOut(files)
            | Self::OtherVersions(files)
            | Self::NoMainFile(files) => files,
            Self::WhichTask(file) | Self::NotRun(_, file) => slice::from_ref(file),
            _ => &[],
        }
    }
}
