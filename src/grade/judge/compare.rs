//! Finds the first line where a program's output differs from the reference's.

use crate::grade::escape::lines;

/// Half a hundredth, and a little for the error of the subtraction itself.
pub const CENTIMETRE_TOLERANCE: f64 = 0.005 + 1e-9;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Exactness {
    Bytes,
    /// Line ends, and the space before them, may differ.
    Text,
    /// As `Text`, and centimetres are compared by value.
    Values,
}

/// The number, from 1, of the first line that differs.
pub fn first_difference(expected: &[u8], output: &[u8], exactness: Exactness) -> Option<usize> {
    let (mut expected, mut got) = (lines(expected), lines(output));
    for number in 1.. {
        match (expected.next(), got.next()) {
            (None, None) => break,
            (Some(expected), Some(got)) if is_same(expected, got, exactness) => {}
            _ => return Some(number),
        }
    }
    None
}

fn is_same(expected: &[u8], got: &[u8], exactness: Exactness) -> bool {
    let [expected_text, got_text] = [expected, got].map(<[u8]>::trim_ascii_end);
    match exactness {
        Exactness::Bytes => expected == got,
        Exactness::Text => expected_text == got_text,
        Exactness::Values => expected_text == got_text || is_same_height(expected_text, got_text),
    }
}

pub fn is_same_height(expected: &[u8], got: &[u8]) -> bool {
    let both = centimetres(expected).zip(centimetres(got));
    both.is_some_and(|(expected, got)| (expected - got).abs() <= CENTIMETRE_TOLERANCE)
}

fn centimetres(line: &[u8]) -> Option<f64> {
    let line = str::from_utf8(line).ok()?;
    line.strip_prefix("Pituus on ")?
        .strip_suffix(" cm.")?
        .parse()
        .ok()
}

#[cfg(test)]
mod tests {
    use super::Exactness::*;
    use super::*;

    fn differs_at(expected: &[&str], output: &str, exactness: Exactness) -> Option<usize> {
        let expected = expected.join("\n") + "\n";
        first_difference(expected.as_bytes(), output.as_bytes(), exactness).map(|number| number - 1)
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
                differs_at(&["a", "b"], output, Values),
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
                passes(expected, got, Values) && !passes(expected, got, Text),
                "{got}"
            );
        }
        for got in [
            "139.69", "139.706", "-139.7", "139,7", " 139.7", "nan", "inf", "",
        ] {
            assert!(!passes("139.7", got, Values), "{got}");
        }
    }
}
