//! Compares output with the expected output, line by line.

use std::ops::Range;

use super::numbers;
use crate::grade::lines::first_line;
use crate::grade::run::ending::Ending;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Exactness {
    Bytes,
    /// Line ends, and the space before them, may differ.
    #[default]
    Text,
    /// As `Text`, and a number may be this far from an expected one that has decimals.
    Within(f64),
}

#[derive(Clone, Copy, Default)]
pub struct Comparison {
    pub exactness: Exactness,
    /// How far a number with decimals may be off, and still be right but for its wording.
    pub wording_tolerance: f64,
    pub ignores_last_empty_lines: bool,
    pub ignores_status: bool,
}

/// A line of each text. A range is empty where its text has ended.
pub struct UnequalLines {
    /// The line's number, from 1.
    pub number: usize,
    pub expected: Range<usize>,
    pub got: Range<usize>,
}

impl Comparison {
    pub const TEXT: Self = Self {
        exactness: Exactness::Text,
        wording_tolerance: 0.0,
        ignores_last_empty_lines: false,
        ignores_status: false,
    };
    pub const BYTES: Self = Self {
        exactness: Exactness::Bytes,
        ..Self::TEXT
    };

    pub const fn within(tolerance: f64) -> Self {
        Self {
            exactness: Exactness::Within(tolerance),
            wording_tolerance: tolerance,
            ..Self::TEXT
        }
    }

    /// Whether a run may end in this way, where the reference exits with this status.
    pub fn accepts(&self, ending: &Ending, status: i32) -> bool {
        ending.status() == Some(status) || (self.ignores_status && ending.has_a_status())
    }

    pub fn first_unequal_lines(&self, expected: &[u8], got: &[u8]) -> Option<UnequalLines> {
        let (mut expected_start, mut got_start, mut number) = (0, 0, 1);
        while expected_start < expected.len() || got_start < got.len() {
            let expected_line = first_line(&expected[expected_start..]);
            let got_line = first_line(&got[got_start..]);
            let expected_end = expected_start + expected_line.len();
            let got_end = got_start + got_line.len();
            if !self.is_same_line(expected_line, got_line) {
                let are_rests_empty = expected[expected_start..].trim_ascii().is_empty()
                    && got[got_start..].trim_ascii().is_empty();
                if self.ignores_last_empty_lines && are_rests_empty {
                    return None;
                }
                return Some(UnequalLines {
                    number,
                    expected: expected_start..expected_end,
                    got: got_start..got_end,
                });
            }
            (expected_start, got_start) = (expected_end, got_end);
            number += 1;
        }
        None
    }

    fn is_same_line(&self, expected: &[u8], got: &[u8]) -> bool {
        if self.exactness == Exactness::Bytes || expected.is_empty() || got.is_empty() {
            return expected == got;
        }
        self.is_same_text(expected.trim_ascii_end(), got.trim_ascii_end())
    }

    /// Whether two texts are the same within the tolerance. Space counts here, at the end too.
    pub fn is_same_text(&self, expected: &[u8], got: &[u8]) -> bool {
        match self.exactness {
            Exactness::Within(tolerance) if expected != got => {
                differs_only_in_decimals(expected, got, |expected, got| {
                    numbers::is_within(expected, got, tolerance)
                })
            }
            _ => expected == got,
        }
    }
}

/// Whether the texts are equal, apart from expected numbers with decimals that have a close one
/// in their place.
pub fn differs_only_in_decimals(
    expected: &[u8],
    got: &[u8],
    is_close: impl Fn(&[u8], &[u8]) -> bool,
) -> bool {
    let (mut expected_at, mut got_at) = (0, 0);
    while expected_at < expected.len() {
        let number_length = numbers::length_at(expected, expected_at);
        let piece = &expected[expected_at..][..number_length.unwrap_or(1)];
        expected_at += piece.len();
        if number_length.is_some() && numbers::has_decimals(piece) {
            if got[got_at..].starts_with(b"+") {
                got_at += 1;
            }
            // Where a number is due, `.5` is one whatever comes before it.
            let rest = &got[got_at..];
            match numbers::length_at(rest, 0) {
                Some(length) if piece == &rest[..length] || is_close(piece, &rest[..length]) => {
                    got_at += length;
                }
                _ => return false,
            }
        } else if got[got_at..].starts_with(piece) {
            got_at += piece.len();
        } else {
            return false;
        }
    }
    got_at == got.len()
}

#[cfg(test)]
mod tests {
    use super::Exactness::*;
    use super::*;

    const VALUES: Exactness = Within(0.005);

    fn differs_at(expected: &[&str], output: &str, exactness: Exactness) -> Option<usize> {
        let expected = expected.join("\n") + "\n";
        let comparison = Comparison {
            exactness,
            ..Comparison::TEXT
        };
        let unequal = comparison.first_unequal_lines(expected.as_bytes(), output.as_bytes())?;
        Some(unequal.number - 1)
    }

    #[test]
    fn only_line_ends_and_the_space_before_them_are_forgiven() {
        assert_eq!(differs_at(&["a", "b"], "a\nb\n", Bytes), None);
        for output in ["a\r\nb\r\n", "a \t\nb \r\n", "a\nb"] {
            assert_eq!(differs_at(&["a", "b"], output, Text), None);
            assert!(differs_at(&["a", "b"], output, Bytes).is_some());
        }
        for (output, line) in [
            ("", 0),
            (" a\nb", 0),
            ("A\nb", 0),
            ("a\n", 1),
            ("a\n\nb", 1),
            ("a\nb\n\n", 2),
        ] {
            assert_eq!(
                differs_at(&["a", "b"], output, VALUES),
                Some(line),
                "{output:?}"
            );
        }
    }

    #[test]
    fn centimetres_are_compared_by_value_where_allowed() {
        let passes = |expected, got, exactness| {
            let [expected, got] = [expected, got].map(|cm| format!("Pituus on {cm} cm."));
            differs_at(&[&expected], &got, exactness).is_none()
        };
        for (expected, got) in [
            ("167.64", "167.64000000000001"),
            ("127.0", "127"),
            ("139.7", "139.695"),
            ("139.7", "139.70"),
        ] {
            assert!(
                passes(expected, got, VALUES) && !passes(expected, got, Text),
                "{got}"
            );
        }
        for got in [
            "139.69", "139.706", "-139.7", "139,7", " 139.7", "nan", "inf", "",
        ] {
            assert!(!passes("139.7", got, VALUES), "{got}");
        }
    }
}
