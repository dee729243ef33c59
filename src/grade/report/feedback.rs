//! One submission's feedback in full.

use anstyle::Style;

use super::audience::Audience;
use super::explain::ERROR_OUTPUT;
use super::hints::Hints;
use super::mistakes::{FailedCase, Slip};
use super::replay::replay;
use super::text::{both_scores, decimal, not_run, style, verdict_name};
use super::{explain, mistakes, note};
use crate::dialogue::streams::{Paint, wrapped};
use crate::grade::cases::case::Case;
use crate::grade::judge::Judgement;
use crate::grade::quote::counted;
use crate::grade::results::grade::Grade;
use crate::grade::results::{Mark, Outcome, Verdict};

const EXPLAINED_MISTAKES: usize = 3;

/// A student's whole feedback, which in a lab has a part for each task.
pub fn whole(grade: &Grade, audience: Audience, paint: Paint) -> String {
    let mut text = String::new();
    for mark in &grade.marks {
        let feedback = Feedback {
            mark,
            audience,
            paint,
        };
        if let Some(task) = mark.task() {
            let heading = format!(
                "=== {task}: {}",
                points_out_of(mark.points(), mark.max_points())
            );
            text += &format!("{}\n", paint.apply(Style::new().bold(), heading));
        }
        if mark.was_tried() && !(audience == Audience::Student && grade.is_full_by_hand(mark)) {
            text += &feedback.of_the_cases();
            text += &feedback.conclusion(both_scores(mark));
        } else {
            text += &feedback.conclusion(None);
        }
        if grade.is_for_a_lab() && !text.ends_with("\n\n") {
            text.push('\n');
        }
    }
    for sentence in note::on_the_whole_lab(grade)
        .into_iter()
        .chain(note::comment(&grade.decision))
    {
        text += &format!("{sentence}\n");
    }
    let mut total = points_out_of(grade.points(), grade.max_points());
    if let Some(passed) = grade.passed()
        && !grade.is_for_a_lab()
        && grade.verdict() != Verdict::SetByHand
    {
        total = format!("{passed} of {} cases passed", grade.total());
    }
    format!(
        "{text}{}: {}.\n",
        grade.name(),
        paint.apply(style(grade.verdict()), total)
    )
}

fn points_out_of(points: Option<f64>, most: f64) -> String {
    match points {
        Some(points) => format!("{} of {} points", decimal(points), decimal(most)),
        None => "not graded".to_owned(),
    }
}

pub struct Feedback<'a> {
    pub mark: &'a Mark<'a>,
    pub audience: Audience,
    pub paint: Paint,
}

impl Feedback<'_> {
    /// Writes a line for each case, then the first few mistakes, then the slips of wording.
    fn of_the_cases(&self) -> String {
        let results = self.mark.results();
        let mut parts: Vec<String> = vec![
            results
                .map(|(case, outcome)| self.case_line(case, outcome))
                .collect(),
        ];

        if let Some((case, outcome)) = self.mark.first_failure()
            && outcome.judgement.is_none()
        {
            parts.push(self.section(verdict_name(outcome.verdict), &self.of_case(case, outcome)));
        }
        let all = mistakes::all(self.mark);
        for mistake in all.iter().take(EXPLAINED_MISTAKES) {
            let FailedCase { case, verdict, .. } = mistake.example;
            let title = format!("{}: {}", case.name, verdict_name(verdict));
            let mut text = self.explained(case, mistake.example.judgement, &[]);
            let bound = if mistake.may_fail_more {
                "at least "
            } else {
                ""
            };
            let (count, total) = (mistake.failed_cases, counted(self.mark.total(), "case"));
            text.push(format!("This mistake fails {bound}{count} of {total}."));
            parts.push(self.section(&title, &fitted(text)));
        }
        if all.len() > EXPLAINED_MISTAKES {
            parts.push(
                "More mistakes remain. Mend these first, and the next ones are shown.\n".to_owned(),
            );
        }
        let slips = mistakes::slips(self.mark.shown_results());
        if let Some((case, _)) = slips.first() {
            // Where wording alone fails the case, nothing else has shown its stderr.
            let mut judgement = &Judgement::default();
            if let Some((_, outcome)) = self.mark.results().find(|(own, _)| own.name == case.name)
                && !outcome.is_pass()
                && outcome.fault().is_none()
            {
                judgement = outcome.judgement.as_ref().unwrap_or(judgement);
            }
            let text = self.explained(case, judgement, &slips);
            parts.push(self.section("wording", &fitted(text)));
        }
        let mut hidden = self.mark.results().filter(|(case, _)| case.is_hidden);
        if hidden.any(|(_, outcome)| outcome.judgement.is_some() && !outcome.is_pass()) {
            parts.push("A hidden case shows only its name and its verdict.\n".to_owned());
        }
        parts.join("\n") + "\n"
    }

    /// All that is wrong in one case. Empty after a pass.
    pub fn of_case(&self, case: &Case, outcome: &Outcome) -> String {
        let mut parts = Vec::new();
        match &outcome.judgement {
            Some(_) if outcome.is_pass() => {}
            Some(_) if case.is_hidden => parts.push(verdict_name(outcome.verdict).to_owned()),
            Some(judgement) => {
                let slips = mistakes::slips([(case, outcome)].into_iter());
                parts = self.explained(case, judgement, &slips);
            }
            None if !self.mark.was_tried() => {}
            None => {
                parts.push(not_run(self.mark));
                if outcome.verdict == Verdict::BuildFailed {
                    parts.extend(self.mark.build_errors.clone());
                }
            }
        }
        fitted(parts)
    }

    /// A failed case's fault, these slips of wording, the end of stderr, and how to replay it.
    fn explained(&self, case: &Case, judgement: &Judgement, slips: &[Slip]) -> Vec<String> {
        let (mut text, fault) = (Vec::new(), judgement.fault.as_ref());
        let hints = Hints::new(self.mark, self.audience);
        if let Some(fault) = fault {
            text = explain::fault(self.mark, case, fault, &hints);
        }
        if !slips.is_empty() {
            text.extend(explain::slips(self.mark, slips, &hints));
        }
        text.extend(explain::errors(&judgement.last_errors, ERROR_OUTPUT));
        text.extend(replay(self.mark, self.audience, case, fault));
        text
    }

    fn case_line(&self, case: &Case, outcome: &Outcome) -> String {
        let (word, detail) = match outcome.verdict {
            Verdict::Pass => ("pass", String::new()),
            verdict => ("FAIL", format!(" ({})", verdict_name(verdict))),
        };
        let word = self.paint.apply(style(outcome.verdict), word);
        format!("{word}  {}{detail}\n", case.name)
    }

    fn conclusion(&self, scores: Option<String>) -> String {
        let mark = self.mark;
        let mut text = note::file_and_note(mark, self.audience);
        if !text.is_empty() {
            text.push('\n');
        }
        if self.audience == Audience::Student && mark.suite.grading.exercise.handout().is_some() {
            let seed = mark.suite.grading.seed;
            text += &format!("The random cases are those of --seed {seed}.\n");
        }
        if let Some(scores) = scores {
            text += &format!("{scores}.\n");
        }
        if let Some(comment) = note::comment(&mark.decision) {
            text += &format!("{comment}\n");
        }
        text
    }

    fn section(&self, title: &str, text: &str) -> String {
        let heading = self
            .paint
            .apply(Style::new().bold(), format!("--- {title}"));
        format!("{heading}\n{text}\n")
    }
}

/// Breaks the sentences to fit the screen. What is indented is a quotation or a command, and stays whole.
fn fitted(lines: Vec<String>) -> String {
    let mut text = Vec::new();
    for line in lines.iter().flat_map(|line| line.lines()) {
        text.push(if line.starts_with(' ') {
            line.to_owned()
        } else {
            wrapped(line)
        });
    }
    text.join("\n")
}
