//! Drawings, which are results with their spaces, and feedback that quotes only what was printed.

use super::*;

/// Grades a program that prints this after its prompt, where the model prints `expected`. A second
/// case makes that a result. Returns whether it passes under `--lenient`, and the feedback.
fn graded(prompts: [&str; 2], expected: &str, printed: &str) -> (bool, String) {
    let program = |prompt: &str, text: &str| {
        format!(
            "#!/bin/sh\nprintf '{prompt}'; read n; if [ $n = 0 ]; then echo None; else printf %s '{text}'; fi"
        )
    };
    let desk = Desk::with("draw/a.in", "3\n");
    desk.put("draw/b.in", "0\n");
    desk.put_executable("draw/model", &program(prompts[0], expected));
    desk.put("p", program(prompts[1], printed));
    let result = desk.grade("draw p --lenient", &SH);
    (result.get_output().status.success(), stdout(&result))
}

const STAIRS: &str = "*\n**\n***\n";
const PYRAMID: &str = "  *\n ***\n*****\n";

#[test]
fn the_first_row_that_differs_is_shown_whole() {
    for (expected, printed, row, [expected_row, printed_row]) in [
        (STAIRS, "***\n***\n***\n", 1, ["*", "***"]),
        (STAIRS, "***\n**\n*\n", 1, ["*", "***"]),
        (STAIRS, "  *\n **\n***\n", 1, ["*", "  *"]),
        (STAIRS, "*\n\n**\n\n***\n", 2, ["**", "\\n"]),
        ("*\n**\n", " *\n**\n", 1, ["*", " *"]),
        (PYRAMID, "*\n***\n*****\n", 1, ["  *", "*"]),
        ("/\\\n", "//\n", 1, ["/\\", "//"]),
        ("/\\\n\\/\n", "/\\\n//\n", 2, ["\\/", "//"]),
        ("-\n--\nDone\n", "-\n--\n---\nDone\n", 3, ["Done", "---"]),
        ("###\n# #\n###\n", "###\n##\n###\n", 2, ["# #", "##"]),
        ("1\n1 2\n1 2 3\n", "1 1 1\n2 2\n3\n", 1, ["1", "1 1 1"]),
    ] {
        for prompt in ["", "Size: ", "Size\\n"] {
            let (passes, feedback) = graded([prompt; 2], expected, printed);
            let line = row + usize::from(!prompt.is_empty());
            let shown = format!(
                "Line {line} of the output differs:\n  expected: \"{expected_row}\"\n  got:      \"{printed_row}\"\n"
            );
            assert!(!passes && feedback.contains(&shown), "{shown}{feedback}");
            assert!(
                !feedback.contains("wording") && !feedback.contains("Hint"),
                "{feedback}"
            );
        }
    }
}

#[test]
fn a_slip_in_the_prompt_before_a_drawing_is_still_wording() {
    let prompts = ["Size: ", "Size:", "Size:\\n", "size? "];
    for expected in prompts {
        for printed in prompts {
            let (passes, feedback) = graded([expected, printed], PYRAMID, "  * \r\n *** \n*****");
            assert!(passes, "{feedback}");
        }
    }
    assert!(graded(["Size:  ", "size:  "], PYRAMID, PYRAMID).0);
}

#[test]
fn a_lone_rule_is_wording_but_a_banner_is_a_drawing() {
    assert!(graded(["-----\\n> ", "---\\n> "], "\nSum\n", "\nSum\n").0);
    assert!(
        graded(
            ["Sum\\n-----\\nSize: ", "Sum\\n---\\nSize: "],
            STAIRS,
            STAIRS
        )
        .0
    );
    assert!(
        !graded(
            ["=====\\n -- \\nSize: ", "===\\n--\\nSize: "],
            STAIRS,
            STAIRS
        )
        .0
    );
}

#[test]
fn the_dialogue_is_the_students_own() {
    let prompts = ["Tables\\n---\\nSize: ", "\\nTABLES\\n--\\nsize? "];
    let (_, feedback) = graded(prompts, "1 2\n2 4\n", "1  2\n2  5\n");
    let shown = [
        "Line 6 of the output differs:",
        "  expected: \"2 4\"",
        "  got:      \"2  5\"",
        "               ^",
        "The dialogue up to there (> marks typed input):",
        "",
        "    TABLES",
        "    --",
        "  > size? 3",
        "    1  2",
    ];
    let lines = Vec::from_iter(feedback.lines().map(str::trim_end));
    assert!(
        lines.windows(shown.len()).any(|part| part == shown),
        "{feedback}"
    );
}

#[test]
fn joined_lines_in_a_checked_file_are_no_wording() {
    let desk = Desk::with("names/a.in", "Ann\nBob\n");
    desk.put_executable("names/model", "#!/bin/sh\necho Saved; cat >list");
    desk.put("joined", "echo Saved; tr -d '\\n' >list");
    desk.put("unended", "echo Saved; printf 'Ann\\nBob' >list");
    let options = "--lenient --check-file list";
    desk.grade(&format!("names unended {options}"), &SH)
        .success();
    let feedback = stdout(&desk.grade(&format!("names joined {options}"), &SH).code(1));
    assert!(
        feedback.contains("Line 1 of list differs:\n  expected: \"Ann\"\n  got:      \"AnnBob\""),
        "{feedback}"
    );
}
