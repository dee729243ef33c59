//! A class at a glance: its commonest failures, and every slip of wording.

use super::*;

const RIGHT: &str = "read n; echo 'Numbers, separated by spaces:'; echo \"Twice $n is $((2 * n))\"";

fn class() -> Desk {
    let desk = Desk::with("twice/a.in", "1\n");
    desk.put("twice/b.in", "-4\n");
    desk.put_executable("twice/model", &format!("#!/bin/sh\n{RIGHT}"));
    for (name, from, to) in [
        ("aino", "2 * n", "2 * ${n#-}"),
        ("eero", "2 * n", "2 * ${n#-}"),
        ("helmi", "2 * n", "2 * ${n#-}"),
        ("juhani", "2 * n", "n < 0 ? 0 : 2"),
        ("kaisa", "separated by ", "SEPARATED by "),
        ("onni", ", separated", " Separated"),
        ("sanna", "by spaces", "by  spaces"),
        ("tuomas", "", ""),
    ] {
        desk.put(&format!("class/{name}"), RIGHT.replace(from, to));
    }
    desk
}

const LISTS: &str = r#"
Where most students first fail:
4 students: b.in, line 2 of the output
  3 with this, such as aino and eero:
  expected: "Twice -4 is -8"
  got:      "Twice -4 is 8"
                         ^

The slips that --lenient forgives, and how many students make each:
  (spaces and line ends)  1
  , separated -> Separated  1
  separated -> SEPARATED  1
"#;

#[test]
fn the_overview_has_the_command_the_opening_lines_and_the_two_lists() {
    let desk = class();
    let with_out = desk.grade("twice class --lenient --out results", &SH);
    let start = "\
exercises grade twice class --lenient --out results --run 'sh {}'

Model: twice/model
Cases: 2
Given to every program: no files

4 of 8 submissions passed every case, 4 wrong-output.
";
    let overview = fs::read_to_string(desk.path("results/overview.txt")).unwrap();
    assert_eq!(overview, format!("{start}{LISTS}"));
    assert!(!stderr(&with_out).contains("first fail"));

    let without_out = desk.grade("twice class --lenient", &SH);
    assert!(stderr(&without_out).ends_with(LISTS));
    without_out.stdout(stdout(&with_out));
}

#[test]
fn five_failures_are_listed_but_every_slip() {
    let desk = Desk::new();
    let lines: Vec<String> = ('a'..='z')
        .map(|letter| format!("Word{letter}{letter}{letter} here"))
        .collect();
    for case in 0..7 {
        desk.put(&format!("own/{case}.in"), format!("{case}\n"));
        desk.put(
            &format!("own/{case}.out"),
            format!("{}\n{case}\n", lines.join("\n")),
        );
        let slips = lines.join("\n").replace("Word", "word");
        desk.put(
            &format!("class/{case}"),
            format!("read n; echo '{slips}'; [ $n = {case} ] || echo $n"),
        );
    }
    let told = stderr(&desk.grade("own class --lenient", &SH));
    assert_eq!(told.matches("1 student: ").count(), 5, "{told}");
    assert_eq!(told.matches("  7\n").count(), lines.len(), "{told}");
}

#[test]
fn a_students_text_stays_text() {
    let desk = class();
    desk.put("loud/\x1b[2J", r"printf '\033[2J\344\n'");
    desk.put("loud/typo", RIGHT.replace("by spaces", "by\u{2028}spaces"));
    desk.grade("twice loud --out results", &SH).code(1);
    let overview = fs::read_to_string(desk.path("results/overview.txt")).unwrap();
    assert!(
        overview.contains(r"such as \u{1b}[2J") && overview.contains(r#""\u{1b}[2J\xE4""#),
        "{overview}"
    );
    assert!(
        overview.contains(r"-> by\u{2028}space")
            && overview.is_ascii()
            && !overview.contains('\x1b'),
        "{overview}"
    );
}

#[test]
fn the_students_to_check_by_hand_are_listed() {
    let desk = class();
    desk.put("twice/helper.sh", "");
    desk.put("folders/backup/twice.sh", "echo 0");
    desk.put("folders/backup/old/twice.sh", RIGHT);
    desk.put("folders/plain/twice.sh", "echo 0");
    desk.put("folders/replaced/twice.sh", RIGHT);
    desk.put("folders/replaced/helper.sh", "mine");
    let told = stderr(&desk.grade("twice folders", &SH));
    let listed = "
Check these by hand:
  backup: twice.sh was graded, but the student may have meant old/twice.sh.
exercises: backup: ";
    assert!(told.contains(listed), "{told}");
    assert!(
        told.contains("\n  such as backup and plain:\n") && !told.contains("with this"),
        "{told}"
    );
}

#[test]
fn a_program_that_loses_piped_input_is_graded_at_a_terminal() {
    let desk = Desk::with("sums/long.in", "1\n2\n3\n");
    desk.put("sums/short.in", "2\n2\n");
    desk.put_executable(
        "sums/model",
        "#!/bin/sh\necho A; read a; echo B; read b; echo $((a + b))",
    );
    let greedy = "echo A; a=$(dd bs=99 count=1 2>/dev/null | head -n 1); echo B; read b || exit 1; echo $((a + b))";
    desk.put("class/debugs", format!("echo Debugging >&2; {greedy}"));
    desk.put("class/right", greedy);
    desk.put("class/stderr", format!("{greedy} >&2"));
    desk.put("class/wrong", greedy.replace('+', "*"));
    let result = desk.grade("sums class --format csv", &SH);
    let expected = [
        "debugs,2,2,pass,",
        "right,2,2,pass,",
        "stderr,0,2,crash,long.in",
        "wrong,1,2,wrong-output,long.in",
    ];
    assert_eq!(rows(&result), expected);
    assert_eq!(
        stderr(&result)
            .matches("so its cases were typed at a terminal")
            .count(),
        3
    );
    desk.grade("sums class/right --strict", &SH)
        .code(1)
        .stdout(predicates::str::contains("lost input"));
}

#[test]
fn every_doubtful_mark_is_listed_and_one_reason_takes_one_line() {
    let desk = Desk::with("calc/a.in", "");
    desk.put("calc/a.out", "7\n");
    for (name, text) in [
        ("archive/work.rar", ""),
        ("cargo/Cargo.toml", ""),
        ("cargo/src/main.rs", "fn main() { calc::run() }"),
        ("clear/calc.py", "echo 8"),
        ("stale/main.go", ""),
        ("text/ex.py.txt", "echo 7"),
        ("too/ex.py.txt", ""),
        ("twins/calc.py", "echo 7"),
        ("twins/old/calc.py", "echo 9"),
        ("two/calc.py", "echo 8"),
        ("two/mine.py", "echo 7"),
    ] {
        desk.put(&format!("class/{name}"), text);
    }
    fs::create_dir(desk.path("class/empty")).unwrap();
    desk.put_executable("class/stale/main", "\x7fELF");
    let result = grade_with_python(&desk, "calc class", &[]);
    let listed = "
Check these by hand:
  archive: work.rar is an archive, but no zip: unpack it.
  cargo: The build failed, but Cargo.toml was not used. --build and --run can use it.
  stale: main.go is not in a language that runs by itself: say how to start it with --run, or give it the right extension. main is an executable or compiled, but only source code counts.
  text, too: ex.py.txt is named as text: take .txt off its name.
  twins: calc.py was graded, but the student may have meant old/calc.py.
exercises: archive: work.rar is an archive, but no zip: unpack it.
";
    result.code(2).stderr(predicates::str::contains(listed));
}

#[test]
fn a_copy_of_the_given_main_program_is_no_doubt_but_a_lack_of_sources_is() {
    let desk = Desk::with("calc/a.in", "");
    desk.put("calc/main.py", ". ./seven.py");
    for folder in ["calc/model", "class/aino"] {
        desk.put(&format!("{folder}/seven.py"), "echo 7");
    }
    desk.put("class/aino/main.py", "mine");
    desk.put("class/eero/main.py", "echo 7");
    let told = stderr(&grade_with_python(&desk, "calc class --main main.py", &[]));
    let (_, listed) = told.split_once("Check these by hand:\n").unwrap();
    assert!(
        listed.starts_with("  eero: It holds main.py") && !listed.contains("aino"),
        "{told}"
    );
}
