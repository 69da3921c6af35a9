use std::ffi::{c_char, c_int, c_void};

pub const ASTAR_UNLIMITED: u64 = u64::MAX;
pub const ASTAR_NONE: u32 = u32::MAX;

pub type astar_status = u32;
pub const ASTAR_OK: astar_status = 0;
pub const ASTAR_INVALID_INPUT: astar_status = 1;
pub const ASTAR_NOT_FOUND: astar_status = 2;
pub const ASTAR_OVER_LIMIT: astar_status = 3;
pub const ASTAR_CALLBACK_FAILED: astar_status = 4;
pub const ASTAR_CONFLICT: astar_status = 5;
pub const ASTAR_CANCELLED: astar_status = 6;
pub const ASTAR_SYSTEM_ERROR: astar_status = 7;

pub const ASTAR_PLACE_POINT: u32 = 0;
pub const ASTAR_PLACE_NAME: u32 = 1;
pub const ASTAR_PLACE_NODE: u32 = 2;

pub const ASTAR_PROMISES_NOTHING: u32 = 0;
pub const ASTAR_ADMISSIBLE: u32 = 1;
pub const ASTAR_CONSISTENT: u32 = 2;

pub const ASTAR_PATH_FULL: u32 = 0;
pub const ASTAR_PATH_WAYPOINTS: u32 = 1;
pub const ASTAR_PATH_NONE: u32 = 2;

pub type astar_outcome = u32;
pub const ASTAR_FOUND: astar_outcome = 0;
pub const ASTAR_PARTIAL: astar_outcome = 1;
pub const ASTAR_UNREACHABLE: astar_outcome = 2;
pub const ASTAR_START_BLOCKED: astar_outcome = 3;
pub const ASTAR_GOAL_BLOCKED: astar_outcome = 4;
pub const ASTAR_LIMIT_REACHED: astar_outcome = 5;

pub const ASTAR_OPENED: u32 = 0;
pub const ASTAR_EXPANDED: u32 = 1;

pub type astar_node = u32;
pub type astar_progress_callback = Option<unsafe extern "C" fn(user: *mut c_void, fraction: f64) -> c_int>;
pub type astar_estimate_callback = Option<
    unsafe extern "C" fn(
        user: *mut c_void,
        nodes: *const astar_node,
        count: usize,
        estimates: *mut f64,
    ) -> c_int,
>;

#[repr(C)]
pub struct astar_solver {
    _opaque: [u8; 0],
}

#[repr(C)]
pub struct astar_map {
    _opaque: [u8; 0],
}

#[repr(C)]
pub struct astar_search {
    _opaque: [u8; 0],
}

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct astar_error {
    pub message: [c_char; 1024],
}

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct astar_point {
    pub x: f64,
    pub y: f64,
}

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct astar_place {
    pub kind: u32,
    pub node: astar_node,
    pub point: astar_point,
    pub name: *const c_char,
    pub name_length: usize,
}

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct astar_solver_options {
    pub size: usize,
    pub plugins: *const *const c_char,
    pub plugin_count: usize,
    pub max_bytes: usize,
}

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct astar_solver_info {
    pub heuristics: *const *const c_char,
    pub heuristic_count: usize,
    pub warnings: *const *const c_char,
    pub warning_count: usize,
}

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct astar_grid_options {
    pub size: usize,
    pub moves: *const c_char,
    pub resolution: f64,
    pub origin: astar_point,
    pub yaw: f64,
}

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct astar_arc {
    pub tail: astar_node,
    pub head: astar_node,
    pub weight: f64,
}

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct astar_graph_options {
    pub size: usize,
    pub names: *const *const c_char,
    pub points: *const astar_point,
    pub first_number: u32,
    pub geographic: bool,
}

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct astar_load_options {
    pub size: usize,
    pub moves: *const c_char,
    pub nodes: *const c_char,
    pub coordinates: *const c_char,
    pub cost_column: *const c_char,
    pub wall: *const c_char,
    pub terrain: *const c_char,
    pub undirected: bool,
}

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct astar_map_info {
    pub size: usize,
    pub revision: u64,
    pub width: usize,
    pub height: usize,
    pub node_count: usize,
    pub arc_count: usize,
    pub moves: *const c_char,
    pub index_bytes: usize,
    pub resolution: f64,
    pub origin: astar_point,
    pub yaw: f64,
    pub first_number: u32,
    pub has_positions: bool,
    pub geographic: bool,
}

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct astar_cell_change {
    pub x: i32,
    pub y: i32,
    pub width: i32,
    pub height: i32,
    pub cost: f64,
}

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct astar_arc_change {
    pub arc: u32,
    pub tail: astar_place,
    pub head: astar_place,
    pub weight: f64,
}

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct astar_edit {
    pub size: usize,
    pub cells: *const astar_cell_change,
    pub cell_count: usize,
    pub arcs: *const astar_arc_change,
    pub arc_count: usize,
    pub expected_revision: u64,
}

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct astar_prepare_options {
    pub size: usize,
    pub moves: *const c_char,
    pub max_bytes: usize,
    pub progress: astar_progress_callback,
    pub progress_user: *mut c_void,
    pub threads: u32,
}

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct astar_options {
    pub size: usize,
    pub moves: *const c_char,
    pub avoid: *const astar_place,
    pub avoid_count: usize,
    pub radius: f64,
    pub snap: f64,
    pub max_cost: f64,
    pub progress: astar_progress_callback,
    pub progress_user: *mut c_void,
    pub threads: u32,
    pub agent_size: u32,
    pub world: bool,
    pub partial: bool,
    pub smooth: bool,
    pub trace: bool,
    pub path_form: u32,
    pub algorithm: *const c_char,
    pub heuristic: *const c_char,
    pub estimate: astar_estimate_callback,
    pub estimate_user: *mut c_void,
    pub weight: f64,
    pub within: f64,
    pub max_expansions: u64,
    pub promise: u32,
}

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct astar_result {
    pub outcome: astar_outcome,
    pub optimal: bool,
    pub cost: f64,
    pub path: *const astar_node,
    pub states: *const u64,
    pub path_length: usize,
    pub arcs: *const u32,
    pub arc_count: usize,
    pub goal: u32,
    pub snapped_start: astar_node,
    pub snapped_goal: astar_node,
    pub algorithm: *const c_char,
    pub heuristic: *const c_char,
    pub expanded: u64,
    pub opened: u64,
    pub revision: u64,
    pub micros: f64,
}

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct astar_query {
    pub start: astar_place,
    pub goals: *const astar_place,
    pub goal_count: usize,
}

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct astar_reached {
    pub node: astar_node,
    pub cost: f64,
}

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct astar_field {
    pub reached: *const astar_reached,
    pub count: usize,
    pub revision: u64,
}

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct astar_event {
    pub node: u64,
    pub parent: u64,
    pub g: f64,
    pub f: f64,
    pub kind: u32,
}

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct astar_progress {
    pub done: bool,
    pub expanded: u64,
    pub opened: u64,
    pub open: u64,
    pub bound: f64,
    pub events: *const astar_event,
    pub event_count: usize,
}

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct astar_successor {
    pub state: u64,
    pub cost: f64,
}

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct astar_implicit {
    pub size: usize,
    pub user: *mut c_void,
    pub successors: Option<
        unsafe extern "C" fn(
            user: *mut c_void,
            state: u64,
            successors: *mut *const astar_successor,
            count: *mut usize,
        ) -> c_int,
    >,
    pub is_goal: Option<unsafe extern "C" fn(user: *mut c_void, state: u64, is_goal: *mut bool) -> c_int>,
    pub estimate: Option<unsafe extern "C" fn(user: *mut c_void, state: u64, estimate: *mut f64) -> c_int>,
    pub algorithm: *const c_char,
    pub weight: f64,
    pub max_cost: f64,
    pub max_expansions: u64,
    pub max_bytes: usize,
    pub promise: u32,
    pub trace: bool,
}
