/* Batches, distance fields and cost matrices. */
#include "checks.h"

enum { kOpenCells = 32 };

static void test_fields_and_stops(astar_solver* solver, astar_map* map) {
  astar_error error;
  const astar_place goals[2] = {astar_at(0, 0), astar_at(5, 2)};
  size_t sides[3];
  size_t rank = 0;
  OK(astar_map_array_shape(map, sides, &rank, &error));
  CHECK(rank == 2 && sides[0] == 5 && sides[1] == 7);

  double costs[35];
  int32_t sources[35];
  int32_t steps[35];
  astar_field_arrays arrays = {sizeof arrays, 35, costs, sources, steps, 0, false};
  OK(astar_reach_dense(solver, map, goals, 2, ASTAR_TO, NULL, &arrays, &error));
  CHECK(arrays.revision == 1 && arrays.steps_join_up && costs[17] == INFINITY && sources[33] == 1);
  int32_t path[2];
  size_t length = 0;
  OK(astar_follow_steps(steps, 35, 33, path, 2, &length, &error));
  CHECK(length == 3 && path[0] == 33 && path[1] == 26);

  astar_field* field = NULL;
  OK(astar_reach_many(solver, map, goals, 2, ASTAR_TO, NULL, &field, &error));
  CHECK(field->count == kOpenCells && field->steps[1] == -1 && field->sources[1] == 1);
  for (size_t i = 2; i < field->count; ++i) {
    const astar_reached here = field->reached[i];
    CHECK(here.cost == costs[(astar_y(here.node) * 7) + astar_x(here.node)]);
    CHECK(here.cost == field->reached[field->steps[i]].cost + 1);
  }
  astar_field_free(field);

  FAILS(astar_reach_many(solver, map, goals, 2, 2, NULL, &field, &error), ASTAR_INVALID_INPUT, "direction");
  arrays.steps = NULL;
  FAILS(astar_reach_dense(solver, map, goals, 2, ASTAR_TO, NULL, &arrays, &error), ASTAR_INVALID_INPUT,
        "arrays.steps");
  arrays.count = 34;
  FAILS(astar_reach_dense(solver, map, goals, 2, ASTAR_TO, NULL, &arrays, &error), ASTAR_INVALID_INPUT,
        "35 nodes");

  astar_options options = astar_default_options();
  const astar_place stop = astar_at(2, 0);
  options.via = &stop;
  options.more_starts = goals;
  options.via_count = options.more_start_count = 1;
  astar_result* result = NULL;
  OK(astar_solve(solver, map, astar_at(6, 4), goals + 1, 1, &options, &result, &error));
  CHECK(result->start == 1 && result->leg_count == 2 && result->legs[0] == 2 && result->legs[1] == 5);
  astar_result_free(result);
}

void test_queries(astar_solver* solver, astar_map* map) {
  test_fields_and_stops(solver, map);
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

  astar_options straight = astar_default_options();
  straight.moves = "any-angle";
  goals[20] = astar_at(5, 1);
  OK(astar_solve(solver, map, astar_at(1.25, 1), &goals[20], 1, &straight, &results[0], &error));
  CHECK(results[0]->path_length == 0 && results[0]->line_length == 4 && results[0]->optimal);
  CHECK(results[0]->line[0].x == 1.25 && results[0]->line[1].x == 2.5 && results[0]->line[1].y == 0.5);
  astar_result_free(results[0]);

  options.max_cost = 1;
  options.avoid = goals + 1;
  options.avoid_count = 1;
  OK(astar_reach(solver, map, starts[1], &options, &field, &error));
  CHECK(field->count == 4);
  astar_field_free(field);
}
