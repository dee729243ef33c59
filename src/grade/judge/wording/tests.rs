use proptest::prelude::*;

use crate::grade::dialogue::Dialogue;
use crate::grade::judge::compare::Comparison;
use crate::grade::judge::fault::Fault;
use crate::grade::judge::{Judge, Rules};
use crate::grade::run::ending::Ending;
use crate::grade::run::observed::Run;

const DIALOGUE: &str = "Anna jalat (1-9).\nPituus on 162.56 cm.\nPelaaja McKay sai 37 pistetta.\nHaluatko jatkaa (1 = kylla)?\nGood!\n";

fn dialogue(output: &str) -> Dialogue {
    Dialogue {
        input: "McKay\n5\nn\n".into(),
        output: output.into(),
        ..Dialogue::default()
    }
}

/// The first expected line that is not said, and what stands in its place.
fn mismatch(expected: &str, got: impl AsRef<[u8]>) -> Option<[String; 2]> {
    let run = Run::new(
        Ending::Exited(Default::default()),
        got.as_ref().to_vec(),
        None,
    );
    let dialogue = dialogue(expected);
    let judge = Judge::new(&dialogue, Comparison::TEXT, Rules::Handout);
    let Fault::Run(run) = judge.text(&run).fault? else {
        unreachable!();
    };
    let mismatch = run.mismatch.unwrap();
    let texts = [&mismatch.expected, &mismatch.got];
    Some(texts.map(|text| String::from_utf8_lossy(text).trim().to_owned()))
}

fn is_forgiven(from: &str, to: &str) -> bool {
    assert!(DIALOGUE.contains(from), "{from}");
    mismatch(DIALOGUE, DIALOGUE.replace(from, to)).is_none()
}

#[test]
fn wording_is_forgiven() {
    for (from, to) in [
        ("Anna jalat", "ANNA  Jalat:"),
        ("(1-9).\n", "[1 - 9] "),
        ("(1-9)", "(1–9)"),
        ("\n", "\r\n\n"),
        ("\n", ""),
        (" ", ""),
        (
            "Haluatko jatkaa (1 = kylla)",
            "Häluätko jätka\u{308}ä (1 = kyllä)",
        ),
        ("Pituus", "Pitus"),
        ("pistetta.", "pistettaaa."),
        ("Haluatko jatkaa", "Halutako jatka"),
        ("162.56", "162.56000000000003"),
        ("37", "37.0"),
        ("McKay", "'McKay'"),
        ("Good!", "-----\nGod"),
    ] {
        assert!(is_forgiven(from, to), "{to}");
    }
    assert_eq!(
        mismatch("valilla paattyy", b"v\xE4lill\xE4 p\xE4\xE4ttyy"),
        None
    );
}

#[test]
fn numbers_names_and_messages_are_not() {
    let numbers = [
        "162.57",
        "-162.56",
        "−162.56",
        "16256",
        "162,56",
        "162 56",
        "162.5",
        "162.56 1",
        "",
    ];
    let names = [
        "Mckay",
        "McKa",
        "McKayy",
        "aMcKay",
        "Mc Kay",
        "McKay\n",
        "McKay McKay",
        "",
    ];
    let messages = [
        "",
        "Poor!\n",
        "Good!\nGood!\n",
        "ok\nGood!\n",
        "Good!\na\n",
        "NoneGood!\n",
    ];
    for (from, others) in [
        ("162.56", &numbers[..]),
        ("McKay", &names),
        ("Good!\n", &messages),
    ] {
        for to in others {
            assert!(!is_forgiven(from, to), "{to}");
        }
    }
    assert!(!is_forgiven("Haluatko jatkaa", "Halutko jtka"));
    for (expected, got) in [
        ("Sum: 5", "Sum: .5"),
        ("Sum: 12345678901234567890", "Sum: 12345678901234567891"),
        ("3 < 5", "3 > 5"),
        ("***\n**\n", "***\n*\n"),
        ("Prime: no", "Prime: yes"),
    ] {
        assert!(mismatch(expected, got).is_some(), "{got}");
    }
}

#[test]
fn a_prompt_may_gain_a_line_end_too() {
    assert_eq!(
        mismatch("First: Second? Sum is 5\n", "first:\nsecond\nSum is 5"),
        None
    );
}

#[test]
fn the_mismatch_is_the_line_at_fault() {
    for (got, expected, in_its_place) in [
        (
            "Anna jalat (1-9).Pituus on 1 cm.\n",
            "Pituus on 162.56 cm.",
            "Pituus on 1 cm.",
        ),
        (
            "Anna jalat (1-9) nyt heti.\nPituus on 162.56 cm.",
            "Anna jalat (1-9).",
            "Anna jalat (1-9) nyt heti.",
        ),
        ("ana jalat 1-9\n", "Pituus on 162.56 cm.", ""),
        (&format!("{DIALOGUE}Bye\nBye\n"), "", "Bye"),
    ] {
        assert_eq!(mismatch(DIALOGUE, got).unwrap(), [expected, in_its_place]);
    }
}

fn is_forgiven_in_an_own_exercise(expected: &str, got: &str) -> bool {
    let dialogue = dialogue(expected);
    let judge = Judge::new(&dialogue, Comparison::TEXT, Rules::Own);
    judge.differences(got.as_bytes()).1.is_none()
}

#[test]
fn an_own_exercise_forgives_all_but_letters_and_values() {
    for (expected, got, passes) in [
        ("You can't vote", "you  cant vote!", true),
        ("Hyvä päivä", "hyva pa\u{308}iva", true),
        (
            "Sum is 5",
            "\u{feff}Sum\u{200b} is\u{a0}\x1b[1;32m5\x1b[0m",
            true,
        ),
        ("Name : Sum = 5", "name: sum: 5.0", true),
        ("3 - 2\n-----", "3-2\n---", true),
        ("You can't vote", "You can vote", false),
        ("You can't vote", "You can't vot", false),
        ("The size is 5 MB", "The size is 5 KB", false),
        ("Hello McKay", "Hello mckay", false),
        ("3 - 2", "3 2", false),
        ("3-2", "3/2", false),
        ("a = b", "a != b", false),
        ("a <= b", "a < b", false),
    ] {
        assert_eq!(
            is_forgiven_in_an_own_exercise(expected, got),
            passes,
            "{got}"
        );
    }
}

proptest! {
    #![proptest_config(crate::seeded::cases(2000))]

    #[test]
    fn an_own_exercise_forgives_no_letter_more_or_less(
        (start, letter, end) in ("[A-Za-m ]{0,20}", "[a-m]", "[a-m .:]{0,20}"),
    ) {
        let (shorter, longer) = (format!("{start}{end}"), format!("{start}{letter}{end}"));
        prop_assert!(!is_forgiven_in_an_own_exercise(&shorter, &longer));
        prop_assert!(!is_forgiven_in_an_own_exercise(&longer, &shorter));
    }

    #[test]
    fn any_output_matches_itself_and_not_with_a_number_more(
        expected in "(McKay|abc|n|[a1.:> ä*-]|\n){0,30}",
        other in "(McKay|abc|n|[a1.:> ä*-]|\n){0,30}",
    ) {
        prop_assert_eq!(mismatch(&expected, &expected), None);
        let (longer, unrelated) = (expected.clone() + " 7", other + " 7");
        prop_assert!(mismatch(&expected, longer).is_some() && mismatch(&expected, unrelated).is_some());
    }
}
