//! The examples in the manual are real runs.

use std::fs;

use crate::*;

#[test]
fn every_console_example_prints_what_it_shows() {
    let root = env!("CARGO_MANIFEST_DIR");
    let mut examples = 0;
    for page in ["README.md", "docs/sudoku.md"] {
        let text = fs::read_to_string(Path::new(root).join(page))
            .unwrap()
            .replace('\r', "");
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
                let printed = stdout(&run_shell(&format!("cd '{root}'; {command}")));
                assert_eq!(printed.trim_end(), shown, "{command}");
                examples += 1;
            }
        }
    }
    assert!(examples >= 3);
}
