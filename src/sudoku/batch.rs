//! Solves many puzzles on every core.

use std::num::NonZeroUsize;
use std::sync::{LazyLock, OnceLock};
use std::thread;

use super::grid::Grid;
use super::solve::Verdict;
use crate::queue::Queue;

/// Fewer are not worth starting a thread for.
const PUZZLES_PER_THREAD: usize = 16;

static CORES: LazyLock<usize> =
    LazyLock::new(|| thread::available_parallelism().map_or(1, NonZeroUsize::get));

/// The verdicts, in the puzzles' order.
pub fn solve_all(puzzles: &[Grid]) -> impl Iterator<Item = Verdict> + use<> {
    let verdicts: Vec<OnceLock<Verdict>> = puzzles.iter().map(|_| OnceLock::new()).collect();
    let queue = Queue::new(puzzles);
    thread::scope(|scope| {
        for _ in (1..puzzles.len() / PUZZLES_PER_THREAD).take_while(|&threads| threads < *CORES) {
            // Without a thread, this one does the work.
            let _ = thread::Builder::new().spawn_scoped(scope, || work(&queue, &verdicts));
        }
        work(&queue, &verdicts);
    });
    verdicts
        .into_iter()
        .map(|verdict| verdict.into_inner().expect("every puzzle was taken"))
}

fn work(queue: &Queue<Grid>, verdicts: &[OnceLock<Verdict>]) {
    while let Some((index, &puzzle)) = queue.take() {
        verdicts[index].get_or_init(|| Verdict::on(puzzle));
    }
}
