#include "checks.h"

static void run(void (*group)(astar_solver*, astar_map*)) {
  astar_solver* solver = new_solver();
  astar_map* map = new_wall();
  group(solver, map);
  astar_solver_free(solver);
  astar_map_free(map);
}

int main(void) {
  run(test_arguments);
  run(test_callbacks);
  run(test_fleets);
  run(test_maps);
  run(test_queries);
  run(test_searches);
  run(test_worlds);
  test_implicit_graphs();
  return 0;
}
