/* Batches, distance fields and cost matrices. */
#include "checks.h"

enum { kOpenCells = 32 };

void test_queries(astar_solver* solver, astar_map* map) {
  astar_error error;
  astar_options options = astar_default_options();
  options.threads = 3;
  const astar_place starts[2] = {astar_at(3, 2), astar_at(1, 2)};
  astar_field* field = NULL;
  OK(astar_reach(solver, map, starts[1], &options, &field, &error));
  CHECK(field->count == kOpenCells && field->revision == 1 && field->reached[kOpenCells - 1].cost == 9);

  astar_place goals[kOpenCells];
  astar_query queries[kOpenCells];
  for (int i = 0; i < kOpenCells; ++i) {
    goals[i] = astar_at_node(field->reached[i].node);
    queries[i] = (astar_query){starts[1], &goals[i], 1};
  }
  double costs[2 * kOpenCells];
  astar_result* results[kOpenCells];
  OK(astar_matrix(solver, map, starts, 2, goals, kOpenCells, &options, costs, NULL, &error));
  OK(astar_solve_batch(solver, map, queries, kOpenCells, &options, results, &error));
  for (int i = 0; i < kOpenCells; ++i) {
    const astar_result* result = results[i];
    CHECK(costs[i] == INFINITY && costs[kOpenCells + i] == field->reached[i].cost);
    CHECK(result->cost == field->reached[i].cost && result->path_length == result->cost + 1);
    CHECK(result->path[result->path_length - 1] == field->reached[i].node && result->revision == 1);
    CHECK(result->goal == 0 && result->snapped_goal == ASTAR_NONE &&
          strcmp(result->heuristic, "manhattan") == 0);
    astar_result_free(results[i]);
  }
  astar_field_free(field);

  goals[20] = astar_at(-1, 0);
  FAILS(astar_solve_batch(solver, map, queries, kOpenCells, &options, results, &error), ASTAR_INVALID_INPUT,
        "query 20: ");
  for (int i = 0; i < kOpenCells; ++i) CHECK(results[i] == NULL);

  options.max_cost = 1;
  options.avoid = goals + 1;
  options.avoid_count = 1;
  OK(astar_reach(solver, map, starts[1], &options, &field, &error));
  CHECK(field->count == 4);
  astar_field_free(field);
}
