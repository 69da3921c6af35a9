/* Eight threads on one map, while it is edited and prepared. It is meant for ThreadSanitizer. */
#include <pthread.h>

#include "checks.h"

enum { kThreads = 8, kRounds = 150 };

static astar_solver* solver;
static astar_map* map;

/* A door in the wall is open in even revisions. */
static void check_cost(double cost, uint64_t revision) { CHECK(cost == (revision % 2 == 0 ? 4 : 8)); }

static void check_and_free(astar_result* result) {
  check_cost(result->cost, result->revision);
  astar_result_free(result);
}

static void* ask(void* unused) {
  astar_error error;
  const astar_place starts[2] = {astar_at(1, 2), astar_at(1, 2)};
  const astar_place goal = astar_at(5, 2);
  const astar_query queries[2] = {{starts[0], &goal, 1}, {starts[1], &goal, 1}};
  const char* heuristics[3] = {NULL, "zero", "octile"};
  for (int round = 0; round < kRounds; ++round) {
    astar_options options = astar_default_options();
    options.heuristic = heuristics[round % 3];
    options.threads = 2;
    astar_result* results[2];
    OK(solve_across(solver, map, &options, results, &error));
    check_and_free(results[0]);

    astar_search* search = NULL;
    const astar_progress* progress = NULL;
    OK(start_across(solver, map, &options, &search, &error));
    do OK(astar_search_advance(search, 2, &progress, &error));
    while (!progress->done);
    OK(astar_search_result(search, results, &error));
    astar_search_free(search);
    check_and_free(results[0]);
    if (round % 10 != 0) continue;

    OK(astar_solve_batch(solver, map, queries, 2, &options, results, &error));
    CHECK(results[0]->revision == results[1]->revision);
    check_and_free(results[0]);
    check_and_free(results[1]);
    double costs[2];
    uint64_t revision = 0;
    OK(astar_matrix(solver, map, starts, 2, &goal, 1, &options, costs, &revision, &error));
    check_cost(costs[0], revision);
    check_cost(costs[1], revision);
  }
  return unused;
}

static void edit_and_prepare(void) {
  astar_error error;
  for (int round = 0; round < kRounds; ++round) {
    const astar_cell_change door = {3, 2, 1, 1, round % 2 == 0 ? 1 : INFINITY};
    astar_edit edit = astar_default_edit();
    edit.cells = &door;
    edit.cell_count = 1;
    OK(astar_map_edit(map, &edit, NULL, &error));
    if (round % 10 == 0) OK(astar_map_prepare(map, NULL, &error));
  }
}

static int count_up(void* room, uint64_t state, const astar_successor** found, size_t* count) {
  *(astar_successor*)room = (astar_successor){state + 1, 1};
  *found = room;
  *count = 1;
  return 0;
}

static int never(void* room, uint64_t state, bool* reached) {
  (void)room, (void)state;
  *reached = false;
  return 0;
}

static void* cancel(void* search) {
  astar_search_cancel(search);
  return NULL;
}

static void cancel_an_endless_search(void) {
  astar_error error;
  astar_successor room;
  astar_implicit line = astar_default_implicit();
  line.user = &room;
  line.successors = count_up;
  line.is_goal = never;
  astar_search* search = NULL;
  OK(astar_search_implicit(&line, 0, &search, &error));
  pthread_t canceller;
  CHECK(pthread_create(&canceller, NULL, cancel, search) == 0);
  FAILS(astar_search_advance(search, ASTAR_UNLIMITED, NULL, &error), ASTAR_CANCELLED, "cancelled");
  pthread_join(canceller, NULL);
  astar_search_free(search);
}

int main(void) {
  solver = new_solver();
  map = new_wall();
  pthread_t threads[kThreads];
  for (int i = 0; i < kThreads; ++i) CHECK(pthread_create(&threads[i], NULL, ask, NULL) == 0);
  edit_and_prepare();
  for (int i = 0; i < kThreads; ++i) pthread_join(threads[i], NULL);
  cancel_an_endless_search();
  astar_map_free(map);
  astar_solver_free(solver);
  return 0;
}
