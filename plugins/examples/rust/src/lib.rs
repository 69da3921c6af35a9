//! A heuristic for any map, with state per map and per search.
//!
//! It counts each node's hops from an anchor, once. An arc raises that count by one at most, so a goal that lies
//! `n` hops further out than a node is at least `n` of the cheapest arc away from it.

mod abi;

use std::collections::VecDeque;
use std::ffi::c_void;
use std::{mem, ptr, slice};

use abi::{Descriptor, Failure, Map, Node, Search};

const UNREACHED: u32 = u32::MAX;

struct Hops {
    from_anchor: Vec<u32>,
    cheapest_arc: f64,
}

impl Hops {
    fn count(map: &Map) -> Self {
        let mut room = Vec::new();
        let mut from_anchor = vec![UNREACHED; map.node_count as usize];
        let mut cheapest_arc = f64::INFINITY;
        let mut queue = VecDeque::new();
        if let Some(anchor) = map.nodes().find(|&node| !map.arcs_from(node, &mut room).is_empty()) {
            from_anchor[map.index(anchor)] = 0;
            queue.push_back(anchor);
        }
        while let Some(node) = queue.pop_front() {
            for arc in map.arcs_from(node, &mut room) {
                cheapest_arc = cheapest_arc.min(arc.cost);
                if from_anchor[map.index(arc.head)] == UNREACHED {
                    from_anchor[map.index(arc.head)] = from_anchor[map.index(node)] + 1;
                    queue.push_back(arc.head);
                }
            }
        }
        Self { from_anchor, cheapest_arc }
    }
}

unsafe extern "C" fn open_map(map: &Map, promise: *mut u32, state: *mut *mut c_void) -> Failure {
    // SAFETY: the solver passes places to write to.
    unsafe {
        *promise = abi::CONSISTENT;
        *state = Box::into_raw(Box::new(Hops::count(map))).cast();
    }
    ptr::null()
}

unsafe extern "C" fn close_map(state: *mut c_void) {
    // SAFETY: `open_map` made the box, and no search uses it any more.
    drop(unsafe { Box::from_raw(state.cast::<Hops>()) });
}

/// The search's state is the lowest count among its goals, which is small enough to keep in the pointer.
unsafe extern "C" fn begin_search(search: &mut Search) -> Failure {
    // SAFETY: the map's state and the goals last as long as the search.
    let (hops, goals) = unsafe {
        (&*search.map_state.cast::<Hops>(), slice::from_raw_parts(search.goals, search.goal_count))
    };
    let counts = goals.iter().map(|&goal| hops.from_anchor[search.map.index(goal)]);
    let lowest = counts.min().filter(|&count| count != UNREACHED).unwrap_or(0);
    search.state = lowest as usize as *mut c_void;
    ptr::null()
}

unsafe extern "C" fn estimate(search: &Search, nodes: *const Node, count: usize, estimates: *mut f64) {
    // SAFETY: the map's state lasts as long as the search, and both arrays have `count` entries.
    unsafe {
        let hops = &*search.map_state.cast::<Hops>();
        for i in 0..count {
            let own = hops.from_anchor[search.map.index(*nodes.add(i))];
            let further = (search.state as usize as u32).saturating_sub(own);
            *estimates.add(i) = if further == 0 { 0.0 } else { f64::from(further) * hops.cheapest_arc };
        }
    }
}

#[export_name = "astar_plugin"]
static PLUGIN: Descriptor = Descriptor {
    abi_version: abi::ABI_VERSION,
    size: mem::size_of::<Descriptor>() as u32,
    name: "hops\0".as_ptr().cast(),
    description: "the difference in hops from an anchor, on any map\0".as_ptr().cast(),
    open_map,
    close_map: Some(close_map),
    begin_search: Some(begin_search),
    estimate,
    end_search: None,
};
