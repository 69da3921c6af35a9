//! `astar_plugin.h` in Rust. The header says what each field means.

use std::ffi::{c_char, c_void};

pub const ABI_VERSION: u32 = 1;
pub const CONSISTENT: u32 = 2;
pub const GRID: u32 = 0;

pub type Node = u32;
/// Null for success, and otherwise a reason in static storage.
pub type Failure = *const c_char;

#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct Arc {
    pub head: Node,
    pub cost: f64,
}

#[repr(C)]
pub struct Map {
    pub size: u32,
    pub kind: u32,
    pub node_count: u32,
    pub width: u32,
    pub height: u32,
    pub has_diagonals: u32,
    pub cost_per_length: f64,
    pub points: *const f64,
    pub unit_vectors: *const f64,
    pub arcs: unsafe extern "C" fn(&Map, Node, *mut Arc, usize) -> usize,
    pub host: *const c_void,
    pub count_memory: unsafe extern "C" fn(&Map, usize),
}

#[repr(C)]
pub struct Search<'a> {
    pub map: &'a Map,
    pub map_state: *mut c_void,
    pub start: Node,
    pub goals: *const Node,
    pub goal_count: usize,
    pub state: *mut c_void,
}

#[repr(C)]
pub struct Descriptor {
    pub abi_version: u32,
    pub size: u32,
    pub name: *const c_char,
    pub description: *const c_char,
    pub open_map: unsafe extern "C" fn(&Map, *mut u32, *mut *mut c_void) -> Failure,
    pub close_map: Option<unsafe extern "C" fn(*mut c_void)>,
    pub begin_search: Option<unsafe extern "C" fn(&mut Search) -> Failure>,
    pub estimate: unsafe extern "C" fn(&Search, *const Node, usize, *mut f64),
    pub end_search: Option<unsafe extern "C" fn(&mut Search)>,
}

// SAFETY: its pointers lead to constant text.
unsafe impl Sync for Descriptor {}

impl Map {
    /// Numbers the nodes from 0 to `node_count - 1`, for a plugin's own tables.
    pub fn index(&self, node: Node) -> usize {
        let index = if self.kind == GRID { (node >> 16) * self.width + (node & 0xFFFF) } else { node };
        index as usize
    }

    pub fn nodes(&self) -> impl Iterator<Item = Node> + '_ {
        (0..self.node_count).map(|index| {
            if self.kind == GRID {
                ((index / self.width) << 16) | (index % self.width)
            } else {
                index
            }
        })
    }

    pub fn arcs_from<'a>(&self, node: Node, room: &'a mut Vec<Arc>) -> &'a [Arc] {
        loop {
            // SAFETY: the solver writes no more arcs than it is told there is room for.
            let count = unsafe { (self.arcs)(self, node, room.as_mut_ptr(), room.len()) };
            if count <= room.len() {
                return &room[..count];
            }
            room.resize(count, Arc::default());
        }
    }
}
