//! Numbers as programs print them.

use bstr::ByteSlice;

use crate::dialogue::lines::decode;

/// What a float's last digits may be off by, as a share of its value.
const FLOAT_NOISE: f64 = 1e-12;

/// The length of the number that starts at this place, if one does. A minus is a sign unless it
/// follows a digit, as in `1-9`, and `.5` is a number only after a space.
pub fn length_without_exponent(text: &[u8], at: usize) -> Option<usize> {
    let previous = text[..at].last();
    let rest = &text[at..];
    let mut length = 0;
    if !previous.is_some_and(u8::is_ascii_digit) {
        let minus = ["-", "−"]
            .into_iter()
            .find(|minus| rest.starts_with(minus.as_bytes()));
        length = minus.map_or(0, str::len);
    }
    let whole_digits = digit_count(&rest[length..]);
    length += whole_digits;
    let decimals = rest[length..].strip_prefix(b".").map_or(0, digit_count);
    if whole_digits == 0 && (decimals == 0 || !previous.is_none_or(u8::is_ascii_whitespace)) {
        return None;
    }
    // The parts of a date such as `24.12.2024` are whole numbers.
    let is_in_a_date = matches!(text[..at], [.., b'0'..=b'9', b'.'])
        || matches!(
            rest.get(length + 1 + decimals..),
            Some([b'.', b'0'..=b'9', ..])
        );
    if decimals > 0 && (whole_digits == 0 || !is_in_a_date) {
        length += 1 + decimals;
    }
    Some(length)
}

pub fn length_at(text: &[u8], at: usize) -> Option<usize> {
    let length = length_without_exponent(text, at)?;
    Some(length + exponent_length(&text[at + length..]))
}

/// The length of the exponent that the text starts with, such as the `e-07` of `1e-07`.
fn exponent_length(text: &[u8]) -> usize {
    let digits_start = match text {
        [b'e' | b'E', b'+' | b'-', ..] => 2,
        [b'e' | b'E', ..] => 1,
        _ => return 0,
    };
    match digit_count(&text[digits_start..]) {
        0 => 0,
        digits => digits_start + digits,
    }
}

fn digit_count(text: &[u8]) -> usize {
    text.iter().take_while(|byte| byte.is_ascii_digit()).count()
}

/// Whether the number has decimals, as `0.5` and `1e-07` do.
pub fn has_decimals(number: &[u8]) -> bool {
    number.contains(&b'.') || number[1..].contains(&b'-')
}

pub fn value(number: &[u8]) -> Option<f64> {
    decode(number).replace('−', "-").parse().ok()
}

pub fn is_within(expected: &[u8], got: &[u8], tolerance: f64) -> bool {
    let (Some(expected), Some(got)) = (value(expected), value(got)) else {
        return false;
    };
    // Reading the two numbers rounds them, which must not decide a difference of just the tolerance.
    let rounding = 2.0 * f64::EPSILON * (expected.abs() + tolerance);
    (expected - got).abs() <= tolerance + rounding
}

/// Whether two numbers are equal in value, as `37.0` and `37` are. The tolerance applies where the
/// expected one has decimals.
pub fn has_same_value(expected: &[u8], got: &[u8], tolerance: f64) -> bool {
    if expected == got {
        return true;
    }
    // Floats cannot tell long whole numbers apart.
    if let (Some(expected), Some(got)) = (signed_digits(expected), signed_digits(got)) {
        return expected == got;
    }
    let noise = value(expected).map_or(0.0, |value| value.abs() * FLOAT_NOISE);
    if has_decimals(expected) {
        is_within(expected, got, tolerance + noise)
    } else {
        is_within(expected, got, noise)
    }
}

/// Whether two numbers are equal by an own exercise's rule, where `007` is not 7 but `-0` is 0.
pub fn is_same_with_zeros(expected: &[u8], got: &[u8], tolerance: f64) -> bool {
    let are_zero = value(expected) == Some(0.0) && value(got) == Some(0.0);
    leading_zeros(expected) == leading_zeros(got)
        && (are_zero || has_same_value(expected, got, tolerance))
}

/// Counts the leading zeros, but not that of `0` or of `0.5`.
fn leading_zeros(number: &[u8]) -> usize {
    let digits = number.trim_start_with(|sign| sign == '-' || sign == '−');
    let zeros = digits
        .windows(2)
        .take_while(|pair| pair[0] == b'0' && pair[1].is_ascii_digit());
    zeros.count()
}

/// Whether a whole number is negative, and its digits without leading zeros.
fn signed_digits(number: &[u8]) -> Option<(bool, &str)> {
    let number = str::from_utf8(number).ok()?;
    let digits = number.trim_start_matches(['-', '−']);
    if !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    Some((digits != number, digits.trim_start_matches('0')))
}

/// The text without its digits, which stays the same when a message comes again with other numbers.
pub fn without_digits(text: &[u8]) -> Vec<u8> {
    text.iter()
        .copied()
        .filter(|byte| !byte.is_ascii_digit())
        .collect()
}
