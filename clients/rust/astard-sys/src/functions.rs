use std::ffi::{c_char, c_void};

use crate::types::*;

extern "C" {
    pub fn astar_version() -> *const c_char;
    pub fn astar_solver_new(
        options: *const astar_solver_options,
        solver: *mut *mut astar_solver,
        error: *mut astar_error,
    ) -> astar_status;
    pub fn astar_solver_describe(solver: *const astar_solver) -> *const astar_solver_info;
    pub fn astar_solver_free(solver: *mut astar_solver);
    pub fn astar_map_from_walls(
        width: usize,
        height: usize,
        walls: *const u8,
        options: *const astar_grid_options,
        map: *mut *mut astar_map,
        error: *mut astar_error,
    ) -> astar_status;
    pub fn astar_map_from_costs(
        width: usize,
        height: usize,
        costs: *const f64,
        options: *const astar_grid_options,
        map: *mut *mut astar_map,
        error: *mut astar_error,
    ) -> astar_status;
    pub fn astar_map_from_arcs(
        node_count: usize,
        arcs: *const astar_arc,
        arc_count: usize,
        options: *const astar_graph_options,
        map: *mut *mut astar_map,
        error: *mut astar_error,
    ) -> astar_status;
    pub fn astar_map_load(
        path: *const c_char,
        options: *const astar_load_options,
        map: *mut *mut astar_map,
        error: *mut astar_error,
    ) -> astar_status;
    pub fn astar_map_parse(
        bytes: *const c_void,
        length: usize,
        options: *const astar_load_options,
        map: *mut *mut astar_map,
        error: *mut astar_error,
    ) -> astar_status;
    pub fn astar_map_save(
        map: *const astar_map,
        path: *const c_char,
        error: *mut astar_error,
    ) -> astar_status;
    pub fn astar_map_free(map: *mut astar_map);
    pub fn astar_map_describe(
        map: *const astar_map,
        info: *mut astar_map_info,
        error: *mut astar_error,
    ) -> astar_status;
    pub fn astar_map_costs(
        map: *const astar_map,
        costs: *mut f64,
        count: usize,
        error: *mut astar_error,
    ) -> astar_status;
    pub fn astar_map_arcs(
        map: *const astar_map,
        arcs: *mut astar_arc,
        count: usize,
        error: *mut astar_error,
    ) -> astar_status;
    pub fn astar_map_positions(
        map: *const astar_map,
        nodes: *const astar_node,
        count: usize,
        positions: *mut astar_point,
        error: *mut astar_error,
    ) -> astar_status;
    pub fn astar_map_node_name(
        map: *const astar_map,
        node: astar_node,
        name: *mut c_char,
        capacity: usize,
        length: *mut usize,
        error: *mut astar_error,
    ) -> astar_status;
    pub fn astar_map_edit(
        map: *mut astar_map,
        edit: *const astar_edit,
        revision: *mut u64,
        error: *mut astar_error,
    ) -> astar_status;
    pub fn astar_map_prepare(
        map: *mut astar_map,
        options: *const astar_prepare_options,
        error: *mut astar_error,
    ) -> astar_status;
    pub fn astar_outcome_name(outcome: u32) -> *const c_char;
    pub fn astar_solve(
        solver: *const astar_solver,
        map: *const astar_map,
        start: astar_place,
        goals: *const astar_place,
        goal_count: usize,
        options: *const astar_options,
        result: *mut *mut astar_result,
        error: *mut astar_error,
    ) -> astar_status;
    pub fn astar_result_free(result: *mut astar_result);
    pub fn astar_solve_batch(
        solver: *const astar_solver,
        map: *const astar_map,
        queries: *const astar_query,
        count: usize,
        options: *const astar_options,
        results: *mut *mut astar_result,
        error: *mut astar_error,
    ) -> astar_status;
    pub fn astar_reach(
        solver: *const astar_solver,
        map: *const astar_map,
        start: astar_place,
        options: *const astar_options,
        field: *mut *mut astar_field,
        error: *mut astar_error,
    ) -> astar_status;
    pub fn astar_field_free(field: *mut astar_field);
    pub fn astar_matrix(
        solver: *const astar_solver,
        map: *const astar_map,
        starts: *const astar_place,
        start_count: usize,
        goals: *const astar_place,
        goal_count: usize,
        options: *const astar_options,
        costs: *mut f64,
        revision: *mut u64,
        error: *mut astar_error,
    ) -> astar_status;
    pub fn astar_search_start(
        solver: *const astar_solver,
        map: *const astar_map,
        start: astar_place,
        goals: *const astar_place,
        goal_count: usize,
        options: *const astar_options,
        search: *mut *mut astar_search,
        error: *mut astar_error,
    ) -> astar_status;
    pub fn astar_search_advance(
        search: *mut astar_search,
        budget: u64,
        progress: *mut *const astar_progress,
        error: *mut astar_error,
    ) -> astar_status;
    pub fn astar_search_best_path(
        search: *mut astar_search,
        path: *mut *const astar_node,
        length: *mut usize,
        error: *mut astar_error,
    ) -> astar_status;
    pub fn astar_search_result(
        search: *const astar_search,
        result: *mut *mut astar_result,
        error: *mut astar_error,
    ) -> astar_status;
    pub fn astar_search_cancel(search: *mut astar_search);
    pub fn astar_search_free(search: *mut astar_search);
    pub fn astar_search_implicit(
        graph: *const astar_implicit,
        start: u64,
        search: *mut *mut astar_search,
        error: *mut astar_error,
    ) -> astar_status;
}
