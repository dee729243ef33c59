//! One student's whole result: the mark of the one exercise, or one for each task of a lab.

use super::{Mark, Verdict};
use crate::grade::out_folder::decisions::Decision;
use crate::grade::submissions::Submission;

pub struct Grade<'a> {
    /// All that was handed in, with no program chosen.
    pub submission: Submission,
    pub marks: Vec<Mark<'a>>,
    /// What the teacher has decided about a lab as a whole.
    pub decision: Decision,
}

impl Grade<'_> {
    pub fn name(&self) -> &str {
        &self.submission.name
    }

    pub fn is_for_a_lab(&self) -> bool {
        self.marks[0].task().is_some()
    }

    pub fn total(&self) -> usize {
        self.marks.iter().map(Mark::total).sum()
    }

    pub fn passed(&self) -> Option<usize> {
        self.marks.iter().map(Mark::passed).sum()
    }

    pub fn passed_but_for_wording(&self) -> Option<usize> {
        self.marks.iter().map(Mark::passed_but_for_wording).sum()
    }

    /// Its points. There are none while any task has none.
    pub fn points(&self) -> Option<f64> {
        self.decision
            .points
            .or(self.marks.iter().map(Mark::points).sum())
    }

    pub fn points_but_for_wording(&self) -> Option<f64> {
        let points = |mark: &Mark| Some(mark.points_for(mark.passed_but_for_wording()?));
        self.marks.iter().map(points).sum()
    }

    pub fn max_points(&self) -> f64 {
        self.marks.iter().map(Mark::max_points).sum()
    }

    /// The mark that gives it its verdict: the first that is not graded, or else the first that fails.
    pub fn worst(&self) -> &Mark<'_> {
        let rank = |mark: &&Mark| {
            (
                mark.verdict() != Verdict::NotGraded,
                mark.verdict() == Verdict::Pass,
            )
        };
        self.marks
            .iter()
            .min_by_key(rank)
            .expect("there is an exercise")
    }

    /// Whether it passes every case, or was given full points by hand.
    pub fn is_full(&self) -> bool {
        self.points() == Some(self.max_points()) || self.verdict() == Verdict::Pass
    }

    pub fn verdict(&self) -> Verdict {
        self.worst().verdict()
    }

    /// The graded files, by their paths within the submission.
    pub fn files(&self) -> Option<String> {
        let files = Vec::from_iter(self.marks.iter().filter_map(Mark::file));
        if files.is_empty() {
            return None;
        }
        Some(files.join(", "))
    }
}
