//! Property tests draw the same cases on every run.

use proptest::test_runner::{Config, RngSeed};

pub fn cases(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(37),
        failure_persistence: None,
        ..Default::default()
    }
}
