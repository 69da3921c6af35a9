/* Links, one-way cells, classes, turn costs and clearance. */
#include "checks.h"

static double cost_across(const astar_solver* solver, const astar_map* map, const astar_options* options) {
  astar_error error;
  astar_result* result = NULL;
  OK(solve_across(solver, map, options, &result, &error));
  const double cost = result->cost;
  astar_result_free(result);
  return cost;
}

void test_worlds(astar_solver* solver, astar_map* map) {
  astar_error error;
  astar_options options = astar_default_options();
  options.turn_cost = 1.5;
  options.clearance = 1.25;
  options.clearance_cost = 10;
  CHECK(fabs(cost_across(solver, map, &options) - 13) < 1e-9);

  const astar_named_area against = {3, 0, 1, 5, "left"};
  const astar_new_arc link = {astar_at(0, 2), astar_at(6, 2), 20};
  astar_edit edit = astar_default_edit();
  edit.one_way = &against;
  edit.one_way_count = 1;
  edit.links = &link;
  edit.link_count = 1;
  OK(astar_map_edit(map, &edit, NULL, &error));
  CHECK(cost_across(solver, map, NULL) == 22);
  char text[256];
  size_t length = 0;
  OK(astar_map_overlay(map, text, sizeof text, &length, &error));
  CHECK(length == strlen(text) && strstr(text, "one-way 3 4 1 left\nlink 0 2 6 2 20\nend\n") != NULL);

  const uint8_t walls[35] = {0};
  astar_grid_options grid = astar_default_grid_options();
  grid.overlay = "class 1 \"grass\"\nclass 4 \"mud\"\ncells 35 1\nend\n";
  astar_map* meadow = NULL;
  OK(astar_map_from_walls(7, 5, walls, &grid, &meadow, &error));
  const astar_named_area mud = {3, 0, 1, 5, "mud"};
  edit = astar_default_edit();
  edit.classes = &mud;
  edit.class_count = 1;
  OK(astar_map_edit(meadow, &edit, NULL, &error));
  options = astar_default_options();
  options.terrain = "grass=2";
  CHECK(cost_across(solver, meadow, NULL) == 7 && cost_across(solver, meadow, &options) == 10);
  astar_map_free(meadow);
  grid.overlay = "class 1 \"grass\"\ncells 36 1\nend\n";
  CHECK(astar_map_from_walls(7, 5, walls, &grid, &meadow, &error) == ASTAR_INVALID_INPUT);
  CHECK(strstr(error.message, "line 2") != NULL);
}
