//! Finds the first line where a program's output differs from the reference's.

/// Half a hundredth, and a little for the error of the subtraction itself.
const CENTIMETRE_TOLERANCE: f64 = 0.005 + 1e-9;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Exactness {
    Bytes,
    /// Line ends, and the space before them, may differ.
    Text,
    /// As `Text`, and centimetres are compared by value.
    Values,
}

/// The two lines as they were compared. `None` is the end of the output.
#[derive(Debug, PartialEq)]
pub struct Difference<'a> {
    pub lines_before: usize,
    pub expected: Option<Vec<u8>>,
    pub got: Option<&'a [u8]>,
}

pub fn first_difference<'a>(
    expected: &[String],
    output: &'a [u8],
    exactness: Exactness,
) -> Option<Difference<'a>> {
    let is_strict = exactness == Exactness::Bytes;
    let line_end = if is_strict { "\n" } else { "" };
    let trim = |line: &'a [u8]| {
        if is_strict {
            line
        } else {
            line.trim_ascii_end()
        }
    };
    let mut expected = expected
        .iter()
        .map(|line| format!("{line}{line_end}").into_bytes());
    let mut got = output.split_inclusive(|&byte| byte == b'\n').map(trim);
    let mut lines_before = 0;
    loop {
        match (expected.next(), got.next()) {
            (None, None) => return None,
            (Some(expected), Some(got)) if expected == got => {}
            (Some(expected), Some(got))
                if exactness == Exactness::Values && is_same_height(&expected, got) => {}
            (expected, got) => {
                return Some(Difference {
                    lines_before,
                    expected,
                    got,
                });
            }
        }
        lines_before += 1;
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
        let expected: Vec<String> = expected.iter().map(|&line| line.into()).collect();
        first_difference(&expected, output.as_bytes(), exactness).map(|found| found.lines_before)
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
