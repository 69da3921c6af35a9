/* An endless line of states, with callbacks that fail on request. */
#include "checks.h"

static astar_error error;

typedef enum { kSound, kSuccessorsFail, kGoalFails, kEstimateFails, kNullSuccessors, kNegativeCost } Defect;

typedef struct {
  uint64_t goal;
  Defect defect; /* which shows at state 5 */
  astar_successor next;
} Line;

static int successors(void* user, uint64_t state, const astar_successor** found, size_t* count) {
  Line* line = user;
  const Defect defect = state == 5 ? line->defect : kSound;
  line->next = (astar_successor){state + 1, defect == kNegativeCost ? -1 : 2};
  *found = defect == kNullSuccessors ? NULL : &line->next;
  *count = 1;
  return defect == kSuccessorsFail;
}

static int is_goal(void* user, uint64_t state, bool* reached) {
  const Line* line = user;
  *reached = state == line->goal;
  return state == 5 && line->defect == kGoalFails;
}

static int estimate(void* user, uint64_t state, double* cost) {
  *cost = 0;
  return state == 5 && ((Line*)user)->defect == kEstimateFails;
}

static astar_status run(const astar_implicit* graph, uint64_t start, astar_result** result) {
  astar_search* search = NULL;
  OK(astar_search_implicit(graph, start, &search, &error));
  astar_status status = astar_search_advance(search, ASTAR_UNLIMITED, NULL, &error);
  if (status == ASTAR_OK) status = astar_search_result(search, result, &error);
  astar_search_free(search);
  return status;
}

void test_implicit_graphs(void) {
  Line line = {.goal = 1};
  astar_implicit graph = astar_default_implicit();
  graph.user = &line;
  graph.successors = successors;
  graph.is_goal = is_goal;
  astar_result* result = NULL;
  OK(run(&graph, UINT64_MAX - 1, &result));
  CHECK(result->cost == 6 && result->optimal && result->path_length == 4 && result->path == NULL);
  CHECK(result->states[1] == UINT64_MAX && result->states[2] == 0);
  astar_result_free(result);

  graph.max_bytes = 1 << 20;
  OK(run(&graph, 2, &result));
  CHECK(result->outcome == ASTAR_LIMIT_REACHED && result->expanded > 1000);
  astar_result_free(result);

  /* One advance gives all of its events, however many slices it took. */
  graph = (astar_implicit){sizeof graph, &line, successors, is_goal, estimate, NULL, 1,
                           INFINITY,     9000,  1 << 30,    0,       true};
  astar_search* search = NULL;
  const astar_progress* progress = NULL;
  OK(astar_search_implicit(&graph, 2, &search, &error));
  OK(astar_search_advance(search, 5000, &progress, &error));
  CHECK(!progress->done && progress->event_count == 10001 && progress->events[10000].g == 10000);
  astar_search_free(search);

  const char* messages[] = {
      "", "successors callback failed", "is_goal callback failed", "estimate callback failed", "NULL", "-1"};
  for (line.defect = kSuccessorsFail; line.defect <= kNegativeCost; ++line.defect) {
    CHECK(run(&graph, 2, &result) != ASTAR_OK && strstr(error.message, messages[line.defect]) != NULL);
  }
}
