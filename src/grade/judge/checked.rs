//! Pairs each checked file, and stderr, with the reference's.

use super::alignment::Pair;
use super::compare::Comparison;
use super::difference::Difference;
use super::fault::Fault;
use crate::grade::dialogue::Dialogue;
use crate::grade::reading::is_text;
use crate::grade::run::observed::Run;

/// What is compared besides stdout.
#[derive(Clone, PartialEq)]
pub enum Output {
    File(String),
    Stderr,
}

pub enum Checked<'a> {
    /// Two texts, which are left to a comparer.
    Texts {
        output: Output,
        expected: &'a [u8],
        got: &'a [u8],
    },
    /// A fault however texts are compared.
    Wrong(Box<Fault>),
}

impl Checked<'_> {
    fn wrong(fault: Fault) -> Self {
        Self::Wrong(Box::new(fault))
    }
}

impl Output {
    pub fn name(&self) -> &str {
        match self {
            Self::File(name) => name,
            Self::Stderr => "stderr",
        }
    }
}

/// Goes through the outputs, which are in the order of the dialogue's files and the run's.
pub fn pairs<'a>(outputs: Vec<Output>, expected: &'a Dialogue, run: &'a Run) -> Vec<Checked<'a>> {
    let mut all = Vec::new();
    for (index, output) in outputs.into_iter().enumerate() {
        let name = output.name().to_owned();
        match (&expected.files[index], &run.files[index]) {
            (None, None) => {}
            (Some(_), None) => all.push(Checked::wrong(Fault::MissingFile(name))),
            (None, Some(_)) => all.push(Checked::wrong(Fault::UnwantedFile(name))),
            (Some(expected), Some(got)) if is_text(expected) => {
                all.push(Checked::Texts {
                    output,
                    expected,
                    got,
                });
            }
            (Some(expected), Some(got)) => {
                if let Some(mut mismatch) = binary_difference(expected, got) {
                    mismatch.file = Some(name);
                    all.push(Checked::wrong(Fault::InFile(mismatch)));
                }
            }
        }
    }
    all
}

/// The first lines that differ, in two files that are not text.
fn binary_difference(expected: &[u8], got: &[u8]) -> Option<Difference> {
    let lines = Comparison::BYTES.first_unequal_lines(expected, got)?;
    let dialogue = Dialogue {
        output: expected.to_vec(),
        ..Dialogue::default()
    };
    Some(Difference::new(&Pair::of_lines(lines), &dialogue, got))
}
