//! Runs other people's programs within limits, and leaves nothing of them behind.

pub mod cleanup;
mod clock;
pub mod contents;
pub mod disk;
pub mod ending;
pub mod environment;
pub mod observed;
pub mod piped;
mod process;
pub mod recording;
mod session;
mod system;
mod terminal;
