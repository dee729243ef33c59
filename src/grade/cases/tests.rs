use std::collections::HashSet;
use std::fs;

use clap::{Args, Command};

use super::Suite;
use super::case::Case;
use crate::grade::options::{self, Options};
use crate::grade::walk::OffLimits;

fn cases(exercise: &str, seed: u64) -> Vec<Case> {
    let words = ["grade", exercise, "--list", "--seed", &seed.to_string()];
    let matches = Options::augment_args(Command::new("grade")).get_matches_from(words);
    let (gradings, job) = options::read(&matches).unwrap();
    let grading = &gradings[0];
    let scripts = super::cases_to_run(grading, job.action, &OffLimits::new([""; 0])).unwrap();
    let cases = Suite::prepare(grading, &job).unwrap().cases;
    for (case, script) in cases.iter().zip(scripts) {
        assert_eq!(
            case.dialogue.input, script.dialogue.input,
            "{} has unused input",
            case.name
        );
    }
    cases
}

fn case(exercise: &str, name: &str) -> Case {
    let cases = cases(exercise, 1);
    cases.into_iter().find(|case| case.name == name).unwrap()
}

fn said(exercise: &str, name: &str) -> Vec<String> {
    let output = String::from_utf8(case(exercise, name).dialogue.output).unwrap();
    output.lines().map(String::from).collect()
}

#[test]
fn every_seed_gives_the_same_few_names_with_short_cases_first() {
    for exercise in ["dice", "height"] {
        let names = |cases: Vec<Case>| cases.into_iter().map(|case| case.name).collect::<Vec<_>>();
        let first = names(cases(exercise, 0));
        assert!(first.len() <= 30);
        assert_eq!(first.iter().collect::<HashSet<_>>().len(), first.len());
        for seed in 1..100 {
            let cases = cases(exercise, seed);
            assert!(cases.is_sorted_by_key(|case| case.dialogue.answers().count()));
            assert_eq!(names(cases), first);
        }
    }
}

#[test]
fn every_answer_but_a_name_is_made_of_plain_numbers() {
    for (exercise, names) in [("dice", 2), ("height", 0)] {
        for case in (0..20).flat_map(|seed| cases(exercise, seed)) {
            for number in case
                .dialogue
                .answers()
                .skip(names)
                .flat_map(|answer| answer.split(','))
            {
                assert_eq!(number.parse::<i32>().unwrap().to_string(), number);
            }
        }
    }
}

#[test]
fn the_handout_runs_are_the_documented_ones() {
    for (exercise, runs) in [("dice", 3), ("height", 1)] {
        for number in 1..=runs {
            let path = format!(
                "{}/tests/transcripts/{exercise}-{number}",
                env!("CARGO_MANIFEST_DIR")
            );
            let read = |extension| fs::read_to_string(format!("{path}.{extension}")).unwrap();
            let dialogue = case(exercise, &format!("handout-run-{number}")).dialogue;
            assert!(dialogue.answers().eq(read("in").lines()));
            assert_eq!(dialogue.output, read("out").as_bytes());
        }
    }
}

#[test]
fn the_close_games_are_as_close_as_their_names_say() {
    for (name, lead) in [
        ("first-wins-by-one", 1),
        ("second-wins-by-one", -1),
        ("equal-points-tie", 0),
    ] {
        let said = said("dice", name);
        let score = |line: &String| {
            line.strip_prefix("Pelaaja ")?
                .split(' ')
                .nth(2)?
                .parse()
                .ok()
        };
        let scores: Vec<i32> = said.iter().filter_map(score).collect();
        assert_eq!(scores[0] - scores[1], lead, "{name}");
    }
}

#[test]
fn the_fixed_cases_play_all_36_rolls_and_all_108_heights() {
    let mut cases = cases("dice", 1);
    cases.retain(|case| !case.name.starts_with("random"));
    let played: HashSet<&str> = cases
        .iter()
        .flat_map(|case| case.dialogue.answers())
        .collect();
    for roll in (1..=6).flat_map(|a| (1..=6).map(move |b| format!("{a},{b}"))) {
        assert!(played.contains(roll.as_str()), "{roll}");
    }
    let said = said("height", "all-108-heights");
    let results: HashSet<_> = said
        .iter()
        .filter(|line| line.starts_with("Pituus on"))
        .collect();
    assert_eq!(results.len(), 108);
}

#[test]
fn a_seed_gives_the_same_cases_in_every_release() {
    let mut rows = String::new();
    for exercise in ["dice", "height"] {
        for seed in [1, u64::MAX] {
            let cases = cases(exercise, seed);
            for case in cases.iter().filter(|case| case.name.starts_with("random")) {
                let answers: Vec<&str> = case.dialogue.answers().collect();
                rows += &format!("{exercise}\t{seed}\t{}\t{}\n", case.name, answers.join(" "));
            }
        }
    }
    assert_eq!(rows, include_str!("../../../tests/programs/seeds.tsv"));
}
