//! Collects what there is to tell about a mark.

use crate::grade::program::Plan;
use crate::grade::results::Mark;
use crate::grade::results::finding::Note;
use crate::grade::submissions::choice::Choice;

/// The notes, in the order in which they are told.
pub fn on(mark: &Mark, plan: Option<&Plan>) -> Vec<Note> {
    let (submission, mut notes) = (&mark.submission, Vec::new());
    // In a lab, these are told once for all the tasks.
    if mark.task().is_none() {
        notes.extend(submission.remarks.iter().cloned().map(Note::HandedIn));
    }
    if mark.decision.points.is_some() {
        notes.push(Note::PointsSetByHand);
    } else if mark.decision.file.is_some() {
        notes.push(Note::FileSetByHand);
    }
    if let Some(plan) = plan {
        notes.extend(plan.replaced.iter().cloned().map(Note::Replaced));
    }
    if mark.needed_a_terminal {
        notes.push(Note::TypedAtATerminal);
    }
    if !submission.others.is_empty() {
        notes.push(Note::OtherPrograms(submission.others.clone()));
    }
    if submission.error.is_none() {
        if matches!(submission.choice, Choice::Nothing) {
            notes.push(Note::NoProgram);
        }
        for (leftover, file) in &submission.leftovers {
            notes.push(Note::NotRun(*leftover, file.clone()));
        }
    }
    notes
}
