//! What marking finds besides the cases' verdicts: notes, and questions to the teacher.

use std::path::PathBuf;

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

/// Something about a mark that the grader cannot know.
pub enum Question {
    /// A row of `decisions.csv` cannot be followed, for this reason.
    BadRow(String),
    /// Some of the submission cannot be read or unpacked, for this reason.
    OutOfReach(String),
    /// The grader itself could not go on, for this reason.
    GraderFailed(String),
    /// No name decides between these programs.
    Tie(Vec<PathBuf>),
    /// Several tasks of a lab lack a file, and no name tells which of them this one is for.
    WhichTask(PathBuf),
    /// The exercise's sources replaced these of the student's, with which so many cases pass.
    Contested {
        files: Vec<PathBuf>,
        passed: usize,
        given: usize,
    },
    /// It does better with these withheld files.
    NeedsWithheld {
        files: Vec<PathBuf>,
    },
    /// Its confinement seems to have refused it something.
    Refused(Refusal),
    /// No name chose its program, and these were passed over.
    RuledOut(Vec<PathBuf>),
    OnlyAnExecutable,
    /// Another file has the graded one's name.
    Namesake,
    /// Every result is printed, but not in its place.
    DoubtfulResults,
    ReplacedPackages,
    UnusedBuildFile,
    ProjectMayLieDeeper,
    /// A file that was not run may hold the program.
    NotRun(Leftover),
    /// Files were handed in, but not the one that `--main` needs.
    NoMainFile,
    /// No file is left to run, because of how the work was handed in.
    HandedIn(Remark),
}

/// What suggests that a program was refused something.
pub enum Refusal {
    /// This line, which it printed.
    Printed(Vec<u8>),
    /// A line that it printed in this hidden case, which nobody but the teacher may read.
    InHiddenCase(String),
    /// This text in its source.
    InSource(String),
}

impl Question {
    pub fn withholds_the_mark(&self) -> bool {
        matches!(
            self,
            Self::BadRow(_)
                | Self::OutOfReach(_)
                | Self::GraderFailed(_)
                | Self::Tie(_)
                | Self::WhichTask(_)
                | Self::Contested { .. }
                | Self::NeedsWithheld { .. }
                | Self::Refused(_)
                | Self::RuledOut(_)
        )
    }
}
