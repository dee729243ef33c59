//! `--main`, which names the file that starts.

use predicates::str::contains;

use super::*;

/// These are shell scripts, which the stand-in for Python runs.
const MAIN: &str = ": import account\n. \"${0%/*}/account.py\"; read amount; deposit $amount";
const ACCOUNT: &str = "deposit() { echo Balance: $1; }";
const CHEAT: &str = "echo Balance: 5";

fn bank(exercise: &[(&str, &str)], class: &[(&str, &str)]) -> Desk {
    let desk = Desk::with("bank/a.in", "5\n");
    for (name, text) in exercise {
        desk.put(&format!("bank/{name}"), text);
    }
    for (name, text) in class {
        desk.put(&format!("class/{name}"), text);
    }
    desk
}

fn grade(desk: &Desk, options: &str) -> Assert {
    grade_with_python(desk, &format!("bank class --format csv {options}"), &[])
}

#[test]
fn a_given_main_program_starts_with_each_students_sources() {
    let wrong = ACCOUNT.replace("$1", "0");
    let class = [
        ("cheat/main.py", CHEAT),
        ("cheat/account.py", &wrong),
        ("copy/account.py", &wrong),
        ("copy/old/account.py", ACCOUNT),
        ("deep/lab/src/account.py", ACCOUNT),
        ("deep/mine.py", CHEAT),
        ("deep/test_account.py", "exit 1"),
        ("nothing/Main.py", CHEAT),
        ("other/mine.py", CHEAT),
    ];
    let expected = [
        "cheat,0,1,wrong-output,a.in",
        "copy,,1,not-graded,",
        "deep,1,1,pass,",
        "nothing,,1,not-graded,",
    ];
    // Only a model tells under which name `mine.py` can be tried.
    for (model, other) in [
        (("model/account.py", ACCOUNT), "other,0,1,crash,a.in"),
        (("model/src/account.py", ACCOUNT), "other,0,1,crash,a.in"),
        (("a.out", "Balance: 5\n"), "other,,1,not-graded,"),
    ] {
        let result = grade(&bank(&[("main.py", MAIN), model], &class), "--main main.py").code(2);
        assert_eq!(rows(&result), [&expected[..], &[other]].concat());
        assert!(!stderr(&result).contains("warning"));
        result
            .stderr(contains(
                "Given to every program: main.py\nStarted for everyone: bank/main.py\n",
            ))
            .stderr(contains(
                "File: account.py. main.py was replaced by the exercise's own file.",
            ))
            .stderr(contains("may have meant old/account.py."))
            .stderr(contains(
                "It holds no source of its own for the exercise's main.py",
            ));
    }
}

#[test]
fn otherwise_it_is_the_submissions_nearest_file_of_that_name_and_no_other() {
    let class = [
        ("broken/main.py", "exit 1"),
        ("broken/bank.py", CHEAT),
        ("broken/old/main.py", CHEAT),
        ("cased/bank.py", "exit 1"),
        ("cased/src/MAIN.PY", CHEAT),
        ("without/bank.py", CHEAT),
    ];
    for model in [
        ("main.py", CHEAT),
        ("model/src/main.py", CHEAT),
        ("a.out", "Balance: 5\n"),
    ] {
        let result = grade(&bank(&[model], &class), "--main main.py");
        assert_eq!(
            rows(&result),
            [
                "broken,,1,not-graded,",
                "cased,1,1,pass,",
                "without,,1,not-graded,"
            ]
        );
        result
            .stderr(contains(" Also there: bank.py, old/main.py.\n"))
            .stderr(contains("It holds no main.py.\n"));
    }
}

#[test]
fn a_whole_program_beside_out_files_is_the_model_and_starts_for_nobody() {
    let exercise = [("main.py", CHEAT), ("a.out", "Balance: 5\n")];
    let desk = bank(
        &exercise,
        &[("aino/main.py", "echo 0"), ("aino/account.py", "")],
    );
    assert_eq!(
        rows(&grade(&desk, "--main main.py")),
        ["aino,0,1,wrong-output,a.in"]
    );
}

#[test]
fn it_names_the_file_of_a_handout_too() {
    let desk = Desk::with("class/aino/pituusmuunnos.py", "exit 1");
    desk.put("class/aino/oma.py", script("right"));
    grade_with_python(&desk, "height class --main oma.py", &[]).success();
}

#[test]
fn a_model_of_several_files_without_that_one_is_an_error_before_grading() {
    for model in ["model/solution.py", "model/src/bank.py"] {
        grade(
            &bank(
                &[(model, CHEAT), ("model/account.py", ACCOUNT)],
                &[("aino/main.py", CHEAT)],
            ),
            "--main main.py",
        )
        .code(2)
        .stdout("")
        .stderr(contains("--main main.py: the model has no such file"));
    }
}

#[test]
fn without_the_option_the_teacher_is_told_what_happens() {
    let class = [("aino/main.py", CHEAT)];
    let in_a_package = MAIN.replace("/account", "/model/account");
    for (exercise, status, told) in [
        (
            [("main.py", &*in_a_package), ("model/account.py", ACCOUNT)],
            0,
            "model/account.py is given to every student",
        ),
        (
            [("main.py", MAIN), ("model/account.py", ACCOUNT)],
            2,
            "model/account.py is given to every student",
        ),
        (
            [("main.py", MAIN), ("model/main.py", CHEAT)],
            0,
            "main.py is not started, since each student's own",
        ),
    ] {
        let said = stderr(&grade(&bank(&exercise, &class), "").code(status)).replace('\n', " ");
        assert!(
            said.contains(told) && said.contains("add --main main.py"),
            "{said}"
        );
    }
}

/// Grades a right student, a wrong one and one who misspelt `twice`, each in an IDE's folders.
fn assert_marks(main: (&str, &str), own: (&str, &str), more: &[(&str, &str)], misspelt: &str) {
    let desk = bank(&[main, (&format!("model/{}", own.0), own.1)], &[]);
    for (student, text) in [
        ("misspelt", own.1.replace("twice", "twise")),
        ("right", own.1.to_owned()),
        ("wrong", own.1.replace("2 *", "3 *")),
    ] {
        desk.put(&format!("class/{student}/lab/src/{}", own.0), text);
        for (name, text) in more {
            desk.put(&format!("class/{student}/lab/{name}"), text);
        }
    }
    let result = desk.grade(
        &format!("bank class --format csv --out results --main {}", main.0),
        &[],
    );
    let misspelt = format!("misspelt,0,1,{misspelt}");
    assert_eq!(
        rows(&result),
        [&misspelt, "right,1,1,pass,", "wrong,0,1,wrong-output,a.in"]
    );
    let feedback = noted(&desk, "results/feedback/misspelt/feedback.txt").join("\n");
    assert!(feedback.contains("twice"), "{feedback}");
}

#[test]
fn rust_finds_the_students_module() {
    let main = (
        "main.rs",
        "mod account; fn main() { println!(\"{}\", account::twice(5)); }",
    );
    for name in ["account.rs", "account/mod.rs"] {
        let own = (name, "pub fn twice(n: i32) -> i32 { 2 * n }");
        assert_marks(
            main,
            own,
            &[("src/main.rs", "fn main() {}")],
            "build-failed,",
        );
    }
}

#[test]
#[ignore = "needs python3, node, cc, javac and java"]
fn the_other_languages_find_the_students_sources() {
    let java = "public class Main { public static void main(String[] words) { System.out.println(Account.twice(5)); } }";
    assert_marks(
        ("Main.java", java),
        (
            "Account.java",
            "public class Account { static int twice(int n) { return 2 * n; } }",
        ),
        &[
            ("src/Main.java", "broken"),
            (
                "test/AccountTest.java",
                "import org.junit.Test; class AccountTest {}",
            ),
        ],
        "build-failed,",
    );
    assert_marks(
        (
            "main.c",
            "#include <stdio.h>\nint twice(int); int main(void) { printf(\"%d\\n\", twice(5)); }",
        ),
        ("stack.c", "int twice(int n) { return 2 * n; }"),
        &[("src/try.c", "int main(void) { return 1; }")],
        "build-failed,",
    );
    for (import, name) in [
        ("account", "account.py"),
        ("bank.account", "bank/account.py"),
        ("bank", "bank/__init__.py"),
    ] {
        assert_marks(
            (
                "main.py",
                &format!("from {import} import twice\nprint(twice(5))"),
            ),
            (name, "def twice(n):\n    return 2 * n"),
            &[("demo.py", "print(10)")],
            "crash,a.in",
        );
    }
    assert_marks(
        (
            "main.js",
            "const { twice } = require('./lib/account'); console.log(twice(5));",
        ),
        ("lib/account.js", "exports.twice = (n) => 2 * n;"),
        &[],
        "crash,a.in",
    );
}

#[test]
fn a_whole_model_is_judged_by_the_runs_own_options() {
    let class = [
        ("right/main.py", CHEAT),
        ("wrong/main.py", "echo 0"),
        ("wrong/account.py", ACCOUNT),
    ];
    for (model, option) in [
        ("echo Balance: 5; exit 11", "--any-status"),
        ("test -t 0 || exit 1; echo Balance: 5", "--terminal"),
    ] {
        let desk = bank(&[("main.py", model), ("a.out", "Balance: 5\n")], &class);
        assert_eq!(
            rows(&grade(&desk, &format!("--main main.py {option}"))),
            ["right,1,1,pass,", "wrong,0,1,wrong-output,a.in"]
        );
    }
    let desk = bank(&[("a.out", "Balance: 5\n")], &class);
    desk.put(
        "bank/main.py",
        "[ -f account.py ] || exit 1; . ./account.py; deposit 5",
    );
    grade(&desk, "--main main.py --any-status").stderr(contains("Started for everyone"));
}

#[test]
fn a_module_that_a_platform_renamed_is_imported_by_its_old_name() {
    let wrong = ACCOUNT.replace("$1", "0");
    let class = [
        ("aino_123_1_account.py", ACCOUNT),
        ("eero_45_2_account-1.py", &wrong),
        ("helmi/helmi_6_3_a_draft.py", CHEAT),
        ("helmi/helmi_6_4_account.py", ACCOUNT),
    ];
    let desk = bank(&[("main.py", MAIN), ("model/account.py", ACCOUNT)], &class);
    assert_eq!(
        rows(&grade(&desk, "--main main.py")),
        [
            "aino_123,1,1,pass,",
            "eero_45,0,1,wrong-output,a.in",
            "helmi,1,1,pass,"
        ]
    );
}

#[test]
fn what_was_compiled_from_the_model_is_not_given() {
    let exercise = [
        ("main.py", MAIN),
        ("model/account.py", ACCOUNT),
        ("model/Cards.java", ""),
        ("model/stack.c", ""),
        ("Card.class", ""),
        ("stack.o", ""),
        ("stack.h", ""),
        ("timer.o", ""),
    ];
    grade(
        &bank(&exercise, &[("account.py", ACCOUNT)]),
        "--main main.py",
    )
    .stderr(contains(
        "Given to every program: main.py\nWithheld, as files that the exercise does not use: stack.h, timer.o\n",
    ));
}

#[test]
#[ignore = "needs javac and java"]
fn a_given_java_program_joins_the_students_package() {
    let main = "public class Main { public static void main(String[] words) { Card card = new Card(); Show.it(card.value()); } }";
    let show = "class Show { static void it(int n) { System.out.println(n); } }";
    let card = "public class Card { int value() { return 7; } }";
    let packaged = format!("// Mine.\npackage games.card;\n{card}");
    let desk = bank(
        &[
            ("Main.java", main),
            ("Show.java", show),
            ("model/Card.java", card),
        ],
        &[
            ("Card.java", &packaged),
            ("nested/src/games/card/Card.java", &packaged),
            ("wrong/Card.java", &packaged.replace('7', "8")),
        ],
    );
    assert_eq!(
        rows(&grade(&desk, "--main Main.java")),
        [
            "Card.java,1,1,pass,",
            "nested,1,1,pass,",
            "wrong,0,1,wrong-output,a.in"
        ]
    );
}
