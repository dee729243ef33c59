//! The examples in the manual are real runs.

use std::fs;

use crate::*;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");
/// Stands for `echo $?`. An example that shows no status must succeed.
const STATUS: &str = "\nstatus: ";

fn page(name: &str) -> String {
    fs::read_to_string(Path::new(ROOT).join(name)).unwrap()
}

/// Runs the text's examples in the folder, and returns how many there were.
fn replay(text: &str, folder: &Path) -> usize {
    let text = text.replace('\r', "").replace("\n$ echo $?\n", STATUS);
    let mut examples = 0;
    for block in text.split("```console").skip(1) {
        let (block, _) = block.split_once("```").unwrap();
        for example in block.trim_end().split("\n$ ").skip(1) {
            let (command, shown) = example.split_once('\n').unwrap();
            let (shown, status) = shown.split_once(STATUS).unwrap_or((shown, "0"));
            let result = run_shell(&format!("cd '{}'; exec 2>&1; {command}", folder.display()));
            let result = result.code(status.parse::<i32>().unwrap());
            assert_eq!(stdout(&result).trim_end(), shown, "{command}");
            examples += 1;
        }
    }
    examples
}

#[test]
#[cfg(feature = "grader")]
fn every_example_in_the_readme_prints_what_it_shows() {
    assert_eq!(replay(&page("README.md"), Path::new(ROOT)), 3);
}

#[test]
fn every_example_of_sudoku_prints_what_it_shows() {
    assert_eq!(replay(&page("docs/sudoku.md"), Path::new(ROOT)), 2);
}

#[test]
#[cfg(feature = "grader")]
#[ignore = "needs python3, make and cc"]
fn the_first_lab_and_every_recipe_are_real_runs() {
    let copy = tempfile::tempdir().unwrap();
    run_shell(&format!(
        "cp -R '{ROOT}/docs/examples/.' '{}'",
        copy.path().display()
    ))
    .success();
    assert_eq!(
        replay(&page("docs/first-lab.md"), &copy.path().join("first-lab")),
        5
    );
    let recipes = page("docs/recipes.md");
    let recipes = Vec::from_iter(recipes.split("\n## ").skip(1));
    assert_eq!(recipes.len(), 8);
    for recipe in recipes {
        let (_, link) = recipe.split_once("](examples/").unwrap();
        let (folder, _) = link.split_once(')').unwrap();
        assert_eq!(replay(recipe, &copy.path().join(folder)), 2, "{folder}");
    }
}
