//! Advice on the mistakes that beginners make most. Each hint is given only where its cause is
//! seen, and speaks of the program's own language.

use regex_lite::Regex;

use super::audience::Audience;
use crate::grade::cases::case::Case;
use crate::grade::judge::compare::differs_only_in_decimals;
use crate::grade::judge::difference::Difference;
use crate::grade::judge::fault::{FailedRun, Misreading, WrongOrder};
use crate::grade::judge::numbers;
use crate::grade::lines::count_line_ends;
use crate::grade::names::identifiers;
use crate::grade::program::languages::Language;
use crate::grade::reading::read_text;
use crate::grade::results::Mark;
use crate::grade::run::ending::Ending;

/// The size of the blocks that C's library writes to a pipe, or a divisor of it.
const BLOCK_BYTES: usize = 4096;
/// The share of the expected number within which another was probably only rounded in another way.
const NEAR_MISS: f64 = 0.01;

pub struct Hints<'a> {
    mark: &'a Mark<'a>,
    audience: Audience,
    source: String,
    /// The program's language, or `None` if the file's extension does not tell.
    language: Option<Language>,
}

impl<'a> Hints<'a> {
    pub fn new(mark: &'a Mark, audience: Audience) -> Self {
        let file = mark
            .submission
            .chosen_file()
            .unwrap_or(&mark.submission.path);
        Self {
            mark,
            audience,
            source: read_text(file).unwrap_or_default(),
            language: Language::of(file),
        }
    }

    pub fn for_slip(&self, case: &Case, slip: &Difference) -> Option<&'static str> {
        let (expected_ends, got_ends) =
            (count_line_ends(&slip.expected), count_line_ends(&slip.got));
        let needs_no_line_end =
            slip.ends_the_output && !self.mark.suite.grading.comparing.is_strict();
        if got_ends == 0 && expected_ends > 0 && !needs_no_line_end {
            let is_prompt = case
                .dialogue
                .asked_at()
                .contains(&(slip.start + slip.expected.len()));
            return Some(match self.language {
                Some(Language::Python) if is_prompt && slip.file.is_none() => {
                    "this prompt has no line end after it. In Python, use print(\"...\") and then input()."
                }
                _ => "this line or prompt has no line end after it. End it with \\n.",
            });
        }
        if got_ends > expected_ends {
            return Some("there is a line end too many here.");
        }
        if differs_in_decimals(slip, |_, _| true) {
            return Some("the value is right, but here it must be written as expected.");
        }
        None
    }

    pub fn for_failed_run(&self, run: &FailedRun) -> Option<&'static str> {
        let Some(mismatch) = &run.mismatch else {
            if run.misreading == Some(Misreading::WantsMore) {
                return Some("it wants more input after its last line. Remove that last read.");
            }
            if run.ending.has_a_status()
                && self.may_lack_return_0()
                && !self.mark.suite.grading.checks_errors()
            {
                return Some("main must be an int function that ends with return 0;");
            }
            return None;
        };
        if run.ending.is_success() && run.printed_bytes == 0 {
            if self.has_an_uncalled_main() {
                return Some(
                    "the program printed nothing at all. It defines main, but never calls it.",
                );
            }
            return Some("the program printed nothing at all.");
        }
        if self.may_have_lost_its_buffer(run, mismatch) {
            return Some(
                "its last output may be lost in its buffer. To see how far it got, flush the output, as with fflush(stdout) in C.",
            );
        }
        if self.shows_pythons_none(mismatch) {
            return Some(
                "None is what print() gives, as in input(print(...)), and so does any function that returns nothing.",
            );
        }
        None
    }

    pub fn for_wrong_order(&self, wrong: &WrongOrder) -> &'static str {
        let ends_in_space = Regex::new(r#"scanf\s*\([^"]*"[^"]*( |\\n)""#).unwrap();
        if wrong.is_early {
            "read each answer before printing what follows it."
        } else if !wrong.stops_short {
            "check which words belong before each answer, and which after it."
        } else if ends_in_space.is_match(&self.source) {
            "a scanf format that ends in a space or \\n waits for the next answer. Take that end off."
        } else if wrong.line.ends_with(b"\n") {
            "the program reads before it has shown that. Print it first."
        } else {
            "the program reads before it has shown that. Print it first, and flush it."
        }
    }

    /// Names the option that would forgive this failure, if the reader is the teacher, who alone
    /// can choose it.
    pub fn for_the_teacher(&self, line: Option<&Difference>) -> Option<&'static str> {
        if self.audience == Audience::Student {
            return None;
        }
        let is_near = |expected: &[u8], got: &[u8]| {
            let share = numbers::value(expected).map_or(0.0, |value| value.abs() * NEAR_MISS);
            self.mark.suite.grading.comparing.tolerance().is_some()
                || numbers::is_within(expected, got, share)
        };
        if self.mark.suite.grading.exercise.handout().is_none()
            && differs_in_decimals(line?, is_near)
        {
            return Some("--tolerance sets how far off a number with decimals may be.");
        }
        None
    }

    /// Whether its exit status may be left to chance, rather than chosen.
    fn may_lack_return_0(&self) -> bool {
        let is_void = Regex::new(r"\bvoid\s+main\b")
            .unwrap()
            .is_match(&self.source);
        let after_main = self.source.rsplit("main").next().unwrap_or_default();
        let chooses_one = after_main.contains("return") || self.source.contains("exit(");
        self.is_c_or_cpp() && (is_void || !chooses_one)
    }

    fn has_an_uncalled_main(&self) -> bool {
        let mentions = identifiers(&self.source)
            .filter(|&word| word == "main")
            .count();
        self.language == Some(Language::Python) && self.source.contains("def main") && mentions == 1
    }

    fn may_have_lost_its_buffer(&self, run: &FailedRun, mismatch: &Difference) -> bool {
        let was_killed = matches!(run.ending, Ending::Exited(_) | Ending::TimedOut(_))
            && !run.ending.has_a_status();
        let buffers = !self.mark.was_typed() && (self.is_c_or_cpp() || self.language.is_none());
        let has_stopped_short = mismatch.expected.starts_with(&mismatch.got);
        was_killed && buffers && has_stopped_short && run.printed_bytes.is_multiple_of(BLOCK_BYTES)
    }

    fn shows_pythons_none(&self, mismatch: &Difference) -> bool {
        let has_none = |text: &[u8]| {
            text.trim_ascii().starts_with(b"None") || text.trim_ascii().ends_with(b"None")
        };
        matches!(self.language, Some(Language::Python) | None)
            && has_none(&mismatch.got)
            && !has_none(&mismatch.expected)
    }

    fn is_c_or_cpp(&self) -> bool {
        self.language.is_some_and(Language::is_c_or_cpp)
    }
}

fn differs_in_decimals(line: &Difference, is_close: impl Fn(&[u8], &[u8]) -> bool) -> bool {
    let (expected, got) = (line.expected.trim_ascii_end(), line.got.trim_ascii_end());
    expected != got && differs_only_in_decimals(expected, got, is_close)
}
