//! The menu that bare `exercises` shows a person.

use anyhow::Result;

use super::{ALL, Exercise, named};
use crate::dialogue::console::Console;

pub fn run(console: &mut Console) -> Result<()> {
    console.aside("Which exercise?")?;
    for (number, Exercise { name, about, .. }) in (1..).zip(ALL) {
        console.aside(format!("  {number}  {name:7} {about}"))?;
    }
    console.aside("Each is explained in English by its --help, as in: exercises dice --help")?;
    console.aside("Type a number or a name:")?;
    let numbers: Vec<String> = (1..ALL.len()).map(|number| number.to_string()).collect();
    let (others, last) = (numbers.join(", "), ALL.len());
    while let Some(answer) = console.read_untrimmed()?.map(str::trim) {
        if answer.is_empty() {
            continue;
        }
        if answer.eq_ignore_ascii_case("q") || answer.eq_ignore_ascii_case("quit") {
            break;
        }
        if let Some(exercise) = picked(answer) {
            return (exercise.run)(console);
        }
        console.aside(format!(
            "Please type {others} or {last}, an exercise's name, or quit."
        ))?;
    }
    Ok(())
}

fn picked(answer: &str) -> Option<&'static Exercise> {
    match answer.parse::<usize>() {
        Ok(number) => ALL.get(number.checked_sub(1)?),
        Err(_) => named(&answer.to_ascii_lowercase()),
    }
}
