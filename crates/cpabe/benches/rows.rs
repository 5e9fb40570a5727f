//! Time and peak memory from 100 to 1,000 rows, on the default curve.
//!
//!     cargo bench -p cpabe --bench rows
//!
//! Each policy is an `and` of distinct flags, so decryption uses every row. Times are the least of
//! three runs, chosen-ciphertext check included. Memory is the heap's peak above its level before
//! the call. Growth is linear if the figures for one row stay level.

use std::time::{Duration, Instant};

use chacha20::ChaCha20Rng;
use cpabe::{Attributes, Error, MasterKey, Policy, Scheme};
use peak_alloc::PeakAlloc;
use rand_core::SeedableRng;

#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

/// Runs `work`, prints its cost and returns its result.
fn measure<T>(rows: usize, mut work: impl FnMut() -> Result<T, Error>) -> Result<T, Error> {
    let before = HEAP.current_usage();
    HEAP.reset_peak_usage();
    let mut least = Duration::MAX;
    let mut timed = || {
        let start = Instant::now();
        let result = work();
        least = least.min(start.elapsed());
        result
    };
    timed()?;
    timed()?;
    let result = timed()?;
    let ms = least.as_secs_f64() * 1e3;
    let kib = (HEAP.peak_usage() - before) as f64 / 1024.0;
    let rows = rows as f64;
    print!(" | {ms:7.0} {:6.2} {kib:7.0} {:7.2}", ms / rows, kib / rows);
    Ok(result)
}

fn main() -> Result<(), Error> {
    // `cargo test --all-targets` runs benchmarks too, but without this argument.
    if !std::env::args().any(|argument| argument == "--bench") {
        return Ok(());
    }
    let rng = &mut ChaCha20Rng::seed_from_u64(0);
    let columns = "     ms ms/row     KiB KiB/row";
    println!("{:12} | {:30} | decrypt", "", "encrypt");
    println!("scheme  rows | {columns} | {columns} | file bytes");
    for scheme in [Scheme::Waters, Scheme::Fabeo] {
        let master: MasterKey = MasterKey::generate(scheme, rng)?;
        for rows in [100, 300, 1000] {
            let names: Vec<_> = (0..rows).map(|i| format!("a{i}")).collect();
            let policy: Policy = names.join(" and ").parse()?;
            let key = master.issue(&Attributes::parse(&names)?, rng)?;
            print!("{:6} {rows:5}", format!("{scheme:?}"));
            let file = measure(rows, || master.public_key().encrypt(&policy, b"", b"", rng))?;
            measure(rows, || key.decrypt(&file, b""))?;
            println!(" | {:10}", file.len());
        }
    }
    Ok(())
}
