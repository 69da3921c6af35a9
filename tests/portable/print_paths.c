/* Prints the answers to seeded queries by every method. Each system must print the same. */
#include <inttypes.h>

#include "../capi/checks.h"

enum { kSide = 48, kNodes = kSide * kSide, kQueries = 12 };

static astar_error error;
static astar_solver* solver;

/* One call to a statement, since compilers differ in the order in which they work out operands. */
static uint32_t below(uint32_t end) {
  static uint64_t state = 1;
  state = (state * 6364136223846793005U) + 1442695040888963407U;
  return (uint32_t)(state >> 33U) % end;
}

static astar_place some_place(bool is_grid) {
  const uint32_t at = below(kNodes);
  return astar_at_node(is_grid ? (at / kSide) << 16U | at % kSide : at);
}

/* As bits, since C libraries print numbers differently. */
static void print_cost(double cost) {
  uint64_t bits = 0;
  memcpy(&bits, &cost, sizeof bits);
  printf(" %016" PRIx64 ":", bits);
}

static void ask(const char* title, astar_map* map, bool is_grid, astar_options options) {
  for (int query = 0; query < kQueries; ++query) {
    astar_place places[12];
    for (int i = 0; i < 12; ++i) places[i] = some_place(is_grid);
    const size_t goals = query % 4 == 3 ? 11 : 1;
    astar_result* result = NULL;
    OK(astar_solve(solver, map, places[0], places + 1, goals, &options, &result, &error));
    printf("%s, %s %s, %s", title, result->algorithm, result->heuristic, astar_outcome_name(result->outcome));
    print_cost(result->cost);
    for (size_t i = 0; i < result->path_length; ++i) printf(" %" PRIx32, result->path[i]);
    puts("");
    astar_result_free(result);
  }
}

static void flood(const char* title, astar_map* map, bool is_grid) {
  astar_field* field = NULL;
  OK(astar_reach(solver, map, some_place(is_grid), NULL, &field, &error));
  printf("%s, field", title);
  for (size_t i = 0; i < field->count; ++i) printf(" %" PRIx32, field->reached[i].node);
  puts("");
  astar_field_free(field);
}

static void ask_every_way(const char* title, astar_map* map, bool is_grid) {
  const astar_options plain = astar_default_options();
  ask(title, map, is_grid, plain);
  flood(title, map, is_grid);

  const astar_solver_info* info = astar_solver_describe(solver);
  astar_options options = plain;
  for (size_t i = 0; i < info->heuristic_count; ++i) {
    options.heuristic = info->heuristics[i];
    if (is_grid || strcmp(options.heuristic, "chebyshev") != 0) ask(title, map, is_grid, options);
  }
  options = plain;
  options.weight = 1.7;
  ask(title, map, is_grid, options);
  options = plain;
  options.algorithm = "greedy";
  ask(title, map, is_grid, options);

  astar_place avoided[200];
  for (int i = 0; i < 200; ++i) avoided[i] = some_place(is_grid);
  options = plain;
  options.avoid = avoided;
  options.avoid_count = 200;
  options.partial = true;
  ask(title, map, is_grid, options);
  if (is_grid) {
    options = plain;
    options.smooth = true;
    options.snap = 3;
    ask(title, map, is_grid, options);
  }

  OK(astar_map_prepare(map, NULL, &error));
  ask(title, map, is_grid, plain);
  astar_map_free(map);
}

static astar_map* new_grid(const char* moves, bool weighted) {
  static double costs[kNodes];
  for (int i = 0; i < kNodes; ++i) {
    const double cost = weighted ? 1 + (below(4) / 10.0) : 1;
    costs[i] = below(6) == 0 ? INFINITY : cost;
  }
  astar_grid_options options = astar_default_grid_options();
  options.moves = moves;
  astar_map* map = NULL;
  OK(astar_map_from_costs(kSide, kSide, costs, &options, &map, &error));
  return map;
}

/* Streets in blocks, with few different lengths, so that many paths tie. */
static astar_map* new_graph(bool geographic) {
  static astar_arc arcs[4 * kNodes];
  static astar_point points[kNodes];
  size_t count = 0;
  for (uint32_t node = 0; node < kNodes; ++node) {
    const uint32_t row = node / kSide;
    points[node] = (astar_point){7 + ((node % kSide) / 1e3), 46 + (row / 1e3)};
    const uint32_t neighbours[2] = {node % kSide == 0 ? node : node - 1, row == 0 ? node : node - kSide};
    for (int i = 0; i < 2; ++i) {
      const double length = 120.1 * (1 + below(2));
      if (below(8) != 0) arcs[count++] = (astar_arc){node, neighbours[i], length};
      if (below(8) != 0) arcs[count++] = (astar_arc){neighbours[i], node, length};
    }
  }
  astar_graph_options options = astar_default_graph_options();
  options.points = points;
  options.geographic = geographic;
  astar_map* map = NULL;
  OK(astar_map_from_arcs(kNodes, arcs, count, &options, &map, &error));
  return map;
}

int main(void) {
  const char* plugin = EXAMPLE_PLUGIN;
  astar_solver_options options = astar_default_solver_options();
  options.plugins = &plugin;
  options.plugin_count = 1;
  OK(astar_solver_new(&options, &solver, &error));
  const char* moves[4] = {"4", "8", "8-one-side", "8-any"};
  for (int i = 0; i < 4; ++i) {
    ask_every_way(moves[i], new_grid(moves[i], false), true);
    ask_every_way("weighted", new_grid(moves[i], true), true);
  }
  ask_every_way("planar", new_graph(false), false);
  ask_every_way("geographic", new_graph(true), false);
  astar_solver_free(solver);
  return 0;
}
