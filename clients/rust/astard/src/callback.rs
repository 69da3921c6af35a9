//! Carrying a panic across the library, through which it must not unwind.

use std::any::Any;
use std::ffi::{c_int, c_void};
use std::panic::{self, AssertUnwindSafe};
use std::sync::Mutex;

use astard_sys as sys;

use crate::{Heuristic, Node, Options, ProgressFn};

#[derive(Default)]
pub(crate) struct PanicSlot(Mutex<Option<Box<dyn Any + Send>>>);

impl PanicSlot {
    /// Runs a callback's body. A panic is kept, and reported to the library as a failure.
    #[inline]
    pub fn guard(&self, body: impl FnOnce() -> c_int) -> c_int {
        // Whatever the panic left half-done is seen only after `resume` has raised it again.
        panic::catch_unwind(AssertUnwindSafe(body)).unwrap_or_else(|payload| {
            self.0.lock().unwrap().get_or_insert(payload);
            1
        })
    }

    pub fn resume(&self) {
        let kept = self.0.lock().unwrap().take();
        if let Some(payload) = kept {
            panic::resume_unwind(payload);
        }
    }
}

/// What the library's `user` pointers lead to during a call on a map.
#[derive(Default)]
pub(crate) struct Closures<'a> {
    pub estimate: Option<&'a (dyn Fn(Node) -> f64 + Sync)>,
    pub progress: Option<ProgressFn<'a>>,
    pub panic: PanicSlot,
}

impl<'a> Closures<'a> {
    pub fn of(options: &Options<'a>) -> Self {
        let estimate = match options.heuristic {
            Heuristic::Closure(estimate, _) => Some(estimate),
            _ => None,
        };
        Self { estimate, progress: options.progress, panic: PanicSlot::default() }
    }

    pub fn user(&self) -> *mut c_void {
        (self as *const Self).cast_mut().cast()
    }

    pub fn estimate_callback(&self) -> sys::astar_estimate_callback {
        self.estimate.map(|_| on_estimates as _)
    }

    pub fn progress_callback(&self) -> sys::astar_progress_callback {
        self.progress.map(|_| on_progress as _)
    }
}

impl AsRef<PanicSlot> for Closures<'_> {
    fn as_ref(&self) -> &PanicSlot {
        &self.panic
    }
}

unsafe extern "C" fn on_estimates(
    user: *mut c_void,
    nodes: *const u32,
    count: usize,
    out: *mut f64,
) -> c_int {
    let closures = &*user.cast::<Closures>();
    let Some(estimate) = closures.estimate else { return 1 };
    closures.panic.guard(|| {
        for i in 0..count {
            out.add(i).write(estimate(Node(*nodes.add(i))));
        }
        0
    })
}

unsafe extern "C" fn on_progress(user: *mut c_void, fraction: f64) -> c_int {
    let closures = &*user.cast::<Closures>();
    closures.panic.guard(|| closures.progress.is_some_and(|go_on| !go_on(fraction)).into())
}
