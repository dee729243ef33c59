use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::both_sides;
use crate::grade::cases::case::Case;
use crate::grade::dialogue::Turns;
use crate::grade::judge::vocabulary::Rules;
use crate::grade::judge::{Judge, learn};

/// Those that end in a space or a full stop are prompts.
const PIECES: [&str; 13] = [
    "amount: ",
    "Amount: Too much\n",
    "Too much",
    "Amount: ",
    "Amount ",
    "More? ",
    "> ",
    "Give a name.\n",
    "Too much\n",
    "Amount: 7\n",
    "Total:\n",
    "-----\n",
    "\n",
];

fn case(pieces: &[&str]) -> Case {
    let (mut case, mut turns) = (Case::default(), Turns::default());
    for piece in pieces {
        case.dialogue.output.extend(piece.as_bytes());
        if piece.ends_with(' ') || piece.ends_with(".\n") {
            case.dialogue.input += "7\n";
            turns.asked_at.push(case.dialogue.output.len());
        }
    }
    case.dialogue.turns = Some(turns);
    case
}

/// The quoted expected and printed text of each difference.
fn quoted_pairs(expected: &[&str], printed: &[&str], has_a_model: bool) -> Vec<(String, String)> {
    let mut cases = [case(expected), case(&PIECES)];
    if !has_a_model {
        cases[0].dialogue.turns = None;
    }
    let dialogue = &cases[0].dialogue;
    let vocabulary = learn(&[(&dialogue.input, &dialogue.output)]);
    let judge = Judge::new(dialogue, cases[0].comparison, Rules::Own(&vocabulary));
    let (slips, mismatch) = judge.differences(printed.concat().as_bytes());
    let mut pairs = Vec::new();
    for difference in slips.iter().chain(&mismatch) {
        let shown = both_sides(&cases, difference);
        let quoted = Vec::from_iter(shown.lines().take(2).map(|line| line[12..].to_owned()));
        pairs.push((quoted[0].clone(), quoted[1].clone()));
    }
    pairs
}

#[test]
fn a_line_too_many_after_an_answer_is_shown() {
    let expected = ["Amount: ", "Amount: ", "Total:\n"];
    let printed = ["Amount: ", "Too much\n", "Amount: ", "Total:\n"];
    let pair = ("\"Amount:\"".to_owned(), "\"Too much\"".to_owned());
    assert_eq!(quoted_pairs(&expected, &printed, true), [pair]);
}

proptest! {
    #![proptest_config(crate::seeded::cases(5000))]

    #[test]
    fn the_two_lines_differ_visibly(
        expected in vec(select(&PIECES[..]), 1..7),
        edits in vec((any::<Index>(), 0..=1usize, vec(select(&PIECES[..]), 0..=1)), 1..=2),
        has_a_model in any::<bool>(),
    ) {
        let mut printed = expected.clone();
        for (place, dropped, added) in edits {
            let start = place.index(printed.len() + 1);
            printed.splice(start..printed.len().min(start + dropped), added);
        }
        for (expected_line, printed_line) in quoted_pairs(&expected, &printed, has_a_model) {
            prop_assert_ne!(expected_line, printed_line, "{:?}", printed);
        }
    }
}
