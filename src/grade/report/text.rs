//! Results as text for people.

use std::collections::BTreeMap;

use anstyle::{AnsiColor, Style};

use super::mistakes;
use crate::dialogue::streams::Paint;
use crate::grade::cases::case::Case;
use crate::grade::escape::visible;
use crate::grade::judge::feedback::MAX_SLIPS;
use crate::grade::judge::outcome::{Mistake, Outcome, Verdict};
use crate::grade::marking::Marked;

const EXPLAINED_FAULTS: usize = 3;
const LISTED_ANSWERS: usize = 12;

/// A line for each case, then the slips of wording, then the first few different faults.
pub fn feedback(marked: &Marked, paint: Paint) -> String {
    let mut parts: Vec<String> = vec![
        marked
            .results()
            .map(|(case, outcome)| case_line(case, outcome, paint))
            .collect(),
    ];
    let (cases, slips): (Vec<&Case>, Vec<&Mistake>) =
        mistakes::slips(marked).into_iter().take(MAX_SLIPS).unzip();
    if let Some(case) = cases.first() {
        parts.push(section(
            "wording",
            &wording(slips),
            &replay(marked, case, Verdict::WrongOutput),
            paint,
        ));
    }
    for index in mistakes::faults(marked).into_iter().take(EXPLAINED_FAULTS) {
        let (case, outcome) = (&marked.cases[index], &marked.outcomes[index]);
        let title = format!("{}: {}", case.name, outcome.verdict.name());
        let explanation = outcome
            .fault
            .as_ref()
            .map_or("", |fault| &fault.explanation);
        parts.push(section(
            &title,
            explanation,
            &replay(marked, case, outcome.verdict),
            paint,
        ));
    }
    let figures = both_figures(marked).map_or(String::new(), |figures| format!("{figures}.\n"));
    let total = format!("{} of {} cases passed", marked.passed(), marked.cases.len());
    let total = paint.apply(style(marked.verdict()), total);
    parts.push(format!("{figures}{}: {total}.\n", marked.name));
    parts.join("\n")
}

/// All that is wrong in one case. Empty after a pass.
pub fn case_feedback(marked: &Marked, case: &Case, outcome: &Outcome) -> String {
    if let Some(reason) = &outcome.not_run {
        return format!("Not run: {reason}.");
    }
    if outcome.is_pass() {
        return String::new();
    }
    let mut parts: Vec<String> = outcome
        .fault
        .iter()
        .map(|fault| fault.explanation.clone())
        .collect();
    if !outcome.slips.is_empty() {
        parts.push(wording(&outcome.slips));
    }
    parts.push(replay(marked, case, outcome.verdict));
    parts.join("\n")
}

fn case_line(case: &Case, outcome: &Outcome, paint: Paint) -> String {
    let (word, detail) = match outcome.verdict {
        Verdict::Pass => ("pass", String::new()),
        Verdict::Timeout if outcome.not_run.is_some() => {
            ("FAIL", " (not run after two timeouts)".to_owned())
        }
        verdict => ("FAIL", format!(" ({})", verdict.name())),
    };
    format!(
        "{}  {}{detail}\n",
        paint.apply(style(outcome.verdict), word),
        case.name
    )
}

fn section(title: &str, explanation: &str, replay: &str, paint: Paint) -> String {
    let heading = paint.apply(Style::new().bold(), format!("--- {title}"));
    format!("{heading}\n{explanation}\n{replay}\n")
}

/// A hint that several slips share is given once.
fn wording<'a>(slips: impl IntoIterator<Item = &'a Mistake>) -> String {
    let mut lines = vec!["These lines say the right thing, but must be written as expected:"];
    for line in slips.into_iter().flat_map(|slip| slip.explanation.lines()) {
        if !line.starts_with("Hint:") || !lines.contains(&line) {
            lines.push(line);
        }
    }
    lines.join("\n")
}

fn replay(marked: &Marked, case: &Case, verdict: Verdict) -> String {
    if verdict == Verdict::WrongOrder {
        return format!("To see it, run this at a terminal:\n  {}", marked.typed);
    }
    format!(
        "To replay this case:\n  {} | {}",
        mistakes::input_command(case),
        marked.typed
    )
}

fn both_figures(marked: &Marked) -> Option<String> {
    let (passed, lenient, total) = (
        marked.passed(),
        marked.passed_but_for_wording(),
        marked.cases.len(),
    );
    (passed != lenient).then(|| format!("{passed}/{total}, {lenient}/{total} but for wording"))
}

pub fn class_line(
    marked: &Marked,
    [place, count]: [usize; 2],
    name_width: usize,
    paint: Paint,
) -> String {
    let detail = match marked.first_failure() {
        None => String::new(),
        Some((case, Outcome { not_run: None, .. })) => format!(" in {}", case.name),
        Some((
            _,
            Outcome {
                not_run: Some(reason),
                ..
            },
        )) => format!(". Not run: {reason}."),
    };
    let figures = both_figures(marked).map_or(String::new(), |figures| format!(" ({figures})"));
    let verdict = paint.apply(style(marked.verdict()), marked.verdict().name());
    let (name, total) = (marked.name, marked.cases.len());
    let passed = marked
        .mark()
        .map_or("-".to_owned(), |passed| passed.to_string());
    let digits = count.to_string().len();
    format!(
        "[{place:digits$}/{count}] {name:name_width$}  {passed:>2}/{total}  {verdict}{detail}{figures}\n"
    )
}

fn style(verdict: Verdict) -> Style {
    match verdict {
        Verdict::Pass => AnsiColor::Green.on_default(),
        Verdict::Missing | Verdict::NotGraded => AnsiColor::Yellow.on_default(),
        _ => AnsiColor::Red.on_default(),
    }
}

pub fn class_summary(verdicts: &[Verdict]) -> String {
    let mut counts: BTreeMap<Verdict, usize> = BTreeMap::new();
    for &verdict in verdicts {
        *counts.entry(verdict).or_default() += 1;
    }
    let passed = counts.remove(&Verdict::Pass).unwrap_or(0);
    let others: String = counts
        .iter()
        .map(|(verdict, count)| format!(", {count} {}", verdict.name()))
        .collect();
    format!(
        "\n{passed} of {} submissions passed every case{others}.\n",
        verdicts.len()
    )
}

/// A line for each case: its name, its rule and how its input starts.
pub fn case_list(cases: &[Case]) -> String {
    let width = cases
        .iter()
        .map(|case| case.name.chars().count())
        .max()
        .unwrap_or(0);
    cases.iter().map(|case| listed(case, width)).collect()
}

fn listed(case: &Case, width: usize) -> String {
    let answers = &case.dialogue.answers;
    let (first, rest) = answers.split_at(LISTED_ANSWERS.min(answers.len()));
    let more = match rest.len() {
        0 => String::new(),
        left => format!(" and {left} more"),
    };
    let input = visible(first.join(" ").as_bytes());
    format!("{:width$}  {} Input: {input}{more}\n", case.name, case.rule)
}
