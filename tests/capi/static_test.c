/* A program that links the static library has the bundled heuristics wherever it is. */
#include "checks.h"

int main(void) {
  astar_error error;
  astar_map* map = new_wall();
  for (int round = 0; round < 2; ++round) {
    astar_solver* solver = new_solver();
    const astar_solver_info* info = astar_solver_describe(solver);
    CHECK(info->heuristic_count >= 6);
    for (size_t i = 0; i < info->heuristic_count; ++i) {
      astar_options options = astar_default_options();
      options.heuristic = info->heuristics[i];
      astar_result* result = NULL;
      OK(solve_across(solver, map, &options, &result, &error));
      CHECK(strcmp(result->heuristic, options.heuristic) == 0 && (result->cost == 8 || !result->optimal));
      astar_result_free(result);
    }
    astar_solver_free(solver);
  }
  astar_map_free(map);
  return 0;
}
