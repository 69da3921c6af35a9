//! Times the Rust crate against the solver's own time and against the `pathfinding` crate. Its argument is a folder
//! of Moving AI maps. It exits with 1 for a missed target, and panics at a wrong answer.

mod grids;
mod puzzle;

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Instant;

/// Microseconds, and what the run gave.
fn timed<T>(run: impl FnOnce() -> T) -> (f64, T) {
    let start = Instant::now();
    let value = run();
    (start.elapsed().as_secs_f64() * 1e6, value)
}

fn best_of_three<T>(mut run: impl FnMut() -> T) -> (f64, T) {
    (0..3).map(|_| timed(&mut run)).min_by(|a, b| a.0.total_cmp(&b.0)).unwrap()
}

fn verdict(met: bool) -> &'static str {
    if met {
        "met"
    } else {
        "MISSED"
    }
}

fn main() -> astard::Result<ExitCode> {
    let folder =
        PathBuf::from(std::env::args_os().nth(1).expect("usage: rust-bench MOVING_AI_FOLDER|puzzle"));
    if folder.as_os_str() == "puzzle" {
        return Ok(ExitCode::from(u8::from(!puzzle::race()?)));
    }
    let met = grids::overhead(&folder.join("den520d.map"))? & grids::race(&folder)? & puzzle::race()?;
    Ok(ExitCode::from(u8::from(!met)))
}
