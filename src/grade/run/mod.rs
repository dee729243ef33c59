//! Runs other people's programs within limits, and leaves nothing of them behind.

pub mod cleanup;
mod clock;
pub mod piped;
mod process;
pub mod terminal;
