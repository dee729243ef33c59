//! One student's whole result: the mark of the one exercise, or one for each task of a lab.

use super::finding::Question;
use super::{Mark, Verdict, without_noise};
use crate::grade::out_folder::decisions::Decision;
use crate::grade::out_folder::memory::Work;
use crate::grade::submissions::Submission;

pub struct Grade<'a> {
    /// All that was handed in, with no program chosen.
    pub submission: Submission,
    pub marks: Vec<Mark<'a>>,
    /// What the teacher has decided about a lab as a whole.
    pub decision: Decision,
    /// What an answer about a lab as a whole is given for.
    pub work: Work,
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
        if self.is_withheld() {
            return None;
        }
        self.marks.iter().map(Mark::passed).sum()
    }

    pub fn passed_but_for_wording(&self) -> Option<usize> {
        self.passed()?;
        self.marks.iter().map(Mark::passed_but_for_wording).sum()
    }

    /// Its points. There are none while any task has none, unless the teacher has set the total.
    pub fn points(&self) -> Option<f64> {
        if self.verdict() == Verdict::NotGraded {
            return None;
        }
        self.decision.points.or(self.sum_of_its_tasks())
    }

    pub fn sum_of_its_tasks(&self) -> Option<f64> {
        let sum: Option<f64> = self.marks.iter().map(Mark::points).sum();
        sum.map(without_noise)
    }

    /// The question about a lab as a whole, which arises if the teacher's answer was for other work.
    pub fn question(&self) -> Option<Question> {
        self.decision.outdated.clone().map(Question::Outdated)
    }

    /// Whether that question keeps it from a grade.
    pub fn is_withheld(&self) -> bool {
        let has_lost_points = self.sum_of_its_tasks() != Some(self.max_points());
        self.question()
            .is_some_and(|question| has_lost_points || question.doubts_a_full_mark())
    }

    /// The name of the failed case that gives it its verdict, or nothing.
    pub fn first_failed_case(&self) -> &str {
        if self.is_withheld() {
            return "";
        }
        self.worst().first_failed_case()
    }

    pub fn points_but_for_wording(&self) -> Option<f64> {
        self.passed()?;
        let points = |mark: &Mark| Some(mark.points_for(mark.passed_but_for_wording()?));
        let sum: Option<f64> = self.marks.iter().map(points).sum();
        sum.map(without_noise)
    }

    pub fn max_points(&self) -> f64 {
        without_noise(self.marks.iter().map(Mark::max_points).sum())
    }

    /// The mark that gives it its verdict. One that is not graded comes first and a pass last, and the
    /// order of the tasks does not matter.
    pub fn worst(&self) -> &Mark<'_> {
        let marks = self.marks.iter();
        let worst = marks.min_by_key(|mark| {
            let verdict = mark.verdict();
            (
                verdict != Verdict::NotGraded,
                verdict == Verdict::Pass,
                verdict,
                mark.task(),
            )
        });
        worst.expect("there is an exercise")
    }

    /// Whether it passes every case, or was given full points by hand.
    pub fn is_full(&self) -> bool {
        self.points() == Some(self.max_points()) || self.verdict() == Verdict::Pass
    }

    /// Whether the teacher has given full points for this mark, or for its whole lab.
    pub fn is_full_by_hand(&self, mark: &Mark) -> bool {
        mark.is_settled
            && (mark.decision.points == Some(mark.max_points())
                || self.decision.points == Some(self.max_points()))
    }

    pub fn verdict(&self) -> Verdict {
        if self.is_withheld() {
            return Verdict::NotGraded;
        }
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
