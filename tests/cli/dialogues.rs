//! The rules that the documented runs do not reach.

use predicates::prelude::*;
use predicates::str::{contains, ends_with};

use crate::*;

#[test]
fn a_blank_or_lettered_roll_is_asked_again() {
    let script = transcript("dice-2.in").replace("1,2,3\n0,6\n", "\nkaksi,kolme\n");
    run("dice", script)
        .success()
        .stdout(transcript("dice-2.out"));
}

#[test]
fn players_with_one_name_keep_their_own_scores() {
    let script = transcript("dice-1.in").replace("Pekka", "Ville");
    run("dice", script)
        .success()
        .stdout(transcript("dice-1.out").replace("Pekka", "Ville"));
}

#[test]
fn any_whole_number_but_zero_goes_on() {
    let nines = "9".repeat(30);
    let script = answers(&format!("+05 06 2  4 2 -1  {nines} 0 {nines}  1 -0 -0"));
    let output = stdout(&run("height", script).success());
    let results: Vec<_> = output.lines().skip(3).step_by(4).collect();
    let refused = "Antamasi luvut eivat ole sallitulla valilla!";
    assert_eq!(
        results,
        [
            "Pituus on 167.64 cm.",
            "Pituus on 127.0 cm.",
            refused,
            "Pituus on 30.48 cm."
        ]
    );
}

#[test]
fn box_six_ends_the_game_and_no_ends_the_program() {
    for no in ["N", "n", "no", "No", "NO"] {
        run("sudoku", answers(&format!("1 6 2 {no}"))).success().stdout(ends_with(
            "Total Kesalahan Anda : 0\nExcellent!\ndo you wanna play again?\nthanks for playing!\n",
        ));
    }
    run("sudoku", answers("1 6 2 nope 6 2 N"))
        .success()
        .stdout(contains("congratulatios").count(2));
}

#[test]
fn a_filled_box_takes_its_number_again_and_no_other() {
    run("sudoku", answers("1  1 2  1 4 258 2  6 2 N"))
        .success()
        .stdout(contains("Total Kesalahan Anda : 2\nGood!\n"));
}

#[test]
fn the_board_goes_to_stderr_before_each_box_prompt() {
    let first = "\
+------+------+
| 1 [1]|[2] 3 |
|[3] 4 | 1  2 |
+------+------+
|[4] 1 | 3 [5]|
| 4  3 |[6] 1 |
+------+------+
";
    run("sudoku --board always", transcript("sudoku-perfect.in"))
        .stdout(transcript("sudoku-perfect.out"))
        .stderr(predicate::str::starts_with(first))
        .stderr(contains("| 1  2 |[2] 3 |").count(1))
        .stderr(contains("Box 6 ends the game").count(6));
}
