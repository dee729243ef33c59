//! Each language for real. These need more than Rust, so they run with `cargo test -- --ignored`.

use predicates::str::contains;

use super::*;

/// An exercise that asks for two numbers, and a class with these files.
fn sums(files: &[(&str, &str)]) -> Desk {
    let desk = Desk::with("sums/a.in", "1\n2\n");
    desk.put("sums/b.in", "30\n4\n");
    let model = "#!/bin/sh\nprintf 'A: '; read a; printf 'B: '; read b; echo $((a + b))\n";
    desk.put_executable("sums/model", model);
    for (name, text) in files {
        desk.put(&format!("class/{name}"), text);
    }
    desk
}

/// The options that give a header and its source, which the model does not use.
const HEADER: &str = "--allow sums/calc.h";
const HELPER: &str = "--allow sums/calc.h --allow sums/calc.c";

fn assert_all_pass(desk: &Desk) {
    for option in ["", "--terminal"] {
        desk.grade(&format!("sums class {option}"), &[]).success();
    }
}

/// The entry's feedback, whose replay command must print this in the student's folder.
fn assert_replays(desk: &Desk, entry: &str, main: &str, printed: &'static str) {
    desk.grade(
        &format!("sums class/{entry} --single --main {main} --out results"),
        &[],
    )
    .code(1);
    let feedback = noted(desk, &format!("results/feedback/{entry}/feedback.txt")).join("\n");
    desk.replay(&feedback, &format!("class/{entry}"))
        .stdout(printed);
}

const C_MAIN: &str = r#"#include <stdio.h>
#include "calc.h"
int main(void) {
    int a, b;
    printf("A: "); if (scanf("%d", &a) != 1) return 1;
    printf("B: "); if (scanf("%d", &b) != 1) return 1;
    printf("%d\n", add(a, b));
    return 0;
}
"#;
const C_HEADER: &str = "int add(int a, int b);\n";
const C_ADD: &str = "#include \"calc.h\"\nint add(int a, int b) { return a + b; }\n";

#[test]
#[ignore = "needs python3"]
fn python_imports_the_exercises_helper_and_prints_a_set_alike() {
    assert_all_pass(&sums(&[(
        "p.py",
        "a = int(input('A: '))\nprint(a + int(input('B: ')))\n",
    )]));

    let program = "import os, words\nos.system('clear')\nprint(set(words.load()))\n";
    let desk = Desk::with("sets/a.in", "");
    desk.put("sets/words.txt", "a b c d e f g h i j k");
    desk.put(
        "sets/words.py",
        "def load():\n    return open('words.txt').read().split()\n",
    );
    desk.put("sets/solution.py", program);
    desk.put("class/aino.py", program);
    desk.grade("sets class", &[]).success();
}

#[test]
#[ignore = "needs cc"]
fn c_builds_in_old_dialects_and_from_several_files() {
    let old = r#"main() { int a, b, restrict = 0; printf("A: "); scanf("%d", &a); printf("B: ");
        scanf("%d", &b); printf("%d\n", add(a, b) + restrict); return 0; } add(a, b) { return a + b; }"#;
    let desk = sums(&[
        ("old.c", old),
        ("spread/main.c", C_MAIN),
        ("spread/include/calc.h", C_HEADER),
        ("spread/functions.c", C_ADD),
    ]);
    assert_all_pass(&desk);
    desk.grade("sums class/spread/main.c", &[]).success();
    desk.put("class/spread/functions.c", C_ADD.replace('+', "-"));
    assert_replays(&desk, "spread", "main.c", "A: B: -1\n");
}

#[test]
#[ignore = "needs cc"]
fn c_is_built_with_the_exercises_helper_and_the_courses_flags() {
    let unused = C_MAIN.replace("int a, b;", "int a, b, unused;");
    let desk = sums(&[("clean.c", C_MAIN), ("unused.c", &unused)]);
    desk.put("sums/calc.h", C_HEADER);
    desk.put("sums/calc.c", C_ADD);
    desk.put("own-add.c", format!("{C_MAIN}{C_ADD}"));
    desk.grade(&format!("sums class own-add.c {HELPER}"), &[])
        .success();
    let strict = desk.grade(
        &format!("sums class --format csv {HELPER}"),
        &["--build-flags", "-Wall -Werror -ansi"],
    );
    assert_eq!(
        rows(&strict),
        ["clean.c,2,2,pass,", "unused.c,0,2,build-failed,"]
    );
    let mistyped = desk.grade(
        "sums class --format csv",
        &["--build-flags", "--no-such-flag"],
    );
    assert_eq!(rows(&mistyped)[0], "clean.c,,2,not-graded,");
}

#[test]
#[ignore = "needs cc"]
fn a_linkers_error_reads_the_same_every_time() {
    let desk = sums(&[("p/main.c", C_MAIN), ("p/calc.h", C_HEADER)]);
    let first = stdout(
        &desk
            .grade("sums class/p --single", &[])
            .stdout(contains("add")),
    );
    desk.grade("sums class/p --single", &[]).stdout(first);
}

#[test]
#[ignore = "needs cc"]
fn a_model_that_answers_each_key_at_once_is_recorded_in_order() {
    let model = r#"#include <stdio.h>
        int main(void) { int c; printf("Text: "); while ((c = getchar()) != '\n') putchar(c - 32); puts("!"); }"#;
    let desk = Desk::with("loud/model.c", model);
    desk.put("loud/a.in", "abc\n");
    desk.grade("loud --transcript", &[])
        .stdout("--- a.in\nText: abc\nABC!\n");
}

#[test]
#[ignore = "needs c++"]
fn cpp_builds_as_cpp20() {
    let program = r#"#include <concepts>
        #include <iostream>
        auto add(std::integral auto a, std::integral auto b) { return a + b; }
        int main() { int a, b; std::cout << "A: "; std::cin >> a; std::cout << "B: "; std::cin >> b;
            std::cout << add(a, b) << "\n"; }"#;
    assert_all_pass(&sums(&[("p.cpp", program)]));
}

#[test]
#[ignore = "needs javac and java"]
fn java_builds_under_any_name_and_may_make_a_scanner_for_each_question() {
    let program = r#"package fi.aalto;
        public class Sums { public static void main(String[] words) {
            System.out.println(Ask.number("A: ") + Ask.number("B: ")); } }"#;
    let ask = r#"package fi.aalto;
        class Ask { static java.util.Scanner in = new java.util.Scanner(System.in);
            static int number(String prompt) { System.out.print(prompt); return in.nextInt(); } }"#;
    let desk = sums(&[("p/upload.java", program), ("p/Ask.java", ask)]);
    assert_all_pass(&desk);

    desk.put(
        "class/p/Ask.java",
        ask.replace("in.nextInt", "new java.util.Scanner(System.in).nextInt"),
    );
    desk.grade("sums class --terminal", &[]).success();
    desk.grade("sums class/p --single", &[])
        .success()
        .stdout(contains("typed at a terminal"));
    desk.put(
        "class/p/Ask.java",
        ask.replace("in.nextInt()", "-in.nextInt()"),
    );
    assert_replays(&desk, "p", "upload.java", "A: B: -3\n");
}

#[test]
#[ignore = "needs node"]
fn node_may_ask_with_readline_as_a_student_and_as_the_model() {
    let program = r#"import { createInterface } from "node:readline/promises";
        const lines = createInterface({ input: process.stdin, output: process.stdout });
        const a = Number(await lines.question("A: "));
        console.log(a + Number(await lines.question("B: ")));
        lines.close();"#;
    let pausing = program.replace(
        "console.log",
        "await new Promise((go) => setTimeout(go, 200)); console.log",
    );
    let desk = sums(&[("p.mjs", program), ("pausing.mjs", &pausing)]);
    desk.grade("sums class --terminal", &[]).success();
    desk.grade("sums class/p.mjs", &[])
        .success()
        .stdout(contains("typed at a terminal"));

    fs::remove_file(desk.path("sums/model")).unwrap();
    desk.put("sums/model.mjs", program);
    desk.grade("sums --transcript", &[])
        .stdout(contains("--- a.in\nA: 1\nB: 2\n3\n"));
}

#[test]
#[ignore = "needs cc"]
fn c_may_define_gnu_names_and_have_old_habits() {
    let own_names =
        "#include <string.h>\nint index; int getline(char s[], int limit) { return 0; }\n";
    let habits = "#include <stdio.h>\nint clear(char *s) { s[0] = NULL; return; }\n";
    let desk = sums(&[
        ("names.c", &format!("{C_MAIN}{own_names}")),
        ("habits.c", &format!("{habits}{C_MAIN}")),
        ("both.c", &format!("{habits}{own_names}{C_MAIN}")),
    ]);
    desk.put("sums/calc.h", C_HEADER);
    desk.put("sums/calc.c", C_ADD);
    desk.grade(&format!("sums class {HELPER}"), &[]).success();
}

#[test]
#[ignore = "needs cc"]
fn a_library_in_the_courses_flags_is_linked() {
    let desk = sums(&[("p.c", C_MAIN)]);
    desk.put("sums/calc.h", C_HEADER);
    desk.put("calc.c", C_ADD);
    let mut build =
        shell("cc -Isums -c calc.c && ar rc libcalc.a calc.o && cp libcalc.a sums/given.a");
    assert!(build.current_dir(&desk.0).status().unwrap().success());
    for library in [
        "libcalc.a",
        "given.a",
        desk.path("calc.o").to_str().unwrap(),
    ] {
        desk.grade(&format!("sums class {HEADER}"), &["--build-flags", library])
            .success();
    }
}

#[test]
#[ignore = "needs javac and java"]
fn none_of_a_java_models_classes_is_given() {
    let desk = Desk::with("own/a.in", "");
    let program = "class Part {} public class Model { public static void main(String[] words) { System.out.println(7); } }";
    for (name, text) in [
        ("own/Model.java", program),
        ("own/Model.class", ""),
        ("own/Part.class", ""),
        ("p.java", program),
    ] {
        desk.put(name, text);
    }
    desk.grade("own p.java", &[])
        .success()
        .stderr(contains("Given to every program: no files"));
}

#[test]
#[ignore = "needs cc"]
fn a_c_helper_may_hold_a_main_for_its_own_tests() {
    let guarded = format!("{C_ADD}#ifdef UNIT_TEST\nint main(void) {{ return 1; }}\n#endif\n");
    let desk = sums(&[
        ("named/sums.c", C_MAIN),
        ("named/calc.c", &guarded),
        (
            "named/hello.c",
            "#ifdef _WIN32\n#endif\nint main(void) { return 0; }",
        ),
        ("unnamed/sums.c", C_MAIN),
        ("unnamed/functions.c", &guarded),
        ("unnamed/hello.c", "int main(void) { return 0; }"),
    ]);
    desk.put("sums/calc.h", C_HEADER);
    desk.grade(&format!("sums class class/unnamed/sums.c {HEADER}"), &[])
        .success();
}

#[test]
#[ignore = "needs javac and java"]
fn a_java_file_is_renamed_only_if_javac_refuses_its_name() {
    let program = r#"class Card { public enum Suit { HEARTS } }
        public class Main { public static void main(String[] words) {
            java.util.Scanner in = new java.util.Scanner(System.in);
            System.out.println("A: B: " + (in.nextInt() + in.nextInt())); } }"#;
    let desk = sums(&[
        ("Main.java", program),
        ("aino_123_Main-1.java", program),
        ("upload.JAVA", program),
        ("wrong/Main.java", &program.replace("() +", "() -")),
        (
            "two/Main.java",
            &program.replace("class Card", "public class Card"),
        ),
    ]);
    let expected = [
        "Main.java,2,2,pass,",
        "aino_123_Main-1.java,2,2,pass,",
        "two,0,2,build-failed,",
        "upload.JAVA,2,2,pass,",
        "wrong,0,2,wrong-output,a.in",
    ];
    assert_eq!(rows(&desk.grade("sums class --format csv", &[])), expected);
    let feedback = stdout(&desk.grade("sums class/wrong --single", &[]));
    assert!(!feedback.contains(" cp "), "{feedback}");
}

#[test]
#[ignore = "needs javac and java"]
fn java_passes_whatever_the_teachers_locale_and_options() {
    let program = r#"public class Main { public static void main(String[] words) {
        System.out.println(words[0] + " " + new java.util.Scanner(System.in).next()); } }"#;
    let desk = Desk::with("class/aino/Tehtävä 1/src/Main.java", program);
    desk.put("own/a.in", "Päivi\n");
    desk.put("own/a.args", "Äiti");
    desk.put("own/a.out", "Äiti Päivi\n");
    for locale in ["", "xx_XX.UTF-8"] {
        let mut grader = desk.grader("own class --terminal", &[]);
        grader
            .env_remove("LC_ALL")
            .env_remove("LC_CTYPE")
            .env("LANG", locale);
        for name in ["JAVA_TOOL_OPTIONS", "_JAVA_OPTIONS", "JDK_JAVA_OPTIONS"] {
            grader.env(name, "-Xmx99m");
        }
        grader.assert().success();
    }
}

#[test]
#[ignore = "needs javac and java"]
fn java_may_inherit_its_main_and_is_told_if_it_has_none() {
    let base =
        "public class Base { public static void main(String[] words) { System.out.println(7); } }";
    let desk = Desk::with("own/a.in", "");
    desk.put("own/a.out", "7\n");
    desk.put("heir/Base.java", base);
    desk.put("heir/App.java", "public class App extends Base {}");
    desk.grade("own heir --single --main App.java", &[])
        .success();
    desk.put("misspelt/Base.java", base.replace("main", "Main"));
    let told = stdout(&desk.grade("own misspelt --single", &[]).code(1));
    assert!(
        told.contains("Main method not found") && !told.contains("compile"),
        "{told}"
    );
}

#[test]
#[ignore = "needs python3 and cc"]
fn what_works_for_a_person_passes() {
    let rewinds = C_MAIN.replace("printf(\"B: \");", "rewind(stdin); printf(\"B: \");") + C_ADD;
    let hides = "import getpass\na = int(input('A: '))\nprint(a + int(getpass.getpass('B: ')))";
    let desk = sums(&[
        ("rewinds/p.c", &rewinds),
        ("rewinds/calc.h", C_HEADER),
        ("hides.py", hides),
    ]);
    desk.grade("sums class/rewinds --single", &[]).success();
    if SEES_READS {
        desk.grade("sums class/hides.py --lenient", &[]).success();
    }
}

proptest::proptest! {
    #![proptest_config(crate::seeded::cases(3))]

    #[test]
    #[ignore = "needs node and python3"]
    fn a_pause_changes_no_mark_in_a_student_or_in_the_model(milliseconds in 5..200) {
        let node = format!(r#"import {{ createInterface }} from "node:readline/promises";
            const lines = createInterface({{ input: process.stdin, output: process.stdout }});
            const a = Number(await lines.question("A: "));
            await new Promise((go) => setTimeout(go, {milliseconds}));
            console.log(a + Number(await lines.question("B: ")));
            lines.close();"#);
        let python = format!("import time\na = int(input('A: '))\ntime.sleep({milliseconds} / 1000)\nprint(a + int(input('B: ')))");
        let desk = sums(&[("p.mjs", &node), ("p.py", &python)]);
        fs::remove_file(desk.path("sums/model")).unwrap();
        desk.put("sums/a.out", "A: B: 3\n");
        desk.put("sums/b.out", "A: B: 34\n");
        desk.grade("sums class --terminal", &[]).success();
        desk.put("sums/model.mjs", &node);
        desk.grade("sums class --terminal", &[]).success().stderr(contains("The order is not checked"));
    }
}
