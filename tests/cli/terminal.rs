//! A person at a pseudo-terminal.

use rexpect::session::{PtySession, spawn_command};

use crate::*;

/// Runs a shell command at a terminal that echoes what is typed, as real ones do.
pub fn at_terminal(script: &str) -> PtySession {
    let command = shell(&format!(
        "stty echo; trap : INT; {script}; echo \"status $?\""
    ));
    spawn_command(command, Some(PATIENCE.as_millis() as u64)).unwrap()
}

/// Waits for the prompt, types the answer, and returns what came before the prompt.
pub fn answer(session: &mut PtySession, prompt: &str, line: &str) -> String {
    let before = session.exp_string(prompt).unwrap();
    session.send_line(line).unwrap();
    before
}

pub fn rest(mut session: PtySession) -> String {
    session.exp_eof().unwrap().replace("\r\n", "\n")
}

#[test]
fn the_picker_runs_the_exercise_picked_and_stays_off_stdout() {
    let folder = tempfile::tempdir().unwrap();
    let output = folder.path().join("output");
    for (pick, name) in [
        ("1", "dice-1"),
        ("Height", "height-1"),
        ("3", "sudoku-quit"),
    ] {
        let mut session = at_terminal(&format!("exercises >'{}'", output.display()));
        answer(&mut session, "Type a number or a name:", "9");
        answer(&mut session, "Please type 1, 2 or 3", pick);
        session
            .send_line(transcript(&format!("{name}.in")).trim_end())
            .unwrap();
        assert!(rest(session).ends_with("status 0\n"));
        assert_eq!(
            std::fs::read_to_string(&output).unwrap(),
            transcript(&format!("{name}.out"))
        );
    }
}

#[test]
fn a_typo_gets_a_hint_and_another_try() {
    let mut session = at_terminal("exercises height");
    answer(&mut session, "jalat (1-9).\r\n", "5.5");
    answer(
        &mut session,
        "Please type the feet as a whole number.\r\n",
        "5",
    );
    assert_eq!(
        answer(&mut session, "Anna pituuden tuumat (0-11).", "4"),
        "5\r\n"
    );
    answer(&mut session, "Pituus on 162.56 cm.", "0");
    assert!(rest(session).ends_with("status 0\n"));
}

#[test]
fn the_end_of_input_at_a_terminal_ends_the_program() {
    let mut session = at_terminal("exercises dice");
    session.exp_string("nimi.").unwrap();
    session.send_control('d').unwrap();
    assert!(
        rest(session)
            .ends_with("exercises: the input ended without the name of player 1\nstatus 1\n")
    );

    let mut session = at_terminal("exercises sudoku check");
    session.exp_string("Ctrl-D ends.").unwrap();
    session.send_control('d').unwrap();
    assert!(rest(session).ends_with("exercises: no puzzle was typed\nstatus 1\n"));
}

#[test]
fn the_picker_says_what_it_starts_and_where_the_english_is() {
    let mut session = at_terminal("exercises");
    let menu = answer(&mut session, "Type a number or a name:", "3\n3");
    assert!(
        menu.contains("Play Sudoku37, one 4x4 puzzle") && menu.contains("English by its --help")
    );
    assert!(rest(session).contains("Welcome to Sudoku37"));
}

#[test]
fn the_board_is_drawn_at_a_terminal_unless_refused() {
    for (option, is_drawn) in [("", true), ("--board never", false), ("2>/dev/null", false)] {
        let mut session = at_terminal(&format!("exercises sudoku {option}"));
        answer(&mut session, "Select : ", "1");
        let before = answer(&mut session, "Enter the code", "6\n2\nN");
        assert_eq!(before.contains("| 1 [1]|[2] 3 |"), is_drawn, "{option}");
        assert!(rest(session).ends_with("status 0\n"));
    }
}

#[test]
fn a_typed_transcript_has_the_handouts_colours_and_each_answer_once() {
    let mut session = at_terminal("exercises sudoku --transcript");
    let before = answer(&mut session, "\x1b[32mSelect : \x1b[0m\r\n\x1b[34m", "3");
    assert!(before.starts_with("\x1b[31m[ohjelman suoritus alkaa]\x1b[0m"));
    let after = rest(session);
    assert!(
        after.starts_with("3\n\x1b[32mThanks for playing!:)\x1b[0m\n\x1b[31m[ohjelman"),
        "{after:?}"
    );
}

#[test]
fn a_piped_transcript_is_coloured_unless_no_color_is_set() {
    let coloured = rest(at_terminal("echo 3 | exercises sudoku --transcript"));
    assert!(coloured.contains("\n\x1b[34m3\x1b[0m\n"));
    let plain = rest(at_terminal(
        "echo 3 | NO_COLOR=1 exercises sudoku --transcript",
    ));
    assert!(plain.contains("Select : \n3\n") && !plain.contains('\x1b'));
}

#[test]
fn ctrl_c_in_a_transcript_restores_the_colour() {
    let mut session = at_terminal("exercises dice --transcript");
    session.exp_string("\x1b[34m").unwrap();
    session.send_control('c').unwrap();
    assert!(rest(session).ends_with("\x1b[0m\nstatus 130\n"));
}

#[test]
fn an_arrow_key_gets_a_hint_at_every_prompt_and_stays_off_stdout() {
    let output = tempfile::NamedTempFile::new().unwrap();
    for (exercise, name) in [
        ("dice", "dice-2"),
        ("height", "height-1"),
        ("sudoku", "sudoku-perfect"),
    ] {
        let mut session = at_terminal(&format!(
            "exercises {exercise} >'{}'",
            output.path().display()
        ));
        for line in transcript(&format!("{name}.in")).lines() {
            session.send_line(&format!("\x1b[A{line}")).unwrap();
            answer(&mut session, "Arrow keys", line);
        }
        assert!(rest(session).ends_with("status 0\n"));
        let printed = std::fs::read_to_string(&output).unwrap();
        assert_eq!(printed, transcript(&format!("{name}.out")));
    }
}

#[test]
fn a_refused_roll_shows_its_form_in_english() {
    let mut session = at_terminal("exercises dice");
    answer(&mut session, "nimi.", "Aino\nEero\n3 5");
    session.exp_string("Virhe silmaluvuissa").unwrap();
    assert!(
        session
            .exp_string("Anna heiton 1")
            .unwrap()
            .contains("such as 3,5")
    );
}

#[test]
fn the_picker_is_left_quietly() {
    for keys in ["q\n", "Quit\n", "\x04"] {
        let mut session = at_terminal("exercises");
        session.exp_string("Type a number or a name:").unwrap();
        session.send(keys).unwrap();
        session.flush().unwrap();
        let shown = rest(session);
        assert!(
            shown.ends_with("status 0\n")
                && !shown.contains("exercises:")
                && !shown.contains("Please"),
            "{shown}"
        );
    }
}
