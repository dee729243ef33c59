//! The command that runs a failed case again.

use std::collections::HashSet;
use std::ffi::OsString;
use std::path::{self, Path, PathBuf};

use super::audience::Audience;
use super::screen;
use crate::grade::cases::case::Case;
use crate::grade::escape::{is_invisible, visible_path};
use crate::grade::judge::fault::Fault;
use crate::grade::names::{identifiers, names_file, stem};
use crate::grade::program::recipe::{BUILD_FOLDER, Recipe, Target};
use crate::grade::program::source::Start;
use crate::grade::quote::listed;
use crate::grade::reading::read_text;
use crate::grade::results::Mark;

/// The length of the longest script that is spelled out. A longer one is named instead.
const LONGEST_SPELLED_INPUT: usize = 1000;
const MOST_LINES_TO_TYPE: usize = 40;

pub fn replay(mark: &Mark, audience: Audience, case: &Case, fault: Option<&Fault>) -> Vec<String> {
    let recipe = recipe_for(mark, audience);
    let build = build_commands(&recipe);
    let run = recipe.run_command(Path::new("."), &case.arguments);
    let run = typed(&[recipe.variables(), run].concat());
    let is_at_terminal = mark.was_typed() || matches!(fault, Some(Fault::Order(_)));

    let mut command = if is_at_terminal {
        format!("{build}{run}")
    } else if let Some(script) = &case.input_file
        && case.dialogue.input.len() > LONGEST_SPELLED_INPUT
    {
        let script = match audience {
            Audience::Teacher => path::absolute(script).unwrap_or(script.clone()),
            Audience::Student => script.file_name().unwrap_or_default().into(),
        };
        format!("{build}{run} < {}", typed(&[script.into()]))
    } else {
        format!("{build}{} | {run}", input_command(&case.dialogue.input))
    };
    let mut folder = recipe.working_folder().to_owned();
    let is_unpacked = mark.submission.temporary_folder.is_some();
    if audience == Audience::Teacher && !is_unpacked {
        folder = mark.submission.folder().join(folder);
    }
    if folder.file_name().is_some() {
        let folder: PathBuf = Path::new(".").join(folder).components().collect();
        command = format!("(cd {} && {command})", typed(&[folder.into()]));
    }

    let mut place = String::from(if is_at_terminal { " at a terminal" } else { "" });
    if is_unpacked {
        place += ", in the folder of the unpacked files";
    }
    let mut text = vec![
        format!(
            "To replay this case{place}{}:",
            needed_files(mark, case, &recipe)
        ),
        format!("  {command}"),
    ];
    if is_at_terminal && !case.dialogue.input.is_empty() {
        let heading = "Then type these lines, without the >:";
        text.extend(screen::answers(heading, &case.dialogue, MOST_LINES_TO_TYPE));
    }
    text
}

/// How this reader starts the program. A student is not shown where the teacher's files lie.
fn recipe_for(mark: &Mark, audience: Audience) -> Recipe {
    let mut recipe = mark.recipe.clone().expect("a case was run");
    if audience == Audience::Student
        && let Target::File(source) = &mut recipe.target
        && let Start::WithCommand(template) = &mut source.start
    {
        *template = template.as_written();
    }
    recipe
}

/// Mentions the exercise's files, if the program or its input names one.
fn needed_files(mark: &Mark, case: &Case, recipe: &Recipe) -> String {
    if !case.files.is_empty() {
        let names = listed(case.files.shown_names());
        return format!(", with this case's own {names} beside the program");
    }
    let started = recipe.file().unwrap_or(Path::new(""));
    if mark.suite.wanted.given_main.is_some() {
        let mut file = visible_path(started);
        if let Some(package) = &recipe.package {
            file += &format!(", in package {package}");
        }
        return format!(", with the exercise's files copied in, and its main program as {file}");
    }
    let program = read_text(&mark.submission.folder().join(started)).unwrap_or_default();
    // Only the words of the files' names are kept, since an input may have millions.
    let names = Vec::from_iter(mark.suite.supplies.files().map(|(file, _)| stem(file))).join(" ");
    let in_names: HashSet<&str> = identifiers(&names).collect();
    let all = identifiers(&program).chain(identifiers(&case.dialogue.input));
    let words = all.filter(|word| in_names.contains(word)).collect();
    for (file, _) in mark.suite.supplies.files() {
        if recipe.file().is_none() || names_file(&words, file) {
            let file = visible_path(file);
            return format!(", with the exercise's files such as {file} beside the program");
        }
    }
    String::new()
}

/// The commands that build the program, each followed by `&&`.
fn build_commands(recipe: &Recipe) -> String {
    if let Target::Project {
        build: Some(command),
        ..
    } = &recipe.target
    {
        return format!("{} && ", typed(&command.words()));
    }
    let Some(step) = &recipe.build else {
        return String::new();
    };
    let mut commands = format!("mkdir -p {BUILD_FOLDER} && ");
    for (source, name) in &step.renamed {
        let copy = ["cp".into(), Path::new(".").join(source).into(), name.into()];
        commands += &format!("{} && ", typed(&copy));
    }
    format!("{commands}{} && ", typed(&step.command))
}

/// The words as a shell command.
pub fn typed(words: &[OsString]) -> String {
    shell_words::join(words.iter().map(|word| visible_path(word.as_ref())))
}

/// A command that prints the input.
fn input_command(input: &str) -> String {
    if input.is_empty() {
        return "true".to_owned();
    }
    let answers: Vec<&str> = input.lines().collect();
    let spelled: Vec<String> = answers.iter().copied().map(spelled_for_printf).collect();
    if !input.ends_with('\n') {
        return format!("printf '%b' {}", shell_words::quote(&spelled.join("\\n")));
    }
    if answers.iter().any(|answer| answer.contains(is_invisible)) {
        return format!("printf '%b\\n' {}", shell_words::join(spelled));
    }
    format!("printf '%s\\n' {}", shell_words::join(answers))
}

fn spelled_for_printf(answer: &str) -> String {
    let mut spelled = String::new();
    for character in answer.chars() {
        if character == '\\' || is_invisible(character) {
            for byte in character.to_string().bytes() {
                spelled += &format!("\\0{byte:03o}");
            }
        } else {
            spelled.push(character);
        }
    }
    spelled
}
