//! Runs other people's programs within limits, and leaves nothing of them behind.

pub mod cleanup;
mod clock;
pub mod confine;
pub mod contents;
pub mod disk;
pub mod ending;
pub mod environment;
pub mod limits;
pub mod modules;
pub mod observed;
pub mod piped;
mod process;
pub mod recording;
pub mod refusal;
mod session;
pub mod shared;
mod strays;
mod system;
mod terminal;
