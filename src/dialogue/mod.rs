//! Saying and asking. An exercise talks to a `console`, which takes its answers from `lines` and
//! shows the dialogue through one of the `views`, on the process's `streams`.

pub mod console;
pub mod lines;
pub mod streams;
pub mod views;
