//! Graphs that exist only as closures: puzzles and unbounded spaces.

use std::cell::UnsafeCell;
use std::ffi::{c_int, c_void};
use std::sync::Arc;

use astard_sys as sys;

use crate::callback::PanicSlot;
use crate::error::make;
use crate::{Algorithm, Promise, Result, Search};

/// A neighbour of a state, and the cost of the step to it: finite, and zero or more.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
#[allow(missing_docs)]
pub struct Successor {
    pub state: u64,
    pub cost: f64,
}

/// The options of a search of an implicit graph.
#[derive(Clone, Copy, Debug)]
pub struct ImplicitOptions {
    /// What the estimate guarantees.
    pub promise: Promise,
    /// A*, or greedy.
    pub algorithm: Algorithm,
    /// What A* multiplies the estimate by.
    pub weight: f64,
    /// Nothing dearer is looked at.
    pub max_cost: Option<f64>,
    /// Stop after this many.
    pub max_expansions: Option<u64>,
    /// 1 GiB by default; past it the outcome is `LimitReached`.
    pub max_bytes: usize,
    /// Record events.
    pub trace: bool,
}

impl Default for ImplicitOptions {
    fn default() -> Self {
        Self {
            promise: Promise::Nothing,
            algorithm: Algorithm::Auto,
            weight: 1.0,
            max_cost: None,
            max_expansions: None,
            max_bytes: sys::astar_implicit::default().max_bytes,
            trace: false,
        }
    }
}

struct Graph<S, E, G> {
    successors: UnsafeCell<(S, Vec<Successor>)>,
    estimate: UnsafeCell<E>,
    is_goal: UnsafeCell<G>,
    panic: PanicSlot,
}

// SAFETY: the cells are opened only by the library, one call at a time, under the `&mut` of their one Search.
unsafe impl<S: Send, E: Send, G: Send> Sync for Graph<S, E, G> {}

impl<S, E, G> AsRef<PanicSlot> for Graph<S, E, G> {
    fn as_ref(&self) -> &PanicSlot {
        &self.panic
    }
}

impl<S: FnMut(u64, &mut Vec<Successor>), E: FnMut(u64) -> f64, G: FnMut(u64) -> bool> Graph<S, E, G> {
    unsafe extern "C" fn successors(
        user: *mut c_void,
        state: u64,
        found: *mut *const sys::astar_successor,
        count: *mut usize,
    ) -> c_int {
        let graph = &*user.cast::<Self>();
        let (successors, room) = &mut *graph.successors.get();
        graph.panic.guard(|| {
            room.clear();
            successors(state, room);
            (*found, *count) = (room.as_ptr().cast(), room.len());
            0
        })
    }

    unsafe extern "C" fn estimate(user: *mut c_void, state: u64, estimate: *mut f64) -> c_int {
        let graph = &*user.cast::<Self>();
        graph.panic.guard(|| {
            *estimate = (*graph.estimate.get())(state);
            0
        })
    }

    unsafe extern "C" fn is_goal(user: *mut c_void, state: u64, is_goal: *mut bool) -> c_int {
        let graph = &*user.cast::<Self>();
        graph.panic.guard(|| {
            *is_goal = (*graph.is_goal.get())(state);
            0
        })
    }

    fn raw(&self, options: &ImplicitOptions) -> sys::astar_implicit {
        sys::astar_implicit {
            user: (self as *const Self).cast_mut().cast(),
            successors: Some(Self::successors),
            is_goal: Some(Self::is_goal),
            estimate: Some(Self::estimate),
            algorithm: options.algorithm.c_name(),
            weight: options.weight,
            max_cost: options.max_cost.unwrap_or(f64::INFINITY),
            max_expansions: options.max_expansions.unwrap_or(sys::ASTAR_UNLIMITED),
            max_bytes: options.max_bytes,
            promise: options.promise as u32,
            trace: options.trace,
            ..Default::default()
        }
    }
}

/// Starts a search over 64-bit states. `successors` pushes a state's neighbours onto an empty list.
///
/// ```
/// use astard::{search_implicit, ImplicitOptions, Promise, Successor};
///
/// // From 1 to 100 by adding one or doubling.
/// let steps = |n: u64, next: &mut Vec<_>| next.extend([n + 1, n * 2].map(|state| Successor { state, cost: 1.0 }));
/// let options = ImplicitOptions { promise: Promise::Consistent, ..Default::default() };
/// let answer = search_implicit(1, steps, |_| 0.0, |n| n == 100, &options)?.finish()?;
/// assert_eq!(answer.states(), [1, 2, 3, 6, 12, 24, 25, 50, 100]);
/// # Ok::<(), astard::Error>(())
/// ```
pub fn search_implicit<'a>(
    start: u64,
    successors: impl FnMut(u64, &mut Vec<Successor>) + Send + 'a,
    estimate: impl FnMut(u64) -> f64 + Send + 'a,
    is_goal: impl FnMut(u64) -> bool + Send + 'a,
    options: &ImplicitOptions,
) -> Result<Search<'a>> {
    let graph = Arc::new(Graph {
        successors: (successors, Vec::new()).into(),
        estimate: estimate.into(),
        is_goal: is_goal.into(),
        panic: PanicSlot::default(),
    });
    // SAFETY: the Search keeps the graph for as long as the library can call it.
    let handle = make(|search, error| unsafe {
        sys::astar_search_implicit(&graph.raw(options), start, search, error)
    });
    graph.panic.resume();
    Ok(Search::new(handle?, graph))
}
