/* Searching a step at a time, and freeing handles in any order. */
#include "checks.h"

static astar_error error;

static void traces_in_steps(astar_solver* solver, astar_map* map) {
  astar_options options = astar_default_options();
  options.trace = true;
  astar_search* search = NULL;
  astar_result* result = NULL;
  OK(start_across(solver, map, &options, &search, &error));
  FAILS(astar_search_result(search, &result, &error), ASTAR_INVALID_INPUT, "no result yet");

  uint64_t counts[2] = {0, 0};
  const astar_progress* progress = NULL;
  do {
    OK(astar_search_advance(search, 3, &progress, &error));
    for (size_t i = 0; i < progress->event_count; ++i) ++counts[progress->events[i].kind];
    CHECK(counts[ASTAR_EXPANDED] == progress->expanded && (progress->done || progress->expanded % 3 == 0));
    const astar_node* path = NULL;
    size_t length = 0;
    OK(astar_search_best_path(search, &path, &length, &error));
    CHECK(length > 0 && astar_x(path[0]) == 1 && astar_y(path[0]) == 2);
  } while (!progress->done);

  astar_search_cancel(search);
  OK(astar_search_advance(search, 1, &progress, &error));
  CHECK(progress->done && progress->event_count == 0);
  OK(astar_search_result(search, &result, &error));
  CHECK(result->cost == 8 && result->expanded == counts[ASTAR_EXPANDED] &&
        result->opened == counts[ASTAR_OPENED]);
  astar_result_free(result);
  astar_search_free(search);
}

static void cancels(astar_solver* solver, astar_map* map) {
  astar_search* search = NULL;
  OK(start_across(solver, map, NULL, &search, &error));
  astar_search_cancel(search);
  FAILS(astar_search_advance(search, 1, NULL, &error), ASTAR_CANCELLED, "cancelled");
  astar_search_free(search);
}

/* After each free, whatever is left must still work. */
static void free_in_order(const int order[4], bool prepared) {
  astar_solver* solver = new_solver();
  astar_map* map = new_wall();
  astar_search* search = NULL;
  astar_result* result = NULL;
  if (prepared) OK(astar_map_prepare(map, NULL, &error));
  OK(solve_across(solver, map, NULL, &result, &error));
  OK(start_across(solver, map, NULL, &search, &error));
  for (int i = 0; i < 4; ++i) {
    if (order[i] == 0) astar_solver_free(solver), solver = NULL;
    if (order[i] == 1) astar_map_free(map), map = NULL;
    if (order[i] == 2) astar_search_free(search), search = NULL;
    if (order[i] == 3) astar_result_free(result), result = NULL;

    astar_map_info info = {.size = sizeof info};
    if (map != NULL) OK(astar_map_describe(map, &info, &error));
    if (result != NULL) CHECK(astar_x(result->path[8]) == 5 && strlen(result->algorithm) > 0);
    if (search != NULL) OK(astar_search_advance(search, i < 2 ? 1 : ASTAR_UNLIMITED, NULL, &error));
    if (search != NULL && i == 2) {
      astar_result* late = NULL;
      OK(astar_search_result(search, &late, &error));
      CHECK(late->cost == 8);
      astar_result_free(late);
    }
  }
}

void test_searches(astar_solver* solver, astar_map* map) {
  traces_in_steps(solver, map);
  cancels(solver, map);
  for (int digits = 0; digits < 256; ++digits) {
    const int order[4] = {digits & 3, (digits >> 2) & 3, (digits >> 4) & 3, digits >> 6};
    if (((1 << order[0]) | (1 << order[1]) | (1 << order[2]) | (1 << order[3])) != 15) continue;
    free_in_order(order, false);
    free_in_order(order, true);
  }
}
