//! The two readers of a report.

/// Who reads the feedback. A student has only their own folder, and none of the grader's options.
#[derive(Clone, Copy, PartialEq)]
pub enum Audience {
    Teacher,
    Student,
}
