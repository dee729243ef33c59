//! Removes what a program left in shared memory, where the next one would find it.

use std::collections::HashSet;
use std::fs;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use bstr::ByteSlice;
use rustix::process::getuid;

use super::contents::Contents;
use crate::grade::reading::{MAX_TEXT_BYTES, read_up_to};

/// Each of System V's lists in `/proc/sysvipc`, and the option of `ipcrm` that removes from it.
const SYSTEM_V: [(&str, &str); 3] = [("shm", "-m"), ("sem", "-s"), ("msg", "-q")];

#[derive(PartialEq, Eq, Hash)]
enum Object {
    File(PathBuf),
    SystemV { option: &'static str, id: String },
}

/// What shared memory holds at one moment.
pub struct SharedMemory(HashSet<Object>);

impl SharedMemory {
    pub fn now() -> Self {
        let files = fs::read_dir("/dev/shm").into_iter().flatten().flatten();
        let mut objects: HashSet<Object> = files.map(|file| Object::File(file.path())).collect();
        for (list, option) in SYSTEM_V {
            objects.extend(
                own_ids_with_a_key(list)
                    .into_iter()
                    .map(|id| Object::SystemV { option, id }),
            );
        }
        Self(objects)
    }

    /// Removes what has come since, if a later program could ask for it by the same name or key. A file
    /// that the program does not name may be another application's, and stays.
    pub fn remove_what_is_new(&self, program: &Contents) {
        for object in Self::now().0.difference(&self.0) {
            match object {
                Object::File(file) => {
                    let name = file.file_name().unwrap_or_default().as_encoded_bytes();
                    let name = name.strip_prefix(b"sem.").unwrap_or(name);
                    let mut texts = program
                        .files()
                        .filter_map(|(_, own)| read_up_to(own, MAX_TEXT_BYTES));
                    if texts.any(|text| text.contains_str(name)) {
                        let _ = fs::remove_file(file);
                    }
                }
                Object::SystemV { option, id } => {
                    let _ = Command::new("ipcrm")
                        .args([option, id.as_str()])
                        .stderr(Stdio::null())
                        .status();
                }
            }
        }
    }
}

fn own_ids_with_a_key(list: &str) -> Vec<String> {
    let text = fs::read_to_string(format!("/proc/sysvipc/{list}")).unwrap_or_default();
    let mut rows = text
        .lines()
        .map(|line| Vec::from_iter(line.split_whitespace()));
    let Some(creator) = rows
        .next()
        .and_then(|headings| headings.iter().position(|&name| name == "cuid"))
    else {
        return Vec::new();
    };
    let user = getuid().as_raw().to_string();
    let own = rows.filter(|row| row.get(creator) == Some(&user.as_str()) && row[0] != "0");
    own.map(|row| row[1].to_owned()).collect()
}
