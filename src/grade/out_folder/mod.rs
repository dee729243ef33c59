//! The folder of `--out`: what it holds, what earlier runs left in it, and the teacher's decisions.

pub mod decisions;
pub mod draft;
pub mod history;
pub mod reports;

pub const OVERVIEW_FILE: &str = "overview.txt";
pub const FEEDBACK_FILE: &str = "feedback.txt";
pub const MARKS_FILE: &str = "marks.csv";
pub const FEEDBACK_FOLDER: &str = "feedback";
pub const GRADEBOOK_FILE: &str = "gradebook.csv";
pub const DECISIONS_FILE: &str = "decisions.csv";
pub const EARLIER_FOLDER: &str = "earlier";
