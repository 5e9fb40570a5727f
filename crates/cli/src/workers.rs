//! Many independent jobs, on all cores.

use std::num::NonZero;
use std::sync::Mutex;
use std::{env, thread};

/// Calls `work` on each item, in no fixed order. Items are taken one at a time, so none wait in memory.
///
/// These threads are not rayon's: a job may wait for a lock whose holder is using that pool.
pub fn for_each<T>(items: impl Iterator<Item = T> + Send, work: impl Fn(T) + Sync) {
    let items = Mutex::new(items);
    let next = || items.lock().ok()?.next();
    let drain = || std::iter::from_fn(next).for_each(&work);
    thread::scope(|scope| {
        for _ in 1..count() {
            // A thread that cannot start leaves its share to the others.
            let _ = thread::Builder::new().spawn_scoped(scope, drain);
        }
        drain();
    });
}

fn count() -> usize {
    let chosen = env::var("RAYON_NUM_THREADS").ok();
    let chosen = chosen.and_then(|it| it.parse().ok());
    chosen
        .or_else(|| thread::available_parallelism().ok())
        .map_or(1, NonZero::get)
}
