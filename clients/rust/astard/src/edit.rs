//! Changing a map, and preparing it.

use std::marker::PhantomData;

use astard_sys as sys;

use crate::callback::Closures;
use crate::error::call;
use crate::{Error, Map, Moves, Place, ProgressFn, Result};

/// Changes that take effect together, in order, or not at all.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Edit<'a> {
    pub(crate) cells: Vec<sys::astar_cell_change>,
    pub(crate) arcs: Vec<sys::astar_arc_change>,
    pub(crate) expected_revision: Option<u64>,
    places: PhantomData<Place<'a>>,
}

// SAFETY: its only pointers are those of places.
unsafe impl Send for Edit<'_> {}
unsafe impl Sync for Edit<'_> {}

impl<'a> Edit<'a> {
    /// No changes yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Gives a cell a cost, or [`WALL`](crate::WALL).
    pub fn cell(self, at: (i32, i32), cost: f64) -> Self {
        self.rectangle(at, (1, 1), cost)
    }

    /// Likewise for a rectangle, from its top-left cell.
    pub fn rectangle(mut self, (x, y): (i32, i32), (width, height): (i32, i32), cost: f64) -> Self {
        self.cells.push(sys::astar_cell_change { x, y, width, height, cost });
        self
    }

    /// Gives an arc a weight; [`WALL`](crate::WALL) closes it.
    pub fn arc(mut self, arc: u32, weight: f64) -> Self {
        let unused = Place::from("").0;
        self.arcs.push(sys::astar_arc_change { arc, tail: unused, head: unused, weight });
        self
    }

    /// Likewise for every arc from one node to another.
    pub fn arcs_between(
        mut self,
        tail: impl Into<Place<'a>>,
        head: impl Into<Place<'a>>,
        weight: f64,
    ) -> Self {
        let (tail, head) = (tail.into().0, head.into().0);
        self.arcs.push(sys::astar_arc_change { arc: sys::ASTAR_NONE, tail, head, weight });
        self
    }

    /// Makes the edit fail unless the map is at this revision.
    pub fn expecting(self, revision: u64) -> Self {
        Self { expected_revision: Some(revision), ..self }
    }
}

/// How an index is built.
#[derive(Clone, Copy, Default)]
pub struct PrepareOptions<'a> {
    /// The map's own by default.
    pub moves: Option<Moves>,
    /// 0 for one per core.
    pub threads: u32,
    /// 0 for a budget that grows with the map.
    pub max_bytes: usize,
    /// Follows the work, and can cancel it.
    pub progress: Option<ProgressFn<'a>>,
}

impl Map {
    /// Returns the new revision. Searches under way finish on theirs.
    ///
    /// ```
    /// use astard::{Edit, Map, Outcome, Solver, WALL};
    ///
    /// let map = Map::parse("...\n...", &Default::default())?;
    /// assert_eq!(map.edit(&Edit::new().rectangle((1, 0), (1, 2), WALL))?, 2);
    /// let answer = Solver::new()?.solve(&map, (0, 0), (2, 0), &Default::default())?;
    /// assert_eq!(answer.outcome(), Outcome::Unreachable);
    /// # Ok::<(), astard::Error>(())
    /// ```
    pub fn edit(&self, edit: &Edit) -> Result<u64> {
        if edit.expected_revision == Some(0) {
            return Err(Error::invalid("the expected revision is 0, but revisions start at 1".into()));
        }
        let edit = sys::astar_edit {
            cells: edit.cells.as_ptr(),
            cell_count: edit.cells.len(),
            arcs: edit.arcs.as_ptr(),
            arc_count: edit.arcs.len(),
            expected_revision: edit.expected_revision.unwrap_or(0),
            ..Default::default()
        };
        let mut revision = 0;
        // SAFETY: the arrays and the names in them are borrowed for the call.
        call(|error| unsafe { sys::astar_map_edit(self.0.as_ptr(), &edit, &mut revision, error) })?;
        Ok(revision)
    }

    /// Builds an index, which queries and cost matrices then use. After edits it is rebuilt in the background.
    pub fn prepare(&self, options: &PrepareOptions) -> Result<()> {
        let closures = Closures { progress: options.progress, ..Default::default() };
        let options = sys::astar_prepare_options {
            moves: Moves::c_name(options.moves),
            max_bytes: options.max_bytes,
            progress: closures.progress_callback(),
            progress_user: closures.user(),
            threads: options.threads,
            ..Default::default()
        };
        // SAFETY: the closures outlive the call.
        let outcome = call(|error| unsafe { sys::astar_map_prepare(self.0.as_ptr(), &options, error) });
        closures.panic.resume();
        outcome
    }
}
