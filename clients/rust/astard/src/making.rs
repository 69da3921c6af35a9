//! Making maps: from cells, arcs and files.

use std::ffi::CStr;
use std::path::Path;
use std::ptr;

use astard_sys as sys;

use crate::error::{c_path, c_text, make, or_null};
use crate::{Error, Map, Metric, Moves, Point, Result};

/// A grid's move rule, and its place in the world.
#[derive(Clone, Copy, Debug, Default)]
pub struct GridOptions {
    /// The rule for queries that name none.
    pub moves: Moves,
    /// Metres per cell, for queries with `world`; 0 for a grid with no place in the world.
    pub resolution: f64,
    /// The lower-left corner, in metres.
    pub origin: Point,
    /// Radians, anticlockwise about the origin.
    pub yaw: f64,
}

/// A way from one numbered node to another.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct Arc {
    /// Where it starts.
    pub tail: u32,
    /// Where it ends.
    pub head: u32,
    /// Zero or more; [`WALL`](crate::WALL) closes it until an edit opens it.
    pub weight: f64,
}

/// What the points of a graph mean.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Coordinates {
    /// Places on a plane.
    #[default]
    Planar,
    /// Longitude and latitude in degrees.
    Geographic,
}

/// A graph's names and coordinates.
#[derive(Clone, Copy, Debug, Default)]
pub struct GraphOptions<'a> {
    /// One per node; by default they are called "0", "1" and so on.
    pub names: Option<&'a [&'a str]>,
    /// One per node.
    pub points: Option<&'a [Point]>,
    /// What `points` mean.
    pub coordinates: Coordinates,
}

/// What a table or an array in a file is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TableFormat {
    /// A row for each edge of a graph.
    Edges,
    /// A row and a column for each node of a graph.
    Adjacency,
    /// The cells of a grid.
    Matrix,
}

/// A one-way link: from one cell, to another, and the cost.
pub type Link = ((i32, i32), (i32, i32), f64);

/// The command's load options.
#[derive(Clone, Copy, Debug, Default)]
pub struct LoadOptions<'a> {
    /// By default, what is usual for the format.
    pub moves: Option<Moves>,
    /// The file of a graph's coordinates.
    pub nodes: Option<&'a Path>,
    /// What those mean.
    pub coordinates: Option<Coordinates>,
    /// The column of an edge table that holds the weight.
    pub cost_column: Option<&'a str>,
    /// Every edge goes both ways.
    pub undirected: bool,
    /// The number or letter that marks a wall, or "none".
    pub wall: Option<&'a str>,
    /// Costs of map letters, such as "S=3,W=8".
    pub terrain: Option<&'a str>,
    /// What a table is, where the file does not say.
    pub format: Option<TableFormat>,
    /// The columns that hold the tail and the head of each edge.
    pub columns: Option<(&'a str, &'a str)>,
    /// The cost of unknown, no-data and empty cells. By default they are walls.
    pub unknown: Option<f64>,
    /// Letters that are floor in a text grid, such as "AB". A letter that stands once names its cell.
    pub letters: Option<&'a str>,
    /// One-way links between a grid's cells.
    pub links: &'a [Link],
    /// The layers of a Tiled map, between commas, or the band of a GeoTIFF.
    pub layer: Option<&'a str>,
    /// Who travels on OpenStreetMap: "car" (the default), "bike", "foot", a file, or YAML in braces.
    pub profile: Option<&'a str>,
    /// What their routes keep low.
    pub metric: Option<Metric>,
}

impl GridOptions {
    fn raw(&self, overlay: &CStr) -> sys::astar_grid_options {
        let origin = sys::astar_point { x: self.origin.x, y: self.origin.y };
        let moves = Moves::c_name(Some(self.moves));
        sys::astar_grid_options {
            moves,
            resolution: self.resolution,
            origin,
            yaw: self.yaw,
            overlay: overlay.as_ptr(),
            ..Default::default()
        }
    }
}

impl LoadOptions<'_> {
    fn pass(&self, call: impl FnOnce(&sys::astar_load_options) -> Result<Map>) -> Result<Map> {
        let nodes = self.nodes.map(c_path).transpose()?;
        let coordinates =
            self.coordinates.map(|kind| c_text(format!("{kind:?}").to_lowercase())).transpose()?;
        let cost_column = self.cost_column.map(c_text).transpose()?;
        let wall = self.wall.map(c_text).transpose()?;
        let terrain = self.terrain.map(c_text).transpose()?;
        let format = self.format.map(|kind| c_text(format!("{kind:?}").to_lowercase())).transpose()?;
        let columns = self.columns.map(|(tail, head)| c_text(format!("{tail},{head}"))).transpose()?;
        let unknown = self.unknown.map(|cost| c_text(cost.to_string())).transpose()?;
        let letters = self.letters.map(c_text).transpose()?;
        let layer = self.layer.map(c_text).transpose()?;
        let profile = self.profile.map(c_text).transpose()?;
        let metric = self.metric.map(|kind| c_text(format!("{kind:?}").to_lowercase())).transpose()?;
        let links =
            self.links.iter().map(|((x, y), (to_x, to_y), cost)| format!("{x},{y} {to_x},{to_y} {cost}"));
        let links = c_text(links.collect::<Vec<_>>().join(";"))?;
        call(&sys::astar_load_options {
            moves: Moves::c_name(self.moves),
            nodes: or_null(&nodes),
            coordinates: or_null(&coordinates),
            cost_column: or_null(&cost_column),
            wall: or_null(&wall),
            terrain: or_null(&terrain),
            undirected: self.undirected,
            format: or_null(&format),
            columns: or_null(&columns),
            unknown: or_null(&unknown),
            letters: or_null(&letters),
            links: links.as_ptr(),
            layer: or_null(&layer),
            profile: or_null(&profile),
            metric: or_null(&metric),
            ..Default::default()
        })
    }
}

type VoxelBuilder<Cell> = unsafe extern "C" fn(
    usize,
    usize,
    usize,
    *const Cell,
    *const sys::astar_grid_options,
    *mut *mut sys::astar_map,
    *mut sys::astar_error,
) -> sys::astar_status;

/// The library takes the lengths of arrays on trust.
fn check_length<T>(what: &str, items: &[T], needed: usize) -> Result<()> {
    if items.len() == needed {
        return Ok(());
    }
    Err(Error::invalid(format!("the map needs {needed} {what}, not {}", items.len())))
}

// SAFETY, for each block: the arrays have the lengths that the library reads, and outlive the call.
impl Map {
    /// A grid whose cell `(x, y)` is a wall where `walls[y * width + x]` is true.
    pub fn from_walls(width: usize, height: usize, walls: &[bool], options: &GridOptions) -> Result<Self> {
        Self::walls_under(Default::default(), width, height, walls, options)
    }

    pub(crate) fn walls_under(
        overlay: &CStr,
        width: usize,
        height: usize,
        walls: &[bool],
        options: &GridOptions,
    ) -> Result<Self> {
        check_length("cells", walls, width.saturating_mul(height))?;
        let (cells, options) = (walls.as_ptr().cast(), options.raw(overlay));
        make(|map, error| unsafe { sys::astar_map_from_walls(width, height, cells, &options, map, error) })
            .map(Self)
    }

    /// A grid whose cells have costs of zero or more, or [`WALL`](crate::WALL).
    pub fn from_costs(width: usize, height: usize, costs: &[f64], options: &GridOptions) -> Result<Self> {
        Self::costs_under(Default::default(), width, height, costs, options)
    }

    pub(crate) fn costs_under(
        overlay: &CStr,
        width: usize,
        height: usize,
        costs: &[f64],
        options: &GridOptions,
    ) -> Result<Self> {
        check_length("cells", costs, width.saturating_mul(height))?;
        let (cells, options) = (costs.as_ptr(), options.raw(overlay));
        make(|map, error| unsafe { sys::astar_map_from_costs(width, height, cells, &options, map, error) })
            .map(Self)
    }

    /// Voxels, of which `(x, y, z)` is a wall where `walls[(z * height + y) * width + x]` is true.
    ///
    /// ```
    /// use astard::{Map, Moves, Solver};
    ///
    /// let map = Map::from_voxel_walls((3, 3, 3), &[false; 27], Moves::Six)?;
    /// let answer = Solver::new()?.solve(&map, (0, 0, 0), (0, 0, 2), &Default::default())?;
    /// assert_eq!(map.info()?.voxel(answer.path()[1]), (0, 0, 1));
    /// # Ok::<(), astard::Error>(())
    /// ```
    pub fn from_voxel_walls(size: (usize, usize, usize), walls: &[bool], moves: Moves) -> Result<Self> {
        Self::from_voxels(size, walls, moves, sys::astar_map_from_voxel_walls)
    }

    /// Voxels that have costs of zero or more, or [`WALL`](crate::WALL).
    pub fn from_voxel_costs(size: (usize, usize, usize), costs: &[f64], moves: Moves) -> Result<Self> {
        Self::from_voxels(size, costs, moves, sys::astar_map_from_voxel_costs)
    }

    /// `Raw` is how C spells `Cell`.
    fn from_voxels<Cell, Raw>(
        (width, height, depth): (usize, usize, usize),
        cells: &[Cell],
        moves: Moves,
        build: VoxelBuilder<Raw>,
    ) -> Result<Self> {
        check_length("voxels", cells, width.saturating_mul(height).saturating_mul(depth))?;
        let (cells, options) =
            (cells.as_ptr().cast(), GridOptions { moves, ..Default::default() }.raw(Default::default()));
        make(|map, error| unsafe { build(width, height, depth, cells, &options, map, error) }).map(Self)
    }

    /// A directed graph. Answers and edits call an arc by its place in `arcs`.
    ///
    /// ```
    /// use astard::{Arc, GraphOptions, Map, Solver};
    ///
    /// let arcs = [(0, 1, 2.0), (1, 2, 2.0), (0, 2, 5.0)].map(|(tail, head, weight)| Arc { tail, head, weight });
    /// let names = Some(&["depot", "bridge", "gate"][..]);
    /// let map = Map::from_arcs(3, &arcs, &GraphOptions { names, ..Default::default() })?;
    /// let answer = Solver::new()?.solve(&map, "depot", "gate", &Default::default())?;
    /// assert_eq!(answer.arcs(), [0, 1]);
    /// assert_eq!(map.node_name(answer.path()[1])?, "bridge");
    /// # Ok::<(), astard::Error>(())
    /// ```
    pub fn from_arcs(node_count: usize, arcs: &[Arc], options: &GraphOptions) -> Result<Self> {
        Self::numbered_from(0, node_count, arcs, &[], options)
    }

    pub(crate) fn numbered_from(
        first_number: u32,
        node_count: usize,
        arcs: &[Arc],
        street_plan: &[u8],
        options: &GraphOptions,
    ) -> Result<Self> {
        options.names.map_or(Ok(()), |names| check_length("names", names, node_count))?;
        options.points.map_or(Ok(()), |points| check_length("points", points, node_count))?;
        let given = options.names.unwrap_or_default();
        // In one piece of memory, since a string for each name takes longer than making the graph.
        let joined = given.join("\0") + "\0";
        if joined.bytes().filter(|&byte| byte == 0).count() > given.len() {
            given.iter().try_for_each(|name| c_text(name).map(drop))?;
        }
        let starts = given.iter().scan(0, |end, name| Some(std::mem::replace(end, *end + name.len() + 1)));
        let names: Vec<_> = starts.map(|start| joined[start..].as_ptr().cast()).collect();
        let options = sys::astar_graph_options {
            names: options.names.map_or(ptr::null(), |_| names.as_ptr()),
            points: options.points.map_or(ptr::null(), |points| points.as_ptr().cast()),
            first_number,
            street_plan: street_plan.as_ptr().cast(),
            street_plan_bytes: street_plan.len(),
            geographic: options.coordinates == Coordinates::Geographic,
            ..Default::default()
        };
        let (count, arcs) = (arcs.len(), arcs.as_ptr().cast());
        make(|map, error| unsafe { sys::astar_map_from_arcs(node_count, arcs, count, &options, map, error) })
            .map(Self)
    }

    /// Reads a file in any format that the command reads.
    pub fn load(path: impl AsRef<Path>, options: &LoadOptions) -> Result<Self> {
        let path = c_path(path.as_ref())?;
        options.pass(|options| {
            make(|map, error| unsafe { sys::astar_map_load(path.as_ptr(), options, map, error) }).map(Self)
        })
    }

    /// The same for a file's content. It opens no other file.
    pub fn parse(content: impl AsRef<[u8]>, options: &LoadOptions) -> Result<Self> {
        let content = content.as_ref();
        let (bytes, length) = (content.as_ptr().cast(), content.len());
        options.pass(|options| {
            make(|map, error| unsafe { sys::astar_map_parse(bytes, length, options, map, error) }).map(Self)
        })
    }
}
