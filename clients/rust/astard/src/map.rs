//! A map, and reading it back.

use std::path::Path;
use std::ptr::NonNull;

use astard_sys as sys;

use crate::error::{borrow_name, c_path, call, written_by};
use crate::{Arc, Coordinates, Moves, Node, Point, Result};

/// A grid or a graph. It can be edited and prepared while other threads search it.
#[derive(Debug)]
pub struct Map(pub(crate) NonNull<sys::astar_map>);

// SAFETY: the library lets any number of threads use a map.
unsafe impl Send for Map {}
unsafe impl Sync for Map {}

/// A map as it stands.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct MapInfo {
    /// It starts at 1, and grows with each edit.
    pub revision: u64,
    /// 0 for a graph.
    pub width: usize,
    /// 0 for a graph.
    pub height: usize,
    /// 0 unless it is of voxels.
    pub depth: usize,
    /// On a grid, walls count too.
    pub node_count: usize,
    /// 0 for a grid.
    pub arc_count: usize,
    /// None for a graph.
    pub moves: Option<Moves>,
    /// 0 until the map is prepared, and while an index that edits have outgrown is rebuilt.
    pub index_bytes: usize,
    /// Metres per cell, or 0 unless it is a grid with a place in the world.
    pub resolution: f64,
    /// The lower-left corner, in metres.
    pub origin: Point,
    /// Radians, anticlockwise about the origin.
    pub yaw: f64,
    /// What a graph's positions mean, if it has any.
    pub coordinates: Option<Coordinates>,
    /// Set if a graph's nodes are called by consecutive numbers: a node's name is this plus its [`Node`].
    pub first_number: Option<u32>,
    /// What edits have removed keeps its number, so `node_count` includes these.
    pub removed_node_count: usize,
    /// Likewise for `arc_count`.
    pub removed_arc_count: usize,
    /// 0 unless it is from OpenStreetMap, as are the rest.
    pub way_count: usize,
    /// The turn restrictions that routes obey.
    pub restriction_count: usize,
    /// Those that were incomplete, or whose members did not meet.
    pub restrictions_left_out: usize,
}

impl MapInfo {
    /// Where a node of a map of voxels is, as `(x, y, z)`. It panics for a graph.
    pub fn voxel(&self, Node(node): Node) -> (i32, i32, i32) {
        let (node, row) = (node as usize, node as usize / self.width);
        ((node % self.width) as i32, (row % self.height) as i32, (row / self.height) as i32)
    }
}

// SAFETY, for each block: the handle is live, and each array has the length that is passed with it.
impl Map {
    /// Its size, revision, index and place in the world.
    ///
    /// ```
    /// use astard::{GridOptions, Map, Point};
    ///
    /// let origin = Point { x: -3.0, y: 2.0 };
    /// let frame = GridOptions { resolution: 0.05, origin, yaw: 1.0, ..Default::default() };
    /// let info = Map::from_walls(3, 2, &[false; 6], &frame)?.info()?;
    /// assert_eq!((info.width, info.resolution, info.origin, info.yaw), (3, 0.05, origin, 1.0));
    /// # Ok::<(), astard::Error>(())
    /// ```
    pub fn info(&self) -> Result<MapInfo> {
        let mut info = sys::astar_map_info::default();
        call(|error| unsafe { sys::astar_map_describe(self.0.as_ptr(), &mut info, error) })?;
        let coordinates = if info.geographic { Coordinates::Geographic } else { Coordinates::Planar };
        Ok(MapInfo {
            revision: info.revision,
            width: info.width,
            height: info.height,
            depth: info.depth,
            node_count: info.node_count,
            arc_count: info.arc_count,
            moves: if info.moves.is_null() { None } else { Moves::named(unsafe { borrow_name(info.moves) }) },
            index_bytes: info.index_bytes,
            resolution: info.resolution,
            origin: Point { x: info.origin.x, y: info.origin.y },
            yaw: info.yaw,
            coordinates: (info.has_positions && info.width == 0).then_some(coordinates),
            first_number: (info.first_number != sys::ASTAR_NONE).then_some(info.first_number),
            removed_node_count: info.removed_node_count,
            removed_arc_count: info.removed_arc_count,
            way_count: info.way_count,
            restriction_count: info.restriction_count,
            restrictions_left_out: info.restrictions_left_out,
        })
    }

    /// A grid's costs, row by row, and for voxels layer by layer.
    pub fn costs(&self) -> Result<Vec<f64>> {
        let mut costs = vec![0.0; self.info()?.node_count];
        call(|error| unsafe {
            sys::astar_map_costs(self.0.as_ptr(), costs.as_mut_ptr(), costs.len(), error)
        })?;
        Ok(costs)
    }

    /// A grid's classes, one-way cells and links, as the lines that follow its cells in a saved file.
    pub fn overlay(&self) -> Result<Vec<u8>> {
        written_by(|text, capacity, length, error| unsafe {
            sys::astar_map_overlay(self.0.as_ptr(), text, capacity, length, error)
        })
    }

    /// What a graph has beyond its nodes and arcs, for a daemon.
    #[cfg(feature = "daemon")]
    pub(crate) fn street_plan(&self) -> Result<Vec<u8>> {
        let (map, mut info) = (self.0.as_ptr(), sys::astar_map_info::default());
        call(|error| unsafe { sys::astar_map_describe(map, &mut info, error) })?;
        let mut plan = vec![0u8; info.street_plan_bytes];
        call(|error| unsafe {
            sys::astar_map_street_plan(map, plan.as_mut_ptr().cast(), plan.len(), error)
        })?;
        Ok(plan)
    }

    /// A graph's arcs.
    pub fn arcs(&self) -> Result<Vec<Arc>> {
        let mut arcs = vec![Arc::default(); self.info()?.arc_count];
        call(|error| unsafe {
            sys::astar_map_arcs(self.0.as_ptr(), arcs.as_mut_ptr().cast(), arcs.len(), error)
        })?;
        Ok(arcs)
    }

    /// The nodes and the arcs of a graph that edits have removed, in order.
    pub fn removed(&self) -> Result<(Vec<Node>, Vec<u32>)> {
        let info = self.info()?;
        let (mut nodes, mut arcs) = (vec![Node(0); info.removed_node_count], vec![0; info.removed_arc_count]);
        let (map, room) = (self.0.as_ptr(), nodes.as_mut_ptr().cast());
        call(|error| unsafe {
            sys::astar_map_removed(map, room, nodes.len(), arcs.as_mut_ptr(), arcs.len(), error)
        })?;
        Ok((nodes, arcs))
    }

    /// Each cell's centre in metres, or each graph node's coordinates.
    pub fn positions(&self, nodes: &[Node]) -> Result<Vec<Point>> {
        let mut points = vec![Point::default(); nodes.len()];
        let out = points.as_mut_ptr().cast();
        call(|error| unsafe {
            sys::astar_map_positions(self.0.as_ptr(), nodes.as_ptr().cast(), nodes.len(), out, error)
        })?;
        Ok(points)
    }

    /// The name of a graph's node, "x,y" or "x,y,z".
    pub fn node_name(&self, Node(node): Node) -> Result<String> {
        let name = written_by(|text, capacity, length, error| unsafe {
            sys::astar_map_node_name(self.0.as_ptr(), node, text, capacity, length, error)
        })?;
        Ok(String::from_utf8_lossy(&name).into_owned())
    }

    /// Writes a file that loads to the same map, and prepared if this one is.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        let path = c_path(path.as_ref())?;
        call(|error| unsafe { sys::astar_map_save(self.0.as_ptr(), path.as_ptr(), error) })
    }
}

impl Drop for Map {
    fn drop(&mut self) {
        // SAFETY: the handle is ours, and searches keep their own share of the map.
        unsafe { sys::astar_map_free(self.0.as_ptr()) }
    }
}
