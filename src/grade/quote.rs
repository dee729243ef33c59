//! Lines of a program's output, as messages show them on a screen of 80 columns.

use bstr::ByteSlice;
use textwrap::core::display_width;
use unicode_normalization::UnicodeNormalization;

use super::escape::visible;
use crate::dialogue::streams::{COLUMNS, wrapping};

const LONGEST_SHOWN_LINE: usize = 200;
const LISTED_FILES: usize = 20;
const ERROR_LINES: usize = 8;
const INDENT: &str = "    ";
/// The width of the longest label, `  expected: `.
const LABEL_WIDTH: usize = 12;
/// What is left of a line of the screen, after the label and two quotation marks.
const WINDOW: usize = COLUMNS - LABEL_WIDTH - 2;
const SHOWN_BEFORE_DIFFERENCE: usize = 30;
const CUT: &str = "...";

/// A text to compare, under its label. An empty one is the end of the output.
pub type Side<'a> = (&'a str, &'a [u8]);

/// The two texts, and a mark where they part. Long ones are cut to a window around that place.
/// Line ends and the spaces before them show only where nothing else differs.
pub fn side_by_side(mut upper: Side, mut lower: Side) -> String {
    if upper.1.trim_ascii_end() != lower.1.trim_ascii_end() {
        (upper.1, lower.1) = (trimmed_line(upper.1), trimmed_line(lower.1));
    }
    let (upper_text, lower_text) = told_apart(upper.1, lower.1);
    let pairs = upper_text.chars().zip(lower_text.chars());
    let same = pairs.take_while(|(one, other)| one == other).count();
    let fits = upper_text.chars().count().max(lower_text.chars().count()) <= WINDOW;
    let mut skipped = same.saturating_sub(SHOWN_BEFORE_DIFFERENCE);
    if fits || skipped <= CUT.len() {
        skipped = 0;
    }

    let mut text = vec![
        labelled(upper.0, &upper_text, skipped),
        labelled(lower.0, &lower_text, skipped),
    ];
    if !upper_text.is_empty() && !lower_text.is_empty() {
        let shared: String = upper_text.chars().take(same).collect();
        let column = LABEL_WIDTH + 1 + display_width(&window(&shared, skipped));
        text.push(format!("{}^", " ".repeat(column)));
    }
    text.join("\n")
}

/// The two texts as they are shown. If they would look alike, all but plain ASCII is spelled out.
pub fn told_apart(one: &[u8], other: &[u8]) -> (String, String) {
    let shown = (visible(one), visible(other));
    // Other alphabets and signs have twins of ASCII characters, as the Cyrillic а is of a.
    let may_be_twins = |(a, b): (char, char)| a == b || (a.min(b).is_ascii() && a.max(b) >= 'Ͱ');
    let looks_alike = shown.0.nfkc().count() == shown.1.nfkc().count()
        && shown.0.nfkc().zip(shown.1.nfkc()).all(may_be_twins);
    if one == other || !looks_alike {
        return shown;
    }
    let spelled = |text: &[u8]| match str::from_utf8(text) {
        Ok(text) => text.escape_default().to_string(),
        Err(_) => text.escape_ascii().to_string(),
    };
    (spelled(one), spelled(other))
}

fn labelled(label: &str, text: &str, skipped: usize) -> String {
    let label = format!("  {label}:");
    if text.is_empty() {
        return format!("{label:LABEL_WIDTH$}(the end of the output)");
    }
    format!("{label:LABEL_WIDTH$}\"{}\"", window(text, skipped))
}

fn window(text: &str, skipped: usize) -> String {
    let opening = if skipped > 0 { CUT } else { "" };
    let shown: String = text.chars().skip(skipped).take(WINDOW + 1).collect();
    shortened(&format!("{opening}{shown}"), WINDOW)
}

fn shortened(text: &str, length: usize) -> String {
    if text.chars().count() <= length {
        return text.to_owned();
    }
    text.chars().take(length - CUT.len()).collect::<String>() + CUT
}

/// Trims the end of a line. An empty one keeps its line end, so that it does not look like the end
/// of the output.
fn trimmed_line(line: &[u8]) -> &[u8] {
    match line.trim_ascii_end() {
        [] => line,
        trimmed => trimmed,
    }
}

pub fn shown_line(line: &[u8]) -> String {
    shortened(&visible(line.trim_ascii_end()), LONGEST_SHOWN_LINE)
}

/// The line after a margin of four columns, broken to fit the screen.
pub fn with_margin(margin: &str, line: &[u8]) -> String {
    let options = wrapping()
        .initial_indent(margin)
        .subsequent_indent("      ");
    textwrap::fill(&shown_line(line), options)
}

/// Each line after a line end and an indent, to follow a heading.
pub fn indented(text: &[u8]) -> String {
    let mut shown = String::new();
    for line in text.lines() {
        // Java indents a stack trace with tabs.
        let tabs = line.iter().take_while(|&&byte| byte == b'\t').count();
        let line = [INDENT.repeat(tabs).as_bytes(), &line[tabs..]].concat();
        shown += &format!("\n{}", with_margin(INDENT, &line));
    }
    shown
}

/// The end of a program's error output, indented.
pub fn last_errors(errors: &[u8]) -> String {
    let mut lines: Vec<&[u8]> = errors.trim_ascii_end().lines_with_terminator().collect();
    // Node's own calls would push the error itself out of sight.
    lines.retain(|line| !(line.starts_with(b"    at ") && line.contains_str("node:internal/")));
    indented(&lines[lines.len().saturating_sub(ERROR_LINES)..].concat())
}

/// The line of a program's error output that names its error, or else the last one.
pub fn error_line(errors: &[u8]) -> String {
    let errors = without_frames(errors);
    let mut lines = errors.trim_ascii_end().lines();
    let last = lines.clone().next_back();
    let named = lines.rfind(|line| {
        !line.starts_with(b" ") && (line.contains_str("Error") || line.contains_str("Exception"))
    });
    shown_line(named.or(last).unwrap_or_default())
}

/// The error output without the calls that Python lists before an error, and Java after one.
pub fn without_frames(errors: &[u8]) -> Vec<u8> {
    let (mut kept, mut is_in_a_traceback) = (Vec::new(), false);
    for line in errors.lines_with_terminator() {
        is_in_a_traceback = line.starts_with(b"Traceback (most recent call last):")
            || (is_in_a_traceback && line.starts_with(b" "));
        if !is_in_a_traceback && !line.starts_with(b"\tat ") && !line.starts_with(b"\t... ") {
            kept.extend(line);
        }
    }
    kept
}

/// The number and the noun, as in `1 line` and `2 lines`.
pub fn counted(count: usize, noun: &str) -> String {
    let ending = if count == 1 { "" } else { "s" };
    format!("{count} {noun}{ending}")
}

/// The first of the files' names, with commas between them.
pub fn listed(mut files: Vec<String>) -> String {
    if files.is_empty() {
        return "no files".to_owned();
    }
    if files.len() > LISTED_FILES {
        let more = files.split_off(LISTED_FILES).len();
        files.push(format!("and {more} more"));
    }
    files.join(", ")
}
