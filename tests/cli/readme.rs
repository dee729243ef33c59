//! The examples in the manual are real runs.

use std::fs;

use crate::*;

/// Stands for `echo $?`. An example that shows no status must succeed.
const STATUS: &str = "\nstatus: ";

#[test]
fn every_console_example_prints_what_it_shows() {
    let root = env!("CARGO_MANIFEST_DIR");
    let mut examples = 0;
    for page in ["README.md", "docs/sudoku.md"] {
        let text = fs::read_to_string(Path::new(root).join(page))
            .unwrap()
            .replace('\r', "")
            .replace("\n$ echo $?\n", STATUS);
        for block in text.split("```console").skip(1) {
            for example in block
                .split("```")
                .next()
                .unwrap()
                .trim_end()
                .split("\n$ ")
                .skip(1)
            {
                let (command, shown) = example.split_once('\n').unwrap();
                let (shown, status) = shown.split_once(STATUS).unwrap_or((shown, "0"));
                let result = run_shell(&format!("cd '{root}'; {command}"));
                let result = result.code(status.parse::<i32>().unwrap());
                assert_eq!(stdout(&result).trim_end(), shown, "{command}");
                examples += 1;
            }
        }
    }
    assert!(examples >= 3);
}
