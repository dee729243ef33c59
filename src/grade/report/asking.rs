//! Gathers a run's questions for the teacher.

use super::text::decimal;
use super::{note, question};
use crate::grade::out_folder::asking::Asked;
use crate::grade::results::Mark;
use crate::grade::results::finding::Question;
use crate::grade::results::grade::Grade;

#[derive(Default)]
pub struct Questions {
    /// The rows for `decisions.csv`, each after its first cause.
    rows: Vec<(Question, Asked)>,
}

impl Questions {
    /// Takes the student's questions, and returns a line for stderr on each mark that is withheld. One
    /// submission's log may be read by its student, so only a class's shows hidden cases.
    pub fn add(&mut self, grade: &Grade, shows_hidden_cases: bool) -> Vec<String> {
        let mut lines = Vec::new();
        for mark in grade.marks.iter().filter(|mark| !mark.questions.is_empty()) {
            let mut text = question::with_points(mark);
            if mark.decision.error.is_none() {
                self.add_row(mark, text.clone());
            }
            if let Some(printed) = question::printed(mark, shows_hidden_cases) {
                text += &format!(" {printed}");
            }
            if mark.is_withheld() {
                lines.push(format!(
                    "{}: {}",
                    grade.name(),
                    note::in_its_task(mark, &text)
                ));
            }
        }
        if let Some(cause) = grade.question()
            && let Some(text) = about_the_total(grade)
        {
            if grade.is_withheld() {
                lines.push(format!("{}: {text}", grade.name()));
            }
            let submission = grade.name().to_owned();
            self.rows.push((
                cause,
                Asked {
                    submission,
                    task: None,
                    text,
                    printed: None,
                },
            ));
        }
        lines
    }

    fn add_row(&mut self, mark: &Mark, text: String) {
        let asked = Asked {
            submission: mark.name().to_owned(),
            task: mark.task().map(String::from),
            text,
            printed: question::printed(mark, true),
        };
        self.rows.push((mark.questions[0].clone(), asked));
    }

    /// The rows, with like questions next to each other.
    pub fn in_order(mut self) -> Vec<Asked> {
        self.rows
            .sort_by_cached_key(|(cause, asked)| (cause.clone(), asked.task.clone()));
        self.rows.into_iter().map(|(_, asked)| asked).collect()
    }
}

/// The question about a lab's total, if there is one.
pub fn about_the_total(grade: &Grade) -> Option<String> {
    let mut text = question::outdated(grade.decision.outdated.as_ref()?);
    if let Some(points) = grade.sum_of_its_tasks() {
        text += &format!(
            " Points: {} of {} as it stands.",
            decimal(points),
            decimal(grade.max_points())
        );
    }
    Some(text)
}
