//! What a query may ask for.

use std::ffi::c_char;
use std::ptr;

use astard_sys as sys;

use crate::callback::Closures;
use crate::error::{c_text, or_null};
use crate::{Node, Place, Result};

/// The steps that may be taken on a grid.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Moves {
    /// Left, right, up and down.
    #[default]
    Four,
    /// A diagonal needs both side cells open.
    Eight,
    /// A diagonal needs one side cell open.
    EightOneSide,
    /// A diagonal may pass between two walls.
    EightAny,
    /// Makes a map's cells hexes, with the odd rows shoved right by half a cell. No query can change that.
    HexOddRows,
    /// Likewise with the even rows.
    HexEvenRows,
    /// Likewise with the odd columns shoved down.
    HexOddColumns,
    /// Likewise with the even columns.
    HexEvenColumns,
    /// Across the faces of voxels.
    Six,
    /// To any voxel around, if the whole box that the step spans is open.
    TwentySix,
    /// Straight lines through a square grid, from corner to corner of its walls.
    AnyAngle,
}

impl Moves {
    pub(crate) const ALL: [Self; 11] = [
        Self::Four,
        Self::Eight,
        Self::EightOneSide,
        Self::EightAny,
        Self::HexOddRows,
        Self::HexEvenRows,
        Self::HexOddColumns,
        Self::HexEvenColumns,
        Self::Six,
        Self::TwentySix,
        Self::AnyAngle,
    ];
    const NAMES: [&'static str; 11] = [
        "4\0",
        "8\0",
        "8-one-side\0",
        "8-any\0",
        "hex-odd-rows\0",
        "hex-even-rows\0",
        "hex-odd-columns\0",
        "hex-even-columns\0",
        "6\0",
        "26\0",
        "any-angle\0",
    ];

    pub(crate) fn c_name(moves: Option<Self>) -> *const c_char {
        moves.map_or(ptr::null(), |moves| Self::NAMES[moves as usize].as_ptr().cast())
    }

    pub(crate) fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|&moves| Self::NAMES[moves as usize].strip_suffix('\0') == Some(name))
    }
}

/// How a path is found.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Algorithm {
    /// The fastest exact method that fits. With a chosen heuristic or a trace, A*.
    #[default]
    Auto,
    /// Ordered by g + weight * h.
    AStar,
    /// Ordered by h alone.
    Greedy,
    /// Jump point search, on uniform grids.
    Jps,
    /// A look-up in a prepared map.
    Index,
}

impl Algorithm {
    pub(crate) fn c_name(self) -> *const c_char {
        let name = match self {
            Self::Auto => return ptr::null(),
            Self::AStar => "astar\0",
            Self::Greedy => "greedy\0",
            Self::Jps => "jps\0",
            Self::Index => "index\0",
        };
        name.as_ptr().cast()
    }
}

/// What a closure promises about its estimates. An answer is marked optimal on the strength of this.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(u32)]
pub enum Promise {
    /// No guarantee.
    #[default]
    Nothing = sys::ASTAR_PROMISES_NOTHING,
    /// No estimate exceeds the cost to the cheapest goal.
    Admissible = sys::ASTAR_ADMISSIBLE,
    /// Admissible, and no step lowers the estimate by more than it costs.
    Consistent = sys::ASTAR_CONSISTENT,
}

/// What guides a search.
#[derive(Clone, Copy, Default)]
pub enum Heuristic<'a> {
    /// The strongest cheap one that is safe for the map.
    #[default]
    Auto,
    /// A plugin, by name.
    Plugin(&'a str),
    /// Estimates the cost from a node to the cheapest goal.
    Closure(&'a (dyn Fn(Node) -> f64 + Sync), Promise),
}

/// How much of a path is built.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(u32)]
pub enum PathForm {
    /// Every node.
    #[default]
    Full = sys::ASTAR_PATH_FULL,
    /// On a grid, only the ends and the turns.
    Waypoints = sys::ASTAR_PATH_WAYPOINTS,
    /// The cost alone.
    None = sys::ASTAR_PATH_NONE,
}

/// Called on the caller's thread about 20 times a second with a fraction of 1. Returning false cancels.
pub type ProgressFn<'a> = &'a (dyn Fn(f64) -> bool + Sync);

/// The options of a query. Distance fields and cost matrices read only those from `moves` to `progress`.
#[derive(Clone, Copy)]
pub struct Options<'a> {
    /// The map's own by default.
    pub moves: Option<Moves>,
    /// Points are world positions, and a grid's costs and distances are in metres.
    pub world: bool,
    /// Blocked for this call only.
    pub avoid: &'a [Place<'a>],
    /// A square of cells, placed by its top-left one.
    pub agent_size: u32,
    /// A round body, placed by its centre.
    pub radius: f64,
    /// How far a blocked start or goal may be moved.
    pub snap: f64,
    /// Nothing dearer is looked at.
    pub max_cost: Option<f64>,
    /// Costs for classes of cell, such as "12=5,W=inf".
    pub terrain: Option<&'a str>,
    /// For each right angle, in proportion.
    pub turn_cost: f64,
    /// A radius and a cost: cells cost up to so much more next to a wall, falling evenly to nothing at the radius.
    pub clearance: Option<(f64, f64)>,
    /// For batches and cost matrices; 0 for one per core.
    pub threads: u32,
    /// A [`Search`](crate::Search) is its own progress, and calls this only while a heuristic builds its tables.
    pub progress: Option<ProgressFn<'a>>,
    /// How the path is found.
    pub algorithm: Algorithm,
    /// What guides the search.
    pub heuristic: Heuristic<'a>,
    /// What A* multiplies the estimate by.
    pub weight: f64,
    /// Stops on the way, in order.
    pub via: &'a [Place<'a>],
    /// Other places that the path may start at. Of all the starts, the cheapest wins.
    pub more_starts: &'a [Place<'a>],
    /// Any node this near a goal, in a straight line, will do.
    pub within: f64,
    /// When no goal can be reached, go as near as possible.
    pub partial: bool,
    /// Straight segments between cell centres.
    pub smooth: bool,
    /// Stop after this many.
    pub max_expansions: Option<u64>,
    /// How much of the path is built.
    pub path_form: PathForm,
    /// Have a [`Search`](crate::Search) record its events.
    pub trace: bool,
}

impl Default for Options<'_> {
    fn default() -> Self {
        Self {
            moves: None,
            world: false,
            avoid: &[],
            agent_size: 1,
            radius: 0.0,
            snap: 0.0,
            max_cost: None,
            terrain: None,
            turn_cost: 0.0,
            clearance: None,
            threads: 0,
            progress: None,
            algorithm: Algorithm::Auto,
            heuristic: Heuristic::Auto,
            weight: 1.0,
            via: &[],
            more_starts: &[],
            within: 0.0,
            partial: false,
            smooth: false,
            max_expansions: None,
            path_form: PathForm::Full,
            trace: false,
        }
    }
}

impl Options<'_> {
    /// Makes a call with these options as the library takes them, then raises any panic from `closures`.
    pub(crate) fn pass<T>(
        &self,
        closures: &Closures,
        call: impl FnOnce(&sys::astar_options) -> Result<T>,
    ) -> Result<T> {
        let (plugin, promise) = match self.heuristic {
            Heuristic::Auto => (None, Promise::Nothing),
            Heuristic::Plugin(name) => (Some(c_text(name)?), Promise::Nothing),
            Heuristic::Closure(_, promise) => (None, promise),
        };
        let terrain = self.terrain.map(c_text).transpose()?;
        let (clearance, clearance_cost) = self.clearance.unwrap_or_default();
        let outcome = call(&sys::astar_options {
            moves: Moves::c_name(self.moves),
            avoid: self.avoid.as_ptr().cast(),
            avoid_count: self.avoid.len(),
            radius: self.radius,
            snap: self.snap,
            max_cost: self.max_cost.unwrap_or(f64::INFINITY),
            progress: closures.progress_callback(),
            progress_user: closures.user(),
            threads: self.threads,
            agent_size: self.agent_size,
            world: self.world,
            partial: self.partial,
            smooth: self.smooth,
            trace: self.trace,
            path_form: self.path_form as u32,
            algorithm: self.algorithm.c_name(),
            heuristic: or_null(&plugin),
            estimate: closures.estimate_callback(),
            estimate_user: closures.user(),
            weight: self.weight,
            via: self.via.as_ptr().cast(),
            via_count: self.via.len(),
            more_starts: self.more_starts.as_ptr().cast(),
            more_start_count: self.more_starts.len(),
            within: self.within,
            max_expansions: self.max_expansions.unwrap_or(sys::ASTAR_UNLIMITED),
            promise: promise as u32,
            terrain: or_null(&terrain),
            turn_cost: self.turn_cost,
            clearance,
            clearance_cost,
            ..Default::default()
        });
        closures.panic.resume();
        outcome
    }
}
