//! Starts a sleeper in a process group of its own, which no POSIX tool can do without a terminal.

use std::os::unix::process::CommandExt;
use std::process::Command;

fn main() {
    let sleeper = Command::new("sleep").arg("999").process_group(0).spawn();
    eprintln!("{}", sleeper.unwrap().id());
}
