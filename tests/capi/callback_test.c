/* Heuristics as callbacks and plugins, progress, and callbacks that fail. */
#include "checks.h"

static astar_error error;

/* Counts down, and fails at zero. */
static int columns_left(void* calls_left, const astar_node* nodes, size_t count, double* estimates) {
  for (size_t i = 0; i < count; ++i) estimates[i] = abs(astar_x(nodes[i]) - 5);
  return (*(int*)calls_left)-- == 0 ? 42 : 0;
}

static int not_a_number(void* user, const astar_node* nodes, size_t count, double* estimates) {
  (void)user, (void)nodes;
  for (size_t i = 0; i < count; ++i) estimates[i] = NAN;
  return 0;
}

static void estimates(astar_solver* solver, astar_map* map) {
  int calls_left = 1000;
  astar_options options = astar_default_options();
  options.estimate = columns_left;
  options.estimate_user = &calls_left;
  astar_result* result = NULL;
  for (options.promise = 0; options.promise <= ASTAR_CONSISTENT; ++options.promise) {
    calls_left = 1000;
    OK(solve_across(solver, map, &options, &result, &error));
    CHECK(result->cost == 8 && result->optimal == (options.promise != ASTAR_PROMISES_NOTHING));
    astar_result_free(result);
  }
  FAILS(solve_across(solver, map, &options, &result, &error), ASTAR_INVALID_INPUT, "promise is 3");
  options.promise = ASTAR_CONSISTENT;

  for (int failing = 1000 - calls_left - 1; failing >= 0; --failing) {
    calls_left = failing;
    FAILS(solve_across(solver, map, &options, &result, &error), ASTAR_CALLBACK_FAILED, "code 42");
    CHECK(result == NULL);
  }

  astar_search* search = NULL;
  calls_left = 3;
  OK(start_across(solver, map, &options, &search, &error));
  for (int again = 0; again < 2; ++again) {
    FAILS(astar_search_advance(search, ASTAR_UNLIMITED, NULL, &error), ASTAR_CALLBACK_FAILED, "code 42");
  }
  FAILS(astar_search_result(search, &result, &error), ASTAR_CALLBACK_FAILED, "code 42");
  astar_search_free(search);

  options.estimate = not_a_number;
  FAILS(solve_across(solver, map, &options, &result, &error), ASTAR_CALLBACK_FAILED, "callback");
}

static void plugins(astar_solver* bundled, astar_map* map) {
  astar_options options = astar_default_options();
  options.heuristic = "chebyshev";
  astar_result* result = NULL;
  FAILS(solve_across(bundled, map, &options, &result, &error), ASTAR_NOT_FOUND, "octile");

  const char* path = EXAMPLE_PLUGIN;
  astar_solver_options more = astar_default_solver_options();
  more.plugins = &path;
  more.plugin_count = 1;
  astar_solver* solver = NULL;
  OK(astar_solver_new(&more, &solver, &error));
  CHECK(astar_solver_describe(solver)->heuristic_count ==
        astar_solver_describe(bundled)->heuristic_count + 1);
  OK(solve_across(solver, map, &options, &result, &error));
  /* The map still has state from the plugin, and must keep it loaded. */
  astar_solver_free(solver);
  CHECK(result->cost == 8 && result->optimal && strcmp(result->heuristic, "chebyshev") == 0);
  astar_result_free(result);

  /* The files of the bundled heuristics add nothing, but no other plugin may have one of their names. */
  const char* const same[] = {BUNDLED_PLUGINS "/", OCTILE_PLUGIN};
  for (size_t i = 0; i < 2; ++i) {
    path = same[i];
    OK(astar_solver_new(&more, &solver, &error));
    CHECK(astar_solver_describe(solver)->heuristic_count == astar_solver_describe(bundled)->heuristic_count);
    CHECK(astar_solver_describe(solver)->warning_count == 0);
    astar_solver_free(solver);
  }
  path = NAMESAKE_PLUGIN;
  FAILS(astar_solver_new(&more, &solver, &error), ASTAR_INVALID_INPUT, "the name of a bundled heuristic");

  path = "no-such-plugin.so";
  FAILS(astar_solver_new(&more, &solver, &error), ASTAR_INVALID_INPUT, path);
}

typedef struct {
  double last;
  int verdict;
} Watcher;

static int watch(void* user, double fraction) {
  Watcher* watcher = user;
  CHECK(fraction >= watcher->last && fraction <= 1);
  watcher->last = fraction;
  return watcher->verdict;
}

static void progress(astar_solver* solver, astar_map* map) {
  Watcher watcher = {0, 1};
  astar_options options = astar_default_options();
  options.progress = watch;
  options.progress_user = &watcher;
  const astar_place place = astar_at(0, 0);
  const astar_query query = {place, &place, 1};
  astar_result* result = NULL;
  double cost = 0;
  FAILS(astar_solve_batch(solver, map, &query, 1, &options, &result, &error), ASTAR_CANCELLED, "progress");
  FAILS(astar_matrix(solver, map, &place, 1, &place, 1, &options, &cost, NULL, &error), ASTAR_CANCELLED,
        "progress");

  astar_prepare_options prepare = astar_default_prepare_options();
  prepare.progress = watch;
  prepare.progress_user = &watcher;
  astar_map_info info = {.size = sizeof info};
  FAILS(astar_map_prepare(map, &prepare, &error), ASTAR_CANCELLED, "progress");
  OK(astar_map_describe(map, &info, &error));
  CHECK(info.index_bytes == 0);
  watcher.verdict = 0;
  OK(astar_map_prepare(map, &prepare, &error));
  OK(astar_map_describe(map, &info, &error));
  OK(solve_across(solver, map, NULL, &result, &error));
  CHECK(watcher.last == 1 && info.index_bytes > 0 && result->cost == 8 &&
        strcmp(result->algorithm, "index") == 0);
  astar_result_free(result);
}

void test_callbacks(astar_solver* solver, astar_map* map) {
  estimates(solver, map);
  plugins(solver, map);
  progress(solver, map);
}
