//! Tells the rest of a paste from a line that a person types in answer.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use anyhow::Result;

use super::entry::{Entry, Refusal};
use crate::dialogue::console::Console;
use crate::dialogue::streams::{self, wrapped};

/// The time within which a line counts as pasted with the one before it.
const PASTE_PAUSE: Duration = Duration::from_millis(200);

/// Complains of a refused row, and reads the next line in lower case. The complaint waits a moment,
/// because a line that comes before it cannot be the answer to it: that is the rest of a paste.
pub fn read_after(
    refusal: Refusal,
    console: &mut Console,
    entry: &mut Entry,
) -> Result<Option<String>> {
    if has_unfinished_line().unwrap_or(false) {
        let complaint = wrapped(&refusal.complaint_in_a_paste);
        console.aside(format_args!(
            "\n{complaint}\nFirst press Enter, to end the pasted line."
        ))?;
        *entry = refusal.in_a_paste;
        return Ok(console.read_untrimmed()?.map(str::to_lowercase));
    }
    let (line_came, waiting) = mpsc::channel::<()>();
    let complainer = thread::spawn(move || {
        if waiting.recv_timeout(PASTE_PAUSE) == Err(RecvTimeoutError::Timeout) {
            streams::note(wrapped(&refusal.complaint));
            return refusal.when_typed;
        }
        streams::note(wrapped(&refusal.complaint_in_a_paste));
        refusal.in_a_paste
    });
    let line = console.read_untrimmed();
    drop(line_came);
    if let Ok(to_go_on_from) = complainer.join() {
        *entry = to_go_on_from;
    }
    Ok(line?.map(str::to_lowercase))
}

/// Whether a line with no line end waits at the terminal, as the last of a paste may. A terminal
/// shows such a line only while its line editing is off.
#[cfg(unix)]
fn has_unfinished_line() -> Result<bool> {
    use rustix::event::{PollFd, PollFlags, Timespec, poll};
    use rustix::termios::{LocalModes, OptionalActions, tcgetattr, tcsetattr};

    let stdin = std::io::stdin();
    let has_input = |patience: Duration| -> Result<bool> {
        let patience = Timespec::try_from(patience)?;
        Ok(poll(&mut [PollFd::new(&stdin, PollFlags::IN)], Some(&patience))? > 0)
    };
    if has_input(PASTE_PAUSE / 4)? {
        return Ok(false);
    }
    let editing = tcgetattr(&stdin)?;
    let mut not_editing = editing.clone();
    not_editing.local_modes.remove(LocalModes::ICANON);
    tcsetattr(&stdin, OptionalActions::Now, &not_editing)?;
    let has_a_line = has_input(Duration::ZERO);
    tcsetattr(&stdin, OptionalActions::Now, &editing)?;
    has_a_line
}

#[cfg(not(unix))]
fn has_unfinished_line() -> Result<bool> {
    Ok(false)
}
