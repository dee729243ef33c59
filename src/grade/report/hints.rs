//! Advice on the mistakes that beginners make most. Each hint is given only where its cause is
//! seen, and speaks of the program's own language.

use std::os::unix::process::ExitStatusExt;
use std::path::Path;

use crate::grade::cases::case::Case;
use crate::grade::escape::count_line_ends;
use crate::grade::files::{identifiers, read_text};
use crate::grade::judge::compare::differs_only_in_decimals;
use crate::grade::judge::difference::Difference;
use crate::grade::judge::fault::{FailedRun, InputTrouble};
use crate::grade::judge::numbers;
use crate::grade::options::Options;
use crate::grade::program::languages::Language;
use crate::grade::results::Mark;
use crate::grade::run::ending::Ending;

/// C's library writes to a pipe in blocks of this size, or a multiple.
const BLOCK_BYTES: usize = 4096;
/// A number within this share of the expected one was probably only rounded in another way.
const NEAR_MISS: f64 = 0.01;

pub struct Hints<'a> {
    case: &'a Case,
    options: &'a Options,
    file: &'a Path,
    /// `None` if the file's extension does not tell.
    language: Option<Language>,
}

impl<'a> Hints<'a> {
    pub fn new(mark: &'a Mark, case: &'a Case) -> Self {
        let file = &mark.attempt.source.expect("a case was run").file;
        Self {
            case,
            options: mark.options,
            file,
            language: Language::of(file),
        }
    }

    pub fn for_slip(&self, slip: &Difference) -> Option<String> {
        let expected = &slip.expected;
        let (expected_ends, got_ends) = (count_line_ends(expected), count_line_ends(&slip.got));
        if got_ends == 0 && expected_ends > 0 {
            let advice = self.how_to_end_a_line(slip);
            return Some(format!(
                "this line or prompt has no line end after it.{advice}"
            ));
        }
        if got_ends > expected_ends {
            return Some("there is a line end too many here.".to_owned());
        }
        if !self.differs_in_decimals(slip, |_, _| true) {
            return None;
        }
        if self.options.exercise.handout().is_some() {
            return Some(
                "the value is right, but in this case it must be written exactly as expected."
                    .to_owned(),
            );
        }
        Some(
            "the value is right, but without --tolerance it must be written as expected."
                .to_owned(),
        )
    }

    pub fn for_failed_run(&self, run: &FailedRun) -> Option<String> {
        if run.input_trouble == Some(InputTrouble::LosesPipedInput) {
            return Some(format!(
                "graded with --terminal, it would get its input. {}",
                self.how_to_keep_input()
            ));
        }
        let Some(mismatch) = &run.mismatch else {
            return self.after_right_output(run).map(String::from);
        };
        if run.ending.is_success() && run.printed_bytes == 0 {
            return Some(format!(
                "the program printed nothing at all.{}",
                self.uncalled_function()
            ));
        }
        if self.may_have_lost_its_buffer(run, mismatch) {
            let call = if self.is_c_or_cpp() {
                " with fflush(stdout)"
            } else {
                ""
            };
            return Some(format!(
                "its last output may be lost in its buffer. To see how far it got, flush the output{call}."
            ));
        }
        if self.shows_pythons_none(mismatch) {
            return Some("None is what print() gives, as in input(print(...)), and so does any function that returns nothing.".to_owned());
        }
        self.for_near_miss(mismatch)
    }

    fn how_to_end_a_line(&self, slip: &Difference) -> &'static str {
        let is_prompt = self
            .case
            .dialogue
            .asked_at()
            .contains(&(slip.start + slip.expected.len()))
            && slip.file.is_none();
        match self.language {
            Some(Language::Python) if is_prompt => {
                " In Python, use print(\"...\") and then input()."
            }
            Some(Language::C | Language::Cpp) => " End it with \\n.",
            Some(Language::Java) => " Print it with println.",
            Some(Language::Rust) => " Print it with println!.",
            Some(Language::JavaScript) => " Print it with console.log.",
            Some(Language::Python) | None => "",
        }
    }

    fn how_to_keep_input(&self) -> &'static str {
        match self.language {
            Some(Language::Java) => {
                "In a pipe, the first Scanner or reader takes all the input, so make one and keep it."
            }
            Some(Language::JavaScript) => {
                "In a pipe, readline drops each line that comes while no question() waits, so read the lines with for await."
            }
            _ => "In a pipe, one read may take all the input, so make one reader and keep it.",
        }
    }

    fn after_right_output(&self, run: &FailedRun) -> Option<&'static str> {
        if run.input_trouble == Some(InputTrouble::WantsMore) {
            return Some("it wants more input after its last line. Remove that last read.");
        }
        if run.ending.has_a_status() && self.is_c_or_cpp() {
            return Some("main must be an int function that ends with return 0;");
        }
        None
    }

    /// A sentence on Python's `main`, if the program defines it and never names it again.
    fn uncalled_function(&self) -> &'static str {
        let text = read_text(self.file).unwrap_or_default();
        let mentions = identifiers(&text).filter(|&word| word == "main").count();
        if self.language == Some(Language::Python) && text.contains("def main") && mentions == 1 {
            return " It defines main, but never calls it.";
        }
        ""
    }

    fn may_have_lost_its_buffer(&self, run: &FailedRun, mismatch: &Difference) -> bool {
        let was_killed = match run.ending {
            Ending::Exited(status) => status.signal().is_some(),
            Ending::TimedOut(_) => true,
            _ => false,
        };
        let buffers = !self.options.terminal && (self.is_c_or_cpp() || self.language.is_none());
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

    fn for_near_miss(&self, mismatch: &Difference) -> Option<String> {
        match self.options.tolerance {
            Some(tolerance) if self.differs_in_decimals(mismatch, |_, _| true) => Some(format!(
                "with --tolerance {tolerance}, a number may be no further than that from the expected one."
            )),
            None if self.options.exercise.handout().is_none()
                && self.differs_in_decimals(mismatch, is_near) =>
            {
                Some(
                    "the number is close, but without --tolerance it must be the expected one."
                        .to_owned(),
                )
            }
            _ => None,
        }
    }

    fn differs_in_decimals(
        &self,
        difference: &Difference,
        is_close: impl Fn(&[u8], &[u8]) -> bool,
    ) -> bool {
        let expected = difference.expected.trim_ascii_end();
        let got = difference.got.trim_ascii_end();
        expected != got && differs_only_in_decimals(expected, got, is_close)
    }

    fn is_c_or_cpp(&self) -> bool {
        self.language.is_some_and(Language::is_c_or_cpp)
    }
}

/// Whether the two are within a hundredth of the value, or the shorter is the longer rounded.
fn is_near(expected: &[u8], got: &[u8]) -> bool {
    let share = numbers::value(expected).map_or(0.0, |value| value.abs() * NEAR_MISS);
    let rounding = numbers::half_of_last_digit(expected).max(numbers::half_of_last_digit(got));
    numbers::is_within(expected, got, share.max(rounding))
}
