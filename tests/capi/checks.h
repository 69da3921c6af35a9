/* What the tests in C share. The first check that fails ends the program. */
#pragma once

#include <astar.h>
#include <stdio.h>
#include <stdlib.h>

#define CHECK(condition) check((condition), #condition, "", __FILE__, __LINE__)

/* These two need an astar_error called `error`, which the call must take. */
#define OK(call) \
  check((error.message[0] = '\0', (call) == ASTAR_OK), #call, error.message, __FILE__, __LINE__)
#define FAILS(call, status, text)                                                                    \
  check((error.message[0] = '\0', (call) == (status) && strstr(error.message, text) != NULL), #call, \
        error.message, __FILE__, __LINE__)

static inline void check(bool holds, const char* code, const char* message, const char* file, int line) {
  if (holds) return;
  fprintf(stderr, "%s:%d: failed: %s\n%s\n", file, line, code, message);
  abort();
}

static inline astar_solver* new_solver(void) {
  astar_error error;
  astar_solver* solver = NULL;
  OK(astar_solver_new(NULL, &solver, &error));
  return solver;
}

/* 7 x 5, with a wall at x = 3 from y = 1 to 3. The way from 1,2 to 5,2 costs 8. */
static inline astar_map* new_wall(void) {
  const uint8_t walls[35] = {[10] = 1, [17] = 1, [24] = 1};
  astar_error error;
  astar_map* map = NULL;
  OK(astar_map_from_walls(7, 5, walls, NULL, &map, &error));
  return map;
}

static inline astar_status solve_across(const astar_solver* solver, const astar_map* map,
                                        const astar_options* options, astar_result** result,
                                        astar_error* error) {
  const astar_place goal = astar_at(5, 2);
  return astar_solve(solver, map, astar_at(1, 2), &goal, 1, options, result, error);
}

static inline astar_status start_across(const astar_solver* solver, const astar_map* map,
                                        const astar_options* options, astar_search** search,
                                        astar_error* error) {
  const astar_place goal = astar_at(5, 2);
  return astar_search_start(solver, map, astar_at(1, 2), &goal, 1, options, search, error);
}

/* Each group gets a solver and a fresh wall map. */
void test_arguments(astar_solver* solver, astar_map* map);
void test_callbacks(astar_solver* solver, astar_map* map);
void test_fleets(astar_solver* solver, astar_map* map);
void test_maps(astar_solver* solver, astar_map* map);
void test_queries(astar_solver* solver, astar_map* map);
void test_searches(astar_solver* solver, astar_map* map);
void test_worlds(astar_solver* solver, astar_map* map);
void test_implicit_graphs(void);
