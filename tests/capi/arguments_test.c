/* Null pointers, structs of other sizes, and values that are out of range. */
#include "checks.h"

#define REFUSED(call, text) FAILS(call, ASTAR_INVALID_INPUT, text)

static astar_error error;

static void null_pointers_to_maps(astar_map* map) {
  const uint8_t wall = 0;
  const astar_node node = 0;
  astar_point point;
  astar_map* made = map;
  REFUSED(astar_map_from_walls(1, 1, NULL, NULL, &made, &error), "walls is NULL");
  CHECK(made == NULL);
  REFUSED(astar_map_from_walls(1, 1, &wall, NULL, NULL, &error), "map is NULL");
  REFUSED(astar_map_from_costs(1, 1, NULL, NULL, &made, &error), "costs is NULL");
  REFUSED(astar_map_from_arcs(1, NULL, 1, NULL, &made, &error), "arcs is NULL");
  const char* no_text = NULL;
  astar_graph_options graph = astar_default_graph_options();
  graph.names = &no_text;
  REFUSED(astar_map_from_arcs(1, NULL, 0, &graph, &made, &error), "options.names is NULL");
  REFUSED(astar_map_load(NULL, NULL, &made, &error), "path is NULL");
  REFUSED(astar_map_parse(NULL, 3, NULL, &made, &error), "bytes is NULL");
  REFUSED(astar_map_save(NULL, "unused", &error), "map is NULL");
  REFUSED(astar_map_save(map, NULL, &error), "path is NULL");
  REFUSED(astar_map_describe(map, NULL, &error), "info is NULL");
  REFUSED(astar_map_costs(map, NULL, 35, &error), "costs is NULL");
  REFUSED(astar_map_arcs(NULL, NULL, 0, &error), "map is NULL");
  REFUSED(astar_map_positions(map, NULL, 1, &point, &error), "nodes is NULL");
  REFUSED(astar_map_positions(map, &node, 1, NULL, &error), "positions is NULL");
  REFUSED(astar_map_node_name(map, 0, NULL, 8, NULL, &error), "name is NULL");
  astar_edit edit = astar_default_edit();
  REFUSED(astar_map_edit(map, NULL, NULL, &error), "edit is NULL");
  REFUSED(astar_map_edit(NULL, &edit, NULL, &error), "map is NULL");
  edit.cell_count = 1;
  REFUSED(astar_map_edit(map, &edit, NULL, &error), "edit.cells is NULL");
  REFUSED(astar_map_prepare(NULL, NULL, &error), "map is NULL");
}

static void null_pointers_to_queries(astar_solver* solver, astar_map* map) {
  const astar_place place = astar_at(0, 0);
  const astar_query query = {place, NULL, 1};
  astar_result* result = NULL;
  astar_field* field = NULL;
  double cost = 0;
  REFUSED(solve_across(NULL, map, NULL, &result, &error), "solver is NULL");
  REFUSED(solve_across(solver, NULL, NULL, &result, &error), "map is NULL");
  REFUSED(solve_across(solver, map, NULL, NULL, &error), "result is NULL");
  CHECK(solve_across(NULL, NULL, NULL, NULL, NULL) == ASTAR_INVALID_INPUT);
  REFUSED(astar_solve(solver, map, place, NULL, 2, NULL, &result, &error), "goals is NULL");
  REFUSED(astar_solve(solver, map, place, NULL, 0, NULL, &result, &error), "no goal");
  REFUSED(astar_solve(solver, map, astar_named(NULL), &place, 1, NULL, &result, &error), "name is NULL");
  REFUSED(astar_solve_batch(solver, map, NULL, 1, NULL, &result, &error), "queries is NULL");
  REFUSED(astar_solve_batch(solver, map, &query, 1, NULL, NULL, &error), "results is NULL");
  REFUSED(astar_solve_batch(solver, map, &query, 1, NULL, &result, &error), "query 0: goals is NULL");
  OK(astar_solve_batch(solver, map, NULL, 0, NULL, NULL, &error));
  REFUSED(astar_reach(NULL, map, place, NULL, &field, &error), "solver is NULL");
  REFUSED(astar_reach(solver, map, place, NULL, NULL, &error), "field is NULL");
  REFUSED(astar_matrix(solver, map, NULL, 1, &place, 1, NULL, &cost, NULL, &error), "starts is NULL");
  REFUSED(astar_matrix(solver, map, &place, 1, &place, 1, NULL, NULL, NULL, &error), "costs is NULL");
  OK(astar_matrix(solver, map, &place, 1, NULL, 0, NULL, NULL, NULL, &error));
}

static void null_pointers_to_handles(astar_solver* solver, astar_map* map) {
  astar_solver* made = NULL;
  astar_solver_options options = astar_default_solver_options();
  options.plugin_count = 1;
  REFUSED(astar_solver_new(&options, &made, &error), "options.plugins is NULL");
  REFUSED(astar_solver_new(NULL, NULL, &error), "solver is NULL");
  CHECK(astar_solver_describe(NULL) == NULL);

  astar_search* search = NULL;
  astar_result* result = NULL;
  const astar_node* path = NULL;
  const astar_implicit graph = astar_default_implicit();
  REFUSED(start_across(solver, NULL, NULL, &search, &error), "map is NULL");
  REFUSED(start_across(solver, map, NULL, NULL, &error), "search is NULL");
  REFUSED(astar_search_implicit(NULL, 0, &search, &error), "graph is NULL");
  REFUSED(astar_search_implicit(&graph, 0, &search, &error), "graph.successors is NULL");
  REFUSED(astar_search_advance(NULL, 1, NULL, &error), "search is NULL");
  REFUSED(astar_search_best_path(NULL, &path, NULL, &error), "length is NULL");
  REFUSED(astar_search_result(NULL, &result, &error), "search is NULL");
  astar_search_cancel(NULL);
  astar_search_free(NULL);
  astar_result_free(NULL);
  astar_field_free(NULL);
  astar_map_free(NULL);
  astar_solver_free(NULL);
}

/* On the heap and of exactly this size, so that AddressSanitizer sees any read past it. */
static void* resized(const void* known, size_t known_size, size_t size) {
  char* copy = calloc(1, size);
  memcpy(copy, known, size < known_size ? size : known_size);
  memcpy(copy, &size, sizeof size);
  return copy;
}

static void structs_of_other_sizes(astar_solver* solver, astar_map* map) {
  astar_options options = astar_default_options();
  options.max_expansions = 0;
  astar_result* result = NULL;
  for (size_t size = sizeof size; size <= sizeof options + 64; size += sizeof size) {
    char* other = resized(&options, sizeof options, size);
    OK(solve_across(solver, map, (astar_options*)other, &result, &error));
    const bool has_limit = size >= offsetof(astar_options, max_expansions) + sizeof(uint64_t);
    CHECK(result->outcome == (has_limit ? ASTAR_LIMIT_REACHED : ASTAR_FOUND));
    astar_result_free(result);
    if (size > sizeof options) {
      other[size - 1] = 1;
      REFUSED(solve_across(solver, map, (astar_options*)other, &result, &error), "does not know");
    }
    free(other);
  }
  const size_t impossible[] = {0, 13, SIZE_MAX - 7};
  for (size_t i = 0; i < 3; ++i) {
    options.size = impossible[i];
    REFUSED(solve_across(solver, map, &options, &result, &error), "options.size");
  }

  const astar_map_info blank = {0};
  for (size_t size = offsetof(astar_map_info, height); size <= sizeof blank + 16; size += sizeof size) {
    void* other = resized(&blank, sizeof blank, size);
    OK(astar_map_describe(map, other, &error));
    astar_map_info* info = resized(other, size, sizeof blank);
    CHECK(info->width == 7 && info->height == (size > offsetof(astar_map_info, height) ? 5 : 0));
    free(info);
    free(other);
  }
}

/* A caller's struct may be shorter or longer than the library's. The byte after it is left alone. */
#define CHECK_INIT(name)                                                                    \
  for (size_t size = sizeof size; size <= sizeof(astar_##name) + 16; size += sizeof size) { \
    unsigned char* bytes = memset(malloc(size + 1), 0xAB, size + 1);                        \
    OK(astar_init_##name((astar_##name*)bytes, size, &error));                              \
    CHECK(memcmp(bytes, &size, sizeof size) == 0 && bytes[size] == 0xAB);                   \
    CHECK(size == sizeof size || bytes[sizeof size] == 0);                                  \
    for (size_t at = sizeof(astar_##name); at < size; ++at) CHECK(bytes[at] == 0);          \
    free(bytes);                                                                            \
  }

static void exported_helpers(astar_solver* solver, astar_map* map) {
  CHECK_INIT(solver_options);
  CHECK_INIT(grid_options);
  CHECK_INIT(graph_options);
  CHECK_INIT(load_options);
  CHECK_INIT(edit);
  CHECK_INIT(prepare_options);
  CHECK_INIT(options);
  CHECK_INIT(implicit);
  astar_implicit graph;
  OK(astar_init_implicit(&graph, sizeof graph, &error));
  CHECK(graph.weight == 1 && graph.max_bytes == 1U << 30U);
  astar_options options;
  OK(astar_init_options(&options, sizeof options, &error));
  CHECK(options.agent_size == 1 && options.max_cost == INFINITY && options.max_expansions == ASTAR_UNLIMITED);
  REFUSED(astar_init_options(NULL, sizeof options, &error), "options is NULL");
  REFUSED(astar_init_options(&options, 0, &error), "options.size is 0");
  REFUSED(astar_init_options(&options, SIZE_MAX - 7, &error), "options.size");

  const astar_place goals[3] = {astar_place_at(5, 2), astar_place_named("5,2"), astar_place_at_node(0x20005)};
  for (int i = 0; i < 3; ++i) {
    astar_result* result = NULL;
    OK(astar_solve(solver, map, astar_place_at(1, 2), &goals[i], 1, &options, &result, &error));
    CHECK(result->cost == 8 && astar_node_x(result->path[8]) == 5 && astar_node_y(result->path[8]) == 2);
    astar_result_free(result);
  }
}

static void values_out_of_range(astar_solver* solver, astar_map* map) {
  const uint8_t wall = 0;
  astar_map* made = NULL;
  FAILS(astar_map_from_walls(SIZE_MAX, SIZE_MAX, &wall, NULL, &made, &error), ASTAR_OVER_LIMIT, "limit");
  FAILS(astar_map_from_arcs(SIZE_MAX, NULL, 0, NULL, &made, &error), ASTAR_OVER_LIMIT, "limit");
  REFUSED(astar_map_from_walls(0, 1, &wall, NULL, &made, &error), "empty");
  REFUSED(astar_map_node_name(map, 7, NULL, 0, NULL, &error), "node 7");
  CHECK(astar_outcome_name(6) == NULL && strcmp(astar_outcome_name(ASTAR_GOAL_BLOCKED), "goal_blocked") == 0);

  astar_result* result = NULL;
  astar_place odd = astar_at(0, 0);
  REFUSED(astar_solve(solver, map, astar_at(7, 0), &odd, 1, NULL, &result, &error), "7,0");
  REFUSED(astar_solve(solver, map, astar_at(NAN, 0), &odd, 1, NULL, &result, &error), "start");
  REFUSED(astar_solve(solver, map, astar_at_node(ASTAR_NONE), &odd, 1, NULL, &result, &error), "start");
  odd.kind = 4;
  REFUSED(astar_solve(solver, map, odd, &odd, 1, NULL, &result, &error), "kind 4");
  astar_options options = astar_default_options();
  options.path_form = 256;
  REFUSED(solve_across(solver, map, &options, &result, &error), "path_form is 256");
  options = astar_default_options();
  options.moves = "5";
  REFUSED(solve_across(solver, map, &options, &result, &error), "'5'");

  char long_path[3000] = {0};
  memset(long_path, 'x', sizeof long_path - 1);
  CHECK(astar_map_load(long_path, NULL, &made, &error) != ASTAR_OK &&
        strlen(error.message) < sizeof error.message);
}

void test_arguments(astar_solver* solver, astar_map* map) {
  null_pointers_to_maps(map);
  null_pointers_to_queries(solver, map);
  null_pointers_to_handles(solver, map);
  structs_of_other_sizes(solver, map);
  exported_helpers(solver, map);
  values_out_of_range(solver, map);
}
