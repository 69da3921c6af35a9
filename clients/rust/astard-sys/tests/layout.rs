//! Has the C compiler check this crate's layouts and constants against the header.

use std::io::Write;
use std::mem::{align_of, size_of, MaybeUninit};
use std::process::{Command, Stdio};
use std::ptr::addr_of;

use astard_sys::*;

const HEADER_FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../../capi/include");

fn size_at<T>(_: *const T) -> usize {
    size_of::<T>()
}

macro_rules! layouts {
    ($($name:ident { $($field:ident)* })*) => {{
        let mut claims = Vec::new();
        $(
            let name = stringify!($name);
            claims.push(format!("sizeof({name}) == {}", size_of::<$name>()));
            claims.push(format!("_Alignof({name}) == {}", align_of::<$name>()));
            let whole = MaybeUninit::<$name>::uninit();
            $(
                // SAFETY: only the address is taken.
                let part = unsafe { addr_of!((*whole.as_ptr()).$field) };
                let (field, offset) = (stringify!($field), part as usize - whole.as_ptr() as usize);
                claims.push(format!("offsetof({name}, {field}) == {offset}"));
                claims.push(format!("sizeof((({name}*)0)->{field}) == {}", size_at(part)));
            )*
        )*
        claims
    }};
}

macro_rules! constants {
    ($($name:ident)*) => { [$(format!("{} == {}U", stringify!($name), $name)),*] };
}

fn holds_in_c(claims: &[String]) -> bool {
    let mut compiler = Command::new("cc")
        .args(["-std=c11", "-fsyntax-only", "-I", HEADER_FOLDER, "-include", "astar.h", "-xc", "-"])
        .stdin(Stdio::piped())
        .spawn()
        .unwrap();
    for claim in claims {
        writeln!(compiler.stdin.as_ref().unwrap(), "_Static_assert({claim}, \"{claim}\");").unwrap();
    }
    compiler.wait().unwrap().success()
}

#[test]
fn structs_match_the_header() {
    assert!(holds_in_c(&layouts! {
        astar_error { message }
        astar_point { x y }
        astar_place { kind node point name name_length }
        astar_solver_options { size plugins plugin_count max_bytes }
        astar_solver_info { heuristics heuristic_count warnings warning_count }
        astar_grid_options { size moves resolution origin yaw }
        astar_arc { tail head weight }
        astar_graph_options { size names points first_number geographic }
        astar_load_options { size moves nodes coordinates cost_column wall terrain undirected }
        astar_map_info { size revision width height node_count arc_count moves index_bytes resolution
            origin yaw first_number has_positions geographic }
        astar_cell_change { x y width height cost }
        astar_arc_change { arc tail head weight }
        astar_edit { size cells cell_count arcs arc_count expected_revision }
        astar_prepare_options { size moves max_bytes progress progress_user threads }
        astar_options { size moves avoid avoid_count radius snap max_cost progress progress_user threads
            agent_size world partial smooth trace path_form algorithm heuristic estimate estimate_user
            weight within max_expansions promise }
        astar_result { outcome optimal cost path states path_length arcs arc_count goal snapped_start
            snapped_goal algorithm heuristic expanded opened revision micros }
        astar_query { start goals goal_count }
        astar_reached { node cost }
        astar_field { reached count revision }
        astar_event { node parent g f kind }
        astar_progress { done expanded opened open bound events event_count }
        astar_successor { state cost }
        astar_implicit { size user successors is_goal estimate algorithm weight max_cost max_expansions
            max_bytes promise trace }
    }));
}

#[test]
fn constants_match_the_header() {
    assert!(holds_in_c(&constants! {
        ASTAR_UNLIMITED ASTAR_NONE ASTAR_OK ASTAR_INVALID_INPUT ASTAR_NOT_FOUND ASTAR_OVER_LIMIT
        ASTAR_CALLBACK_FAILED ASTAR_CONFLICT ASTAR_CANCELLED ASTAR_SYSTEM_ERROR ASTAR_PLACE_POINT
        ASTAR_PLACE_NAME ASTAR_PLACE_NODE ASTAR_PROMISES_NOTHING ASTAR_ADMISSIBLE ASTAR_CONSISTENT
        ASTAR_PATH_FULL ASTAR_PATH_WAYPOINTS ASTAR_PATH_NONE ASTAR_FOUND ASTAR_PARTIAL ASTAR_UNREACHABLE
        ASTAR_START_BLOCKED ASTAR_GOAL_BLOCKED ASTAR_LIMIT_REACHED ASTAR_OPENED ASTAR_EXPANDED
    }));
}

#[test]
fn nothing_in_the_header_is_missing() {
    let header = std::fs::read_to_string(format!("{HEADER_FOLDER}/astar.h")).unwrap();
    let (exported, _inline) = header.split_once("visibility pop").unwrap();
    let declared = concat!(include_str!("../src/functions.rs"), include_str!("../src/types.rs"));
    let words = exported.split_whitespace().filter(|word| word.starts_with("astar_"));
    let names: Vec<_> = words.filter_map(|word| word.split_once(['(', ';'])).map(|(name, _)| name).collect();
    assert!(names.contains(&"astar_solve") && names.contains(&"astar_options"));
    for name in names {
        assert!(
            declared.contains(&format!("fn {name}(")) || declared.contains(&format!(" {name} ")),
            "{name}"
        );
    }
}

#[test]
fn the_library_has_this_crates_version() {
    // SAFETY: the version is a C string in static storage.
    let version = unsafe { std::ffi::CStr::from_ptr(astar_version()) };
    assert_eq!(version.to_str(), Ok(env!("CARGO_PKG_VERSION")));
}
