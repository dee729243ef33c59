//! Tells from a program's words that its confinement refused it something.

use bstr::ByteSlice;

/// How the system and the languages' libraries word a refusal.
const REFUSALS: [&str; 6] = [
    "Permission denied",
    "Operation not permitted",
    "failure in name resolution",
    "AccessDeniedException",
    "UnknownHostException",
    "EACCES",
];

pub fn shows_a_refusal(text: &[u8]) -> bool {
    REFUSALS.iter().any(|words| text.contains_str(words))
}
