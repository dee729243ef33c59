use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::both_sides;
use crate::grade::cases::case::Case;
use crate::grade::dialogue::Turns;
use crate::grade::judge::compare::Exactness;
use crate::grade::judge::{Judge, Rules};
use crate::grade::report::screen::lead_up;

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

/// Rows of drawings and of tables.
const ROWS: [&str; 12] = [
    "*\n", "**\n", "***\n", "  *\n", " **\n", "* *\r\n", "/\\\n", "//\n", "|  |\n", "1\n", "1 2\n",
    "1 2 3\n",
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
    let judge = Judge::new(dialogue, cases[0].comparison, Rules::Own);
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
    fn only_what_was_printed_is_quoted_and_at_its_own_line(
        expected in vec(select([&PIECES[..], &ROWS, &ROWS].concat()), 1..8),
        edits in vec((any::<Index>(), 0..=3usize, vec(select([&PIECES[..], &ROWS].concat()), 0..=3)), 1..=3),
        (has_a_model, is_strict) in any::<(bool, bool)>(),
    ) {
        let mut pieces = expected.clone();
        for (place, dropped, added) in edits {
            let start = place.index(pieces.len() + 1);
            pieces.splice(start..pieces.len().min(start + dropped), added);
        }
        let printed = pieces.concat();
        let mut cases = [case(&expected), case(&PIECES)];
        if !has_a_model {
            cases[0].dialogue.turns = None;
        }
        if is_strict {
            cases[0].comparison.exactness = Exactness::Bytes;
        }
        let dialogue = &cases[0].dialogue;
        let judge = Judge::new(dialogue, cases[0].comparison, Rules::Own);
        let (slips, mismatch) = judge.differences(printed.as_bytes());

        for difference in slips.iter().chain(&mismatch) {
            // An answer that is typed before it may end a line too.
            let line_ends = printed[..difference.got_start].matches('\n').count();
            let answers = dialogue.asked_by(difference.start).len();
            prop_assert!((line_ends + 1..=line_ends + answers + 1).contains(&difference.line_number));
            let from_its_line: String = printed.split_inclusive('\n').skip(line_ends).collect();
            let line = from_its_line.lines().next().unwrap_or_default();
            let shown = both_sides(&cases, difference);
            let got = &shown.lines().nth(1).unwrap()[12..];
            if let Some(quoted) = got.strip_prefix('"') {
                let quoted = quoted.strip_suffix('"').unwrap().replace("\\n", "\n").replace("\\r", "\r");
                let place = from_its_line.find(quoted.trim_end_matches("..."));
                prop_assert!(place.is_some_and(|at| at <= line.len() + 1), "{shown}\n{printed:?}");
            } else {
                prop_assert_eq!(difference.got_start, printed.len(), "{}\n{:?}", shown, printed);
            }
        }
        if let Some(mismatch) = &mismatch {
            let mut screen = printed[..mismatch.got_start].to_owned();
            for &at in mismatch.seen.asked_at.iter().rev() {
                screen.insert_str(at, "7\n");
            }
            // A line that holds nothing but an answer is no line of the output.
            let mut marked = printed[..mismatch.got_start].to_owned();
            for &at in mismatch.seen.asked_at.iter().rev() {
                marked.insert_str(at, "@\n");
            }
            let printed_lines = marked.split('\n').filter(|line| *line != "@");
            prop_assert_eq!(printed_lines.count(), mismatch.line_number);
            let text = lead_up(dialogue, &mismatch.seen).join("\n");
            let (_, shown) = text.split_once("up to there").unwrap_or_default();
            let shown = shown.split('\n').skip(1).filter(|line| !line.contains("[after"));
            for (shown, line) in Vec::from_iter(shown).into_iter().rev().zip(screen.lines().rev()) {
                prop_assert!(shown.get(4..).unwrap_or_default().split_whitespace().eq(line.split_whitespace()), "{text}\n{printed:?}");
            }
        }
    }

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
