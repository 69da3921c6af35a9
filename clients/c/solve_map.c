/* Finds a path on a grid from a file.
 *
 *     cc solve_map.c $(pkg-config --cflags --libs astar) -o solve_map
 *     ./solve_map arena.map 1,11 40,30 */
#include <astar.h>
#include <stdio.h>

static void print(const astar_result* result) {
  printf("%s %.6f\n", astar_outcome_name(result->outcome), result->cost);
  for (size_t i = 0; i < result->path_length; ++i) {
    printf("%d,%d\n", astar_x(result->path[i]), astar_y(result->path[i]));
  }
}

int main(int argc, char** argv) {
  if (argc != 4) {
    fputs("usage: solve_map MAP X,Y X,Y\n", stderr);
    return 2;
  }
  const astar_place start = astar_named(argv[2]);
  const astar_place goal = astar_named(argv[3]);

  astar_solver* solver = NULL;
  astar_map* map = NULL;
  astar_result* result = NULL;
  astar_error error;
  const bool failed = astar_solver_new(NULL, &solver, &error) ||
                      astar_map_load(argv[1], NULL, &map, &error) ||
                      astar_solve(solver, map, start, &goal, 1, NULL, &result, &error);
  if (failed) {
    fprintf(stderr, "%s\n", error.message);
  } else {
    print(result);
  }
  astar_result_free(result);
  astar_map_free(map);
  astar_solver_free(solver);
  return failed ? 2 : 0;
}
