//! Changing a map, and preparing it.

use std::ffi::CString;
use std::ops::Range;
use std::ptr;

use astard_sys as sys;

use crate::callback::Closures;
use crate::error::{c_text, call};
use crate::{Error, Map, Moves, Place, Point, ProgressFn, Result, StreetId};

/// Changes that take effect together, or not at all. Classes, patches and `all_weights` come first, then other costs and
/// weights, then removals, then additions. The calls of one method keep their order.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Edit<'a> {
    pub(crate) cells: Vec<sys::astar_cell_change>,
    pub(crate) arcs: Vec<sys::astar_arc_change>,
    pub(crate) patches: Vec<Patch<'a>>,
    pub(crate) voxels: Vec<VoxelChange<'a>>,
    pub(crate) all_weights: Option<&'a [f64]>,
    pub(crate) arc_ids: Vec<u32>,
    pub(crate) arc_weights: Vec<f64>,
    pub(crate) remove_arcs: Vec<sys::astar_arc_choice>,
    pub(crate) remove_nodes: Vec<Place<'a>>,
    pub(crate) add_nodes: Vec<sys::astar_new_node>,
    pub(crate) add_arcs: Vec<sys::astar_new_arc>,
    pub(crate) classes: Vec<Area<&'a str>>,
    pub(crate) one_way: Vec<Area<Arrow>>,
    pub(crate) links: Vec<sys::astar_new_arc>,
    pub(crate) speeds: Vec<sys::astar_speed_change>,
    pub(crate) skip_unknown_streets: bool,
    pub(crate) expected_revision: Option<u64>,
}

/// The way that a one-way cell points. No step goes against the arrow of the cell that it leaves or enters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arrow {
    /// An ordinary cell.
    None,
    /// Towards column 0.
    Left,
    /// Away from column 0.
    Right,
    /// Towards row 0.
    Up,
    /// Away from row 0.
    Down,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Area<T> {
    pub(crate) at: (i32, i32),
    pub(crate) size: (i32, i32),
    pub(crate) value: T,
}

impl<T> Area<T> {
    fn named(&self, name: &CString) -> sys::astar_named_area {
        let ((x, y), (width, height)) = (self.at, self.size);
        sys::astar_named_area { x, y, width, height, name: name.as_ptr() }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Patch<'a> {
    pub(crate) at: (i32, i32),
    pub(crate) size: (i32, i32),
    pub(crate) costs: &'a [f64],
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct VoxelChange<'a> {
    pub(crate) at: (i32, i32, i32),
    pub(crate) size: (i32, i32, i32),
    pub(crate) cost: f64,
    pub(crate) costs: Option<&'a [f64]>,
}

impl VoxelChange<'_> {
    fn raw(&self) -> sys::astar_voxel_change {
        let Self { at: (x, y, z), size: (width, height, depth), cost, costs } = *self;
        let (corner, costs) = (sys::astar_voxel { x, y, z }, costs.map_or(ptr::null(), <[f64]>::as_ptr));
        sys::astar_voxel_change { corner, width, height, depth, cost, costs }
    }
}

/// What an edit has made.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Edited {
    /// The new revision.
    pub revision: u64,
    /// The numbers of the new arcs, in the order that they were given.
    pub added_arcs: Range<u32>,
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

    /// Gives each cell of a rectangle a cost of its own, row by row.
    pub fn patch(mut self, at: (i32, i32), size: (i32, i32), costs: &'a [f64]) -> Self {
        self.patches.push(Patch { at, size, costs });
        self
    }

    /// Gives the cells of a rectangle one of the map's classes, and its cost.
    pub fn class(mut self, at: (i32, i32), size: (i32, i32), name: &'a str) -> Self {
        self.classes.push(Area { at, size, value: name });
        self
    }

    /// Makes the cells of a rectangle one-way, or ordinary again. Their costs stay.
    pub fn one_way(mut self, at: (i32, i32), size: (i32, i32), arrow: Arrow) -> Self {
        self.one_way.push(Area { at, size, value: arrow });
        self
    }

    /// Adds a one-way link between two cells, in place of any with the same ends.
    pub fn link(mut self, from: impl Into<Place<'a>>, to: impl Into<Place<'a>>, cost: f64) -> Self {
        self.links.push(sys::astar_new_arc { tail: from.into().0, head: to.into().0, weight: cost });
        self
    }

    /// Removes that link.
    pub fn unlink(self, from: impl Into<Place<'a>>, to: impl Into<Place<'a>>) -> Self {
        self.link(from, to, crate::WALL)
    }

    /// Gives a box of voxels a cost, or [`WALL`](crate::WALL), from its voxel with the lowest x, y and z.
    pub fn voxels(mut self, at: (i32, i32, i32), size: (i32, i32, i32), cost: f64) -> Self {
        self.voxels.push(VoxelChange { at, size, cost, costs: None });
        self
    }

    /// Gives each voxel of a box a cost of its own, layer by layer. It keeps its order with [`voxels`](Self::voxels).
    pub fn voxel_patch(mut self, at: (i32, i32, i32), size: (i32, i32, i32), costs: &'a [f64]) -> Self {
        self.voxels.push(VoxelChange { at, size, cost: 0.0, costs: Some(costs) });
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

    /// Likewise for many arcs by number, after those of [`arc`](Self::arc), and quicker.
    pub fn weights(mut self, weights: impl IntoIterator<Item = (u32, f64)>) -> Self {
        for (arc, weight) in weights {
            self.arc_ids.push(arc);
            self.arc_weights.push(weight);
        }
        self
    }

    /// A weight for every arc, in order of number. Those of removed arcs are ignored.
    pub fn all_weights(self, weights: &'a [f64]) -> Self {
        Self { all_weights: Some(weights), ..self }
    }

    /// Removes an arc for good. The others keep their numbers.
    pub fn remove_arc(mut self, arc: u32) -> Self {
        let unused = Place::from("").0;
        self.remove_arcs.push(sys::astar_arc_choice { arc, tail: unused, head: unused });
        self
    }

    /// Likewise for every arc from one node to another.
    pub fn remove_arcs_between(mut self, tail: impl Into<Place<'a>>, head: impl Into<Place<'a>>) -> Self {
        let (tail, head) = (tail.into().0, head.into().0);
        self.remove_arcs.push(sys::astar_arc_choice { arc: sys::ASTAR_NONE, tail, head });
        self
    }

    /// Removes a node, with its arcs in both directions.
    pub fn remove_node(mut self, node: impl Into<Place<'a>>) -> Self {
        self.remove_nodes.push(node.into());
        self
    }

    /// Adds a node, with a point if the graph has coordinates. A name that was removed gets its
    /// [`Node`](crate::Node) back, and any other takes the next one.
    pub fn add_node(mut self, name: &'a str, point: Option<Point>) -> Self {
        let Point { x, y } = point.unwrap_or_default();
        let (name, has_point) = (Place::from(name).0, point.is_some());
        self.add_nodes.push(sys::astar_new_node { name, point: sys::astar_point { x, y }, has_point });
        self
    }

    /// Adds an arc, whose ends may be nodes that this edit adds. [`Map::apply`] tells its number.
    pub fn add_arc(mut self, tail: impl Into<Place<'a>>, head: impl Into<Place<'a>>, weight: f64) -> Self {
        self.add_arcs.push(sys::astar_new_arc { tail: tail.into().0, head: head.into().0, weight });
        self
    }

    /// Sets a speed on a map from OpenStreetMap, after all other weights. 0 closes the street.
    pub fn speed(mut self, street: StreetId, kmh: f64) -> Self {
        self.speeds.push(match street {
            StreetId::Way(way) => sys::astar_speed_change { way, from: 0, to: 0, kmh },
            StreetId::Segment(from, to) => sys::astar_speed_change { way: 0, from, to, kmh },
        });
        self
    }

    /// Gives a street back the speed that it was read with.
    pub fn usual_speed(self, street: StreetId) -> Self {
        self.speed(street, -1.0)
    }

    /// Passes over the speeds for streets that the map lacks, as long as it has one of them.
    pub fn skipping_unknown_streets(self) -> Self {
        Self { skip_unknown_streets: true, ..self }
    }

    /// Makes the edit fail unless the map is at this revision.
    pub fn expecting(self, revision: u64) -> Self {
        Self { expected_revision: Some(revision), ..self }
    }

    /// Refuses what would mean something else in C or on the wire.
    pub(crate) fn check(&self) -> Result<()> {
        if self.expected_revision == Some(0) {
            return Err(Error::invalid("the expected revision is 0, but revisions start at 1".into()));
        }
        if self.all_weights.is_some_and(<[f64]>::is_empty) {
            return Err(Error::invalid("all_weights is empty".into()));
        }
        for Patch { size: (width, height), costs, .. } in &self.patches {
            if i64::from(*width) * i64::from(*height) != costs.len() as i64 {
                return Err(Error::invalid(format!(
                    "a patch of {width} x {height} has {} costs",
                    costs.len()
                )));
            }
        }
        for &VoxelChange { size: (width, height, depth), costs, .. } in &self.voxels {
            let needed = i128::from(width) * i128::from(height) * i128::from(depth);
            if let Some(count) = costs.map(<[f64]>::len).filter(|&count| count as i128 != needed) {
                return Err(Error::invalid(format!(
                    "a patch of {width} x {height} x {depth} has {count} costs"
                )));
            }
        }
        Ok(())
    }

    pub(crate) fn made(&self, revision: u64, first_added_arc: u32) -> Edited {
        Edited { revision, added_arcs: first_added_arc..first_added_arc + self.add_arcs.len() as u32 }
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
        Ok(self.apply(edit)?.revision)
    }

    /// Like [`edit`](Self::edit), but also tells the numbers of the new arcs.
    ///
    /// ```
    /// use astard::{Edit, Map};
    ///
    /// let map = Map::parse("from,to,cost\na,b,1\n", &Default::default())?;
    /// let edited = map.apply(&Edit::new().add_node("c", None).add_arc("b", "c", 2.0))?;
    /// assert_eq!((edited.revision, edited.added_arcs), (2, 1..2));
    /// # Ok::<(), astard::Error>(())
    /// ```
    pub fn apply(&self, edit: &Edit) -> Result<Edited> {
        edit.check()?;
        let patch = |&Patch { at: (x, y), size: (width, height), costs }| sys::astar_patch {
            x,
            y,
            width,
            height,
            costs: costs.as_ptr(),
        };
        let patches: Vec<_> = edit.patches.iter().map(patch).collect();
        let names = edit.classes.iter().map(|it| c_text(it.value)).collect::<Result<Vec<_>>>()?;
        let classes: Vec<_> = edit.classes.iter().zip(&names).map(|(it, name)| it.named(name)).collect();
        let ways =
            edit.one_way.iter().map(|it| c_text(format!("{:?}", it.value))).collect::<Result<Vec<_>>>()?;
        let one_way: Vec<_> = edit.one_way.iter().zip(&ways).map(|(it, way)| it.named(way)).collect();
        let voxels: Vec<_> = edit.voxels.iter().map(VoxelChange::raw).collect();
        let (mut revision, mut first_added_arc) = (0, 0);
        let raw = sys::astar_edit {
            cells: edit.cells.as_ptr(),
            cell_count: edit.cells.len(),
            arcs: edit.arcs.as_ptr(),
            arc_count: edit.arcs.len(),
            expected_revision: edit.expected_revision.unwrap_or(0),
            patches: patches.as_ptr(),
            patch_count: patches.len(),
            all_weights: edit.all_weights.map_or(ptr::null(), <[f64]>::as_ptr),
            all_weight_count: edit.all_weights.map_or(0, <[f64]>::len),
            arc_ids: edit.arc_ids.as_ptr(),
            arc_weights: edit.arc_weights.as_ptr(),
            arc_id_count: edit.arc_ids.len(),
            remove_arcs: edit.remove_arcs.as_ptr(),
            remove_arc_count: edit.remove_arcs.len(),
            remove_nodes: edit.remove_nodes.as_ptr().cast(),
            remove_node_count: edit.remove_nodes.len(),
            add_nodes: edit.add_nodes.as_ptr(),
            add_node_count: edit.add_nodes.len(),
            add_arcs: edit.add_arcs.as_ptr(),
            add_arc_count: edit.add_arcs.len(),
            first_added_arc: &mut first_added_arc,
            classes: classes.as_ptr(),
            class_count: classes.len(),
            one_way: one_way.as_ptr(),
            one_way_count: one_way.len(),
            links: edit.links.as_ptr(),
            link_count: edit.links.len(),
            voxels: voxels.as_ptr(),
            voxel_count: voxels.len(),
            speeds: edit.speeds.as_ptr(),
            speed_count: edit.speeds.len(),
            skip_unknown_streets: edit.skip_unknown_streets,
            ..Default::default()
        };
        // SAFETY: the arrays and the names in them are borrowed for the call, and each patch has all its costs.
        call(|error| unsafe { sys::astar_map_edit(self.0.as_ptr(), &raw, &mut revision, error) })?;
        Ok(edit.made(revision, first_added_arc))
    }

    /// Builds an index, which queries and cost matrices then use. It follows later edits.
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
