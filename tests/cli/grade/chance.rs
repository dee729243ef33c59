//! A random model is refused every time, and a seeded one is not.

use predicates::str::contains;

use super::*;

/// A byte from 0 to 255, as the shell's `$n`.
const DRAW: &str = "n=$(od -An -N1 -tu1 /dev/urandom)";

fn with_model(model: &str) -> Desk {
    let desk = Desk::with("own/a.in", "");
    desk.put_executable("own/model", &format!("#!/bin/sh\n{model}"));
    desk.put("own/notes.md", "");
    desk.put("p", "echo Heads");
    desk
}

fn assert_refused(desk: &Desk) {
    let told = stderr(&desk.grade("own p", &SH).code(2).stdout(""));
    assert!(
        told.contains("random") && told.contains("docs/examples/chance/"),
        "{told}"
    );
    assert!(
        !told.contains("--allow") && !told.contains("--unconfined"),
        "{told}"
    );
}

#[test]
fn a_model_that_tosses_a_coin_or_fails_by_chance_is_refused_with_the_recipe() {
    for outcome in [
        "[ $n -lt 64 ] && echo Tails || echo Heads",
        "echo Heads; [ $n -lt 64 ]",
        "exit 1",
    ] {
        let desk = with_model(&format!("{DRAW}; {outcome}"));
        if outcome == "exit 1" {
            fs::remove_file(desk.path("own/notes.md")).unwrap();
        }
        for _ in 0..5 {
            assert_refused(&desk);
        }
    }
}

#[test]
fn only_a_model_that_names_randomness_is_run_often() {
    let counts = "echo >>\"$DESK/runs\"; echo Heads";
    let runs = |model: &str| {
        let desk = with_model(model);
        desk.grade("own p", &SH).success();
        noted(&desk, "runs").len()
    };
    assert_eq!(runs(counts), 4);
    assert!(runs(&format!("awk 'BEGIN {{ srand(1) }}'; {counts}")) > 20);
}

#[test]
#[ignore = "needs cc"]
fn a_seed_from_the_clock_is_random_although_quick_runs_agree() {
    let desk = Desk::with("own/a.in", "");
    desk.put("p", "echo Heads");
    let model = |seed: &str| {
        format!(
            "#include <stdio.h>\n#include <stdlib.h>\n#include <time.h>\nint main(void) {{ srand({seed}); puts(rand() < 0 ? \"Tails\" : \"Heads\"); }}"
        )
    };
    desk.put("own/model.c", model("(unsigned) time(NULL)"));
    assert_refused(&desk);
    desk.put("own/model.c", model("7"));
    desk.grade("own p", &SH)
        .success()
        .stdout(contains("1 of 1"));
}
