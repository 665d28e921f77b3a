//! The threads on which independent work runs side by side.

use std::sync::LazyLock;

use rayon::{ThreadPool, ThreadPoolBuilder};

/// Printing recurses as deep as attributes nest, which wants more than a thread's default stack.
const STACK_BYTES: usize = 16 << 20;

static POOL: LazyLock<ThreadPool> = LazyLock::new(|| {
    ThreadPoolBuilder::new().stack_size(STACK_BYTES).build().expect("no thread can be started")
});

/// Runs work that uses rayon's parallel iterators.
pub fn run<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    POOL.install(work)
}

pub fn join<A: Send, B: Send>(first: impl FnOnce() -> A + Send, second: impl FnOnce() -> B + Send) -> (A, B) {
    POOL.join(first, second)
}
