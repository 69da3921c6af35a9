//! `astar.h` in Rust. The header is the reference for what each item means; the `astard` crate is the safe way in.
#![allow(non_camel_case_types)]

mod bindings;

pub use bindings::*;

/// The one macro whose value bindgen cannot work out.
pub const ASTAR_UNLIMITED: u64 = u64::MAX;

/// The header's inline `astar_default_*` functions.
macro_rules! defaults {
    ($($name:ident { $($field:ident: $value:expr),* })*) => {$(
        impl Default for $name {
            fn default() -> Self {
                // SAFETY: every field is a number, a flag, a raw pointer or an optional function.
                Self { size: std::mem::size_of::<Self>(), $($field: $value,)* ..unsafe { std::mem::zeroed() } }
            }
        }
    )*};
}

defaults! {
    astar_solver_options {}
    astar_grid_options {}
    astar_graph_options {}
    astar_load_options {}
    astar_map_info {}
    astar_field_arrays {}
    astar_edit {}
    astar_prepare_options {}
    astar_options { max_cost: f64::INFINITY, agent_size: 1, weight: 1.0, max_expansions: ASTAR_UNLIMITED }
    astar_fleet_options { seconds: f64::NAN, iterations: ASTAR_UNLIMITED }
    astar_implicit { weight: 1.0, max_cost: f64::INFINITY, max_expansions: ASTAR_UNLIMITED, max_bytes: 1 << 30 }
}
