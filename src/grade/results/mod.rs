//! A submission's results, as data for the reports.

pub mod finding;
pub mod grade;

use self::finding::{Note, Question, Reading};
use super::cases::Suite;
use super::cases::case::Case;
use super::judge::Judgement;
use super::judge::fault::Fault;
use super::out_folder::decisions::Decision;
use super::out_folder::memory::Work;
use super::program::recipe::Recipe;
use super::submissions::Submission;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    Pass,
    WrongOutput,
    WrongOrder,
    Crash,
    Timeout,
    TooMuchOutput,
    BuildFailed,
    Missing,
    NotGraded,
    SetByHand,
}

/// How one case went for one program.
pub struct Outcome {
    pub verdict: Verdict,
    /// What the judge found, or `None` if the case was not run.
    pub judgement: Option<Judgement>,
}

impl Outcome {
    pub fn fault(&self) -> Option<&Fault> {
        self.judgement.as_ref()?.fault.as_ref()
    }

    pub fn is_pass(&self) -> bool {
        self.verdict == Verdict::Pass
    }
}

/// A submission's result in one exercise.
pub struct Mark<'a> {
    pub submission: Submission,
    pub suite: &'a Suite<'a>,
    /// An outcome for each case.
    pub outcomes: Vec<Outcome>,
    /// How it was built and started, or `None` if it was not.
    pub recipe: Option<Recipe>,
    /// What the compiler said, if it does not build.
    pub build_errors: Option<String>,
    /// Whether its cases were typed at a terminal, because it loses piped input.
    pub needed_a_terminal: bool,
    pub notes: Vec<Note>,
    /// What the teacher has still to answer.
    pub questions: Vec<Question>,
    /// The other ways to take the work, each with the number of cases that then pass.
    pub readings: Vec<(Reading, usize)>,
    /// What the teacher has decided about it.
    pub decision: Decision,
    /// What an answer about it is given for.
    pub work: Work,
    /// Whether the teacher has set its points, or those of its whole lab.
    pub is_settled: bool,
}

impl<'a> Mark<'a> {
    /// A mark with no outcomes yet.
    pub fn new(submission: Submission, suite: &'a Suite) -> Self {
        Self {
            submission,
            suite,
            outcomes: Vec::new(),
            recipe: None,
            build_errors: None,
            notes: Vec::new(),
            questions: Vec::new(),
            readings: Vec::new(),
            needed_a_terminal: false,
            decision: Decision::default(),
            work: Work::default(),
            is_settled: false,
        }
    }

    /// Gives every case this verdict, without a run.
    pub fn give_up(&mut self, verdict: Verdict) {
        let outcome = |_| Outcome {
            verdict,
            judgement: None,
        };
        self.outcomes = self.suite.cases.iter().map(outcome).collect();
    }

    pub fn name(&self) -> &str {
        &self.submission.name
    }

    pub fn total(&self) -> usize {
        self.suite.cases.len()
    }

    /// How many cases pass as it was graded, even if that gives no mark.
    pub fn passing_cases(&self) -> usize {
        self.outcomes
            .iter()
            .filter(|outcome| outcome.is_pass())
            .count()
    }

    /// How many cases it passed. What was not graded has no score, rather than a zero.
    pub fn passed(&self) -> Option<usize> {
        self.score(Outcome::is_pass)
    }

    pub fn passed_but_for_wording(&self) -> Option<usize> {
        self.score(|outcome| outcome.judgement.is_some() && outcome.fault().is_none())
    }

    /// The name of its task, if it is in a lab.
    pub fn task(&self) -> Option<&str> {
        self.suite.grading.task_name()
    }

    pub fn points(&self) -> Option<f64> {
        if self.is_settled && self.decision.points.is_some() {
            return self.decision.points;
        }
        Some(self.points_for(self.passed()?))
    }

    /// What so many cases are worth.
    pub fn points_for(&self, cases: usize) -> f64 {
        without_noise(self.max_points() * cases as f64 / self.total() as f64)
    }

    pub fn max_points(&self) -> f64 {
        self.suite.max_points()
    }

    fn score(&self, counts: impl Fn(&Outcome) -> bool) -> Option<usize> {
        if !self.was_tried() || self.is_withheld() {
            return None;
        }
        Some(
            self.outcomes
                .iter()
                .filter(|outcome| counts(outcome))
                .count(),
        )
    }

    pub fn judgements(&self) -> impl Iterator<Item = &Judgement> {
        self.outcomes.iter().flat_map(|outcome| &outcome.judgement)
    }

    pub fn verdict(&self) -> Verdict {
        if self.is_settled {
            return Verdict::SetByHand;
        }
        if self.is_withheld() {
            return Verdict::NotGraded;
        }
        self.verdict_of_its_cases()
    }

    /// The verdict of the first failed case.
    pub fn verdict_of_its_cases(&self) -> Verdict {
        self.first_failure()
            .map_or(Verdict::Pass, |(_, outcome)| outcome.verdict)
    }

    pub fn was_typed(&self) -> bool {
        self.suite.grading.terminal
            || self.suite.grading.comparing.is_any_wording()
            || self.needed_a_terminal
    }

    /// The graded file's path within the submission.
    pub fn file(&self) -> Option<String> {
        Some(self.submission.name_of(self.submission.chosen_file()?))
    }

    pub fn results(&self) -> impl Iterator<Item = (&Case, &Outcome)> {
        self.suite.cases.iter().zip(&self.outcomes)
    }

    /// The results that a student may see in full.
    pub fn shown_results(&self) -> impl Iterator<Item = (&Case, &Outcome)> {
        self.results().filter(|(case, _)| !case.is_hidden)
    }

    pub fn first_failure(&self) -> Option<(&Case, &Outcome)> {
        self.results().find(|(_, outcome)| !outcome.is_pass())
    }

    /// The name of the first failed case, which is empty if no case was run and failed, or if there is no mark.
    pub fn first_failed_case(&self) -> &str {
        match self.first_failure() {
            Some((case, outcome)) if outcome.judgement.is_some() && !self.is_withheld() => {
                &case.name
            }
            _ => "",
        }
    }

    /// Whether the grader came as far as a verdict on each case.
    pub fn was_tried(&self) -> bool {
        self.verdict_of_its_cases() != Verdict::NotGraded
    }

    /// Whether it has no mark until the teacher answers, as is so where a question meets lost points.
    pub fn is_withheld(&self) -> bool {
        let has_lost_points = self.first_failure().is_some();
        let mut questions = self.questions.iter();
        questions.any(|question| has_lost_points || question.doubts_a_full_mark())
    }
}

/// The points without the noise that adding floats leaves, so that 0.7 and 0.1 make 0.8.
pub fn without_noise(points: f64) -> f64 {
    let rounded = (points * 1e6).round() / 1e6;
    if (rounded - points).abs() < 1e-9 {
        return rounded;
    }
    points
}
