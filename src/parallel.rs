//! Works on several items at once, and hands the results over in the items' order.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{LazyLock, Mutex, PoisonError};
use std::thread;

use anyhow::Result;

pub static CORES: LazyLock<usize> =
    LazyLock::new(|| thread::available_parallelism().map_or(1, NonZeroUsize::get));

/// Works on the items in several threads. Each result goes to `take` as soon as all before it have.
/// An error from `take` ends the work.
pub fn map_in_order<'a, Item: Sync, Output: Send>(
    items: &'a [Item],
    threads: usize,
    work: impl Fn(&'a Item) -> Output + Sync,
    take: impl FnMut(Output) -> Result<()> + Send,
) -> Result<()> {
    let next_index = AtomicUsize::new(0);
    let handover = Mutex::new(Handover {
        take,
        early: BTreeMap::new(),
        awaited: 0,
        result: Ok(()),
    });
    let work_until_done = || {
        loop {
            let index = next_index.fetch_add(1, Ordering::Relaxed);
            let Some(item) = items.get(index) else {
                return;
            };
            let output = work(item);
            let mut handover = handover.lock().unwrap_or_else(PoisonError::into_inner);
            handover.add(index, output);
            if handover.result.is_err() {
                return;
            }
        }
    };
    thread::scope(|scope| {
        for _ in 1..threads.min(items.len()) {
            // If a thread cannot start, the others do its share.
            let _ = thread::Builder::new().spawn_scoped(scope, work_until_done);
        }
        work_until_done();
    });
    let handover = handover
        .into_inner()
        .unwrap_or_else(PoisonError::into_inner);
    handover.result
}

struct Handover<Output, Take> {
    take: Take,
    /// The results that wait for an earlier one, by their index.
    early: BTreeMap<usize, Output>,
    awaited: usize,
    result: Result<()>,
}

impl<Output, Take: FnMut(Output) -> Result<()>> Handover<Output, Take> {
    fn add(&mut self, index: usize, output: Output) {
        self.early.insert(index, output);
        while self.result.is_ok()
            && let Some(output) = self.early.remove(&self.awaited)
        {
            self.result = (self.take)(output);
            self.awaited += 1;
        }
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn results_keep_their_order_although_later_items_finish_first() {
        let items: Vec<u64> = (0..20).rev().collect();
        for threads in [1, 2, 30] {
            let mut taken = Vec::new();
            let work = |&item: &u64| {
                thread::sleep(Duration::from_millis(item));
                item
            };
            let take = |item| {
                taken.push(item);
                Ok(())
            };
            map_in_order(&items, threads, work, take).unwrap();
            assert_eq!(taken, items);
        }
    }
}
