/* Without the readers the library still searches, and says why it reads and writes no file. */
#include <astar.h>
#include <stdio.h>
#include <string.h>

static int is_refusal(astar_status status, const astar_error* error) {
  return status == ASTAR_SYSTEM_ERROR && strstr(error->message, "ASTAR_READERS=OFF") != NULL;
}

int main(void) {
  const uint8_t walls[] = {0, 1, 0, 0, 0, 0};
  const astar_place goal = astar_at(2, 0);
  astar_solver* solver = NULL;
  astar_map* map = NULL;
  astar_map* other = NULL;
  astar_result* result = NULL;
  astar_error error = {0};
  const int passed = astar_solver_new(NULL, &solver, &error) == ASTAR_OK &&
                     astar_map_from_walls(3, 2, walls, NULL, &map, &error) == ASTAR_OK &&
                     astar_solve(solver, map, astar_at(0, 0), &goal, 1, NULL, &result, &error) == ASTAR_OK &&
                     result->cost == 4 && is_refusal(astar_map_save(map, "saved.astar", &error), &error) &&
                     is_refusal(astar_map_load("saved.astar", NULL, &other, &error), &error) &&
                     is_refusal(astar_map_parse("..", 2, NULL, &other, &error), &error);
  if (!passed) fprintf(stderr, "failed; the last error was: %s\n", error.message);
  astar_result_free(result);
  astar_map_free(map);
  astar_solver_free(solver);
  return !passed;
}
