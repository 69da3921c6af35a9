//! Searches, a step at a time.

use std::ptr::{self, NonNull};
use std::sync::Arc;

use astard_sys as sys;

use crate::callback::PanicSlot;
use crate::error::{borrow, call, make};
use crate::{Answer, Node, Result};

/// One step of a trace. Nodes are the numbers inside [`Node`]s, or an implicit graph's states.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Event {
    /// False when the node was opened.
    pub expanded: bool,
    /// What was opened or expanded.
    pub node: u64,
    /// The start is its own parent.
    pub parent: u64,
    /// The cost from the start.
    pub g: f64,
    /// What the queue is ordered by.
    pub f: f64,
}

/// How far a search has got.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Progress {
    /// How many nodes have been taken from the queue.
    pub expanded: u64,
    /// How many have been put in it.
    pub opened: u64,
    /// How many entries it has.
    pub open: u64,
    /// The f that the search has got to.
    pub bound: f64,
    /// With `trace`: every step since the report before.
    pub events: Vec<Event>,
}

struct Handle(NonNull<sys::astar_search>);

// SAFETY: a search may change threads. Only cancelling is done without `&mut Search`, and that may overlap.
unsafe impl Send for Handle {}
unsafe impl Sync for Handle {}

impl Drop for Handle {
    fn drop(&mut self) {
        // SAFETY: nothing else has the handle, and freeing it calls no closure.
        unsafe { sys::astar_search_free(self.0.as_ptr()) }
    }
}

/// Stops a search from any thread.
#[derive(Clone)]
pub struct Canceller(Arc<Handle>);

impl Canceller {
    /// Makes an unfinished search fail with [`ErrorKind::Cancelled`](crate::ErrorKind::Cancelled).
    pub fn cancel(&self) {
        // SAFETY: the handle is live.
        unsafe { sys::astar_search_cancel(self.0 .0.as_ptr()) }
    }
}

/// A search under way, as an iterator of its progress. It borrows only its closures.
pub struct Search<'a> {
    handle: Arc<Handle>,
    closures: Arc<dyn AsRef<PanicSlot> + Send + Sync + 'a>,
    step: u64,
    ended: bool,
}

// SAFETY, for each block: the handle and the closures are live, and `&mut self` keeps calls from overlapping.
impl<'a> Search<'a> {
    pub(crate) fn new(
        handle: NonNull<sys::astar_search>,
        closures: Arc<dyn AsRef<PanicSlot> + Send + Sync + 'a>,
    ) -> Self {
        Self { handle: Arc::new(Handle(handle)), closures, step: 20_000, ended: false }
    }

    /// Sets how many expansions each item of the iterator works for: 20,000 by default, and 1 at least.
    #[must_use]
    pub fn step(self, expansions: u64) -> Self {
        Self { step: expansions.max(1), ..self }
    }

    /// Something that stops this search from another thread.
    pub fn canceller(&self) -> Canceller {
        Canceller(self.handle.clone())
    }

    /// The way to the most promising node so far. Not for implicit graphs.
    pub fn best_path(&mut self) -> Result<&[Node]> {
        let (mut path, mut length) = (ptr::null(), 0);
        call(|error| unsafe {
            sys::astar_search_best_path(self.handle.0.as_ptr(), &mut path, &mut length, error)
        })?;
        Ok(unsafe { borrow(path.cast(), length) })
    }

    /// The same way as a line, where paths have one.
    pub fn best_line(&mut self) -> Result<&[crate::Point]> {
        let (mut line, mut length) = (ptr::null(), 0);
        call(|error| unsafe {
            sys::astar_search_best_line(self.handle.0.as_ptr(), &mut line, &mut length, error)
        })?;
        Ok(unsafe { borrow(line.cast(), length) })
    }

    /// Runs what is left of the search.
    pub fn finish(mut self) -> Result<Answer> {
        // In steps, so that the events of a trace do not pile up.
        while !self.advance(1 << 16)?.done {}
        make(|result, error| unsafe { sys::astar_search_result(self.handle.0.as_ptr(), result, error) })
            .map(Answer::new)
    }

    fn advance(&mut self, budget: u64) -> Result<&sys::astar_progress> {
        let mut progress = ptr::null();
        self.ended = true;
        let outcome = call(|error| unsafe {
            sys::astar_search_advance(self.handle.0.as_ptr(), budget, &mut progress, error)
        });
        (*self.closures).as_ref().resume();
        let progress = outcome.map(|()| unsafe { &*progress })?;
        self.ended = progress.done;
        Ok(progress)
    }
}

impl Iterator for Search<'_> {
    type Item = Result<Progress>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.ended {
            return None;
        }
        Some(self.advance(self.step).map(
            |&sys::astar_progress { expanded, opened, open, bound, events, event_count, .. }| {
                // SAFETY: the events last until the next advance.
                let events = unsafe { borrow(events, event_count) }.iter().map(Event::from_raw).collect();
                Progress { expanded, opened, open, bound, events }
            },
        ))
    }
}

impl Event {
    fn from_raw(&sys::astar_event { node, parent, g, f, kind }: &sys::astar_event) -> Self {
        Self { expanded: kind == sys::ASTAR_EXPANDED, node, parent, g, f }
    }
}
