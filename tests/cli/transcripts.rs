//! The documented runs, byte for byte.

use std::fs;

use predicates::prelude::*;

use crate::*;

/// Each `NAME.in` with the command that replays it: that in `NAME.args`, or NAME up to its first dash.
pub fn runs() -> Vec<(String, String)> {
    let mut runs = Vec::new();
    for entry in fs::read_dir(fixture_path("transcripts")).unwrap() {
        let path = entry.unwrap().path();
        assert!(path.with_extension("in").exists(), "{path:?} has no input");
        if path.extension().is_some_and(|extension| extension == "in") {
            let name = path.file_stem().unwrap().to_str().unwrap().to_owned();
            let exercise = name.split('-').next().unwrap().to_owned();
            let arguments = fs::read_to_string(path.with_extension("args"));
            runs.push((name, arguments.unwrap_or(exercise)));
        }
    }
    assert!(runs.len() >= 8, "transcripts are missing");
    runs
}

#[test]
fn every_pair_replays_byte_for_byte() {
    for (name, arguments) in runs() {
        let path = fixture_path("transcripts").join(&name);
        let read = |extension| fs::read(format!("{}.{extension}", path.display())).unwrap();
        run(&arguments, read("in"))
            .append_context("transcript", name)
            .success()
            .stdout(predicate::eq(read("out")))
            .stderr("");
    }
}

#[test]
fn the_original_names_are_aliases() {
    for (alias, name) in [
        ("noppatulokset", "dice-1"),
        ("pituusmuunnos", "height-1"),
        ("sudoku37", "sudoku-perfect"),
    ] {
        run(alias, transcript(&format!("{name}.in")))
            .success()
            .stdout(transcript(&format!("{name}.out")));
    }
}

#[test]
fn every_transcript_file_equals_the_transcript_view() {
    let mut replayed = 0;
    for (name, arguments) in runs() {
        let path = fixture_path("transcripts").join(format!("{name}.transcript"));
        if path.exists() {
            run(
                &format!("{arguments} --transcript"),
                transcript(&format!("{name}.in")),
            )
            .append_context("transcript", name)
            .success()
            .stdout(predicate::eq(fs::read(path).unwrap()));
            replayed += 1;
        }
    }
    assert!(replayed > 0, "the handout's transcript is missing");
}

#[test]
fn the_transcript_view_leaves_out_spaces_and_empty_lines() {
    let script = transcript("height-1.in").replace('\n', " \r\n\r\n");
    run("height --transcript", script)
        .success()
        .stdout(transcript("height-1.transcript"));
}

#[test]
fn the_transcript_view_shows_refused_rolls_and_menu_choices() {
    run("dice --transcript", transcript("dice-2.in")).stdout(predicate::str::contains(
        "erotettuna.\n1,2,3\nVirhe silmaluvuissa, anna tulos uudelleen.\n",
    ));
    run("sudoku --transcript", "3\n").stdout(predicate::str::ends_with(
        "Select : \n3\nThanks for playing!:)\n[ohjelman suoritus päättyy]\n",
    ));
}

#[test]
fn a_broken_off_transcript_has_no_end_marker() {
    run("height --transcript", "5\n")
        .code(1)
        .stdout(predicate::str::ends_with(
            "5\nAnna pituuden tuumat (0-11).\n",
        ));
}
