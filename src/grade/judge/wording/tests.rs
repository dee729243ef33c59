use proptest::prelude::*;

use crate::grade::dialogue::Dialogue;
use crate::grade::judge::compare::Comparison;
use crate::grade::judge::fault::Fault;
use crate::grade::judge::vocabulary::Rules;
use crate::grade::judge::{Judge, learn};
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

/// Whether `said` is forgiven in the place of the first message, where two cases print each.
fn passes_for_the_first(messages: [&str; 2], prompt: &str, said: &str) -> bool {
    let output = |name: &str, message: &str| {
        format!(
            "{prompt}{}\nBye {}\n",
            message.replace('@', name),
            name.len()
        )
    };
    let mut dialogues = Vec::new();
    for (index, name) in ["Oy", "Zoz", "Yyyz", "Zyzyz"].into_iter().enumerate() {
        dialogues.push(Dialogue {
            input: format!("{name}\n"),
            output: output(name, messages[index % 2]).into(),
            ..Dialogue::default()
        });
    }
    let cases = dialogues
        .iter()
        .map(|case| (&case.input[..], &case.output[..]));
    let vocabulary = learn(&Vec::from_iter(cases));
    let judge = Judge::new(&dialogues[0], Comparison::TEXT, Rules::Own(&vocabulary));
    judge.differences(output("Oy", said).as_bytes()).1.is_none()
}

#[test]
fn a_typo_is_forgiven_unless_it_is_nearer_to_another_message() {
    let messages = ["You can't vote", "You can vote"];
    for (said, passes) in [
        ("you cant vote!", true),
        ("You can't vot", true),
        ("You can vote", false),
        ("YOU CAN VOTE!", false),
        ("You can vot", false),
        ("Yuo can vote", false),
    ] {
        assert_eq!(
            passes_for_the_first(messages, "Age: ", said),
            passes,
            "{said}"
        );
    }
}

proptest! {
    #![proptest_config(crate::seeded::cases(2000))]

    #[test]
    fn no_slip_turns_one_of_the_exercises_messages_into_another(
        prompt in "(Age: |Age |Age\n)?",
        start in "(@ |You |It is )?(can|we|a|now)",
        (one, other) in ("('t|'re|re|s| |-|n|N|ä|a)?", "('t|'re|re|s| |-|n|N|ä|a)?"),
        end in "(here| vote| go home| 5 times)?",
    ) {
        let [first, second] = [one, other].map(|middle| format!("{start}{middle}{end}"));
        let words = |text: &str| Vec::from_iter(text.split([' ', '-']).filter(|word| !word.is_empty()).map(String::from));
        prop_assert!(passes_for_the_first([&first, &second], &prompt, &first));
        if words(&first) != words(&second) {
            prop_assert!(!passes_for_the_first([&first, &second], &prompt, &second));
        }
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
