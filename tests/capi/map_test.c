/* Making maps, editing them and reading them back. */
#include "checks.h"

static astar_error error;

static double cost_of(astar_solver* solver, astar_map* map, const char* from, const char* to) {
  const astar_place goal = astar_named(to);
  astar_result* result = NULL;
  OK(astar_solve(solver, map, astar_named(from), &goal, 1, NULL, &result, &error));
  const double cost = result->cost;
  astar_result_free(result);
  return cost;
}

static void weighted_grid_in_the_world(astar_solver* solver) {
  const double costs[6] = {1, 3, 1, INFINITY, INFINITY, 0.5};
  astar_grid_options frame = astar_default_grid_options();
  frame.moves = "8";
  frame.resolution = 0.5;
  frame.origin = (astar_point){10, 20};
  astar_map* map = NULL;
  OK(astar_map_from_costs(3, 2, costs, &frame, &map, &error));
  astar_map_info info = {.size = sizeof info};
  OK(astar_map_describe(map, &info, &error));
  CHECK(info.width == 3 && info.height == 2 && strcmp(info.moves, "8") == 0 && info.origin.y == 20);

  astar_options options = astar_default_options();
  options.world = true;
  const astar_place goal = astar_at(11.4, 20.9);
  astar_result* result = NULL;
  OK(astar_solve(solver, map, astar_at(10.1, 20.6), &goal, 1, &options, &result, &error));
  CHECK(result->cost == 2 && result->path_length == 3);
  astar_point metres[3];
  OK(astar_map_positions(map, result->path, 3, metres, &error));
  CHECK(metres[2].x == 11.25 && metres[2].y == 20.75);
  astar_result_free(result);

  if (!HAS_READERS) {
    FAILS(astar_map_save(map, "saved.astar", &error), ASTAR_SYSTEM_ERROR, "ASTAR_READERS=OFF");
    astar_map_free(map);
    return;
  }
  OK(astar_map_prepare(map, NULL, &error));
  OK(astar_map_save(map, "saved.astar", &error));
  FAILS(astar_map_save(map, "no/such/folder", &error), ASTAR_SYSTEM_ERROR, "no/such/folder");
  astar_map_free(map);
  OK(astar_map_load("saved.astar", NULL, &map, &error));
  astar_map_info opened = {.size = sizeof opened};
  OK(astar_map_describe(map, &opened, &error));
  CHECK(opened.index_bytes > 0);
  double loaded[6];
  FAILS(astar_map_costs(map, loaded, 5, &error), ASTAR_INVALID_INPUT, "3 x 2");
  OK(astar_map_costs(map, loaded, 6, &error));
  for (int i = 0; i < 6; ++i) CHECK(loaded[i] == costs[i]);
  astar_map_free(map);
  remove("saved.astar");
  FAILS(astar_map_load("saved.astar", NULL, &map, &error), ASTAR_NOT_FOUND, "saved.astar");
}

static void named_graph(astar_solver* solver) {
  const astar_arc arcs[3] = {{0, 2, 5}, {0, 1, 2}, {1, 2, 2}};
  const char* names[3] = {"depot", "bridge", "gate"};
  astar_graph_options options = astar_default_graph_options();
  options.names = names;
  astar_map* map = NULL;
  OK(astar_map_from_arcs(3, arcs, 3, &options, &map, &error));

  const astar_place goal = astar_named("gate");
  astar_result* result = NULL;
  OK(astar_solve(solver, map, astar_at_node(0), &goal, 1, NULL, &result, &error));
  CHECK(result->cost == 4 && result->arc_count == 2 && result->arcs[0] == 1 && result->arcs[1] == 2);
  char name[4];
  size_t length = 0;
  OK(astar_map_node_name(map, result->path[1], name, sizeof name, &length, &error));
  CHECK(strcmp(name, "bri") == 0 && length == 6);
  astar_result_free(result);

  const astar_arc_change changes[2] = {{.arc = 0, .weight = 7},
                                       {ASTAR_NONE, astar_named("bridge"), goal, INFINITY}};
  astar_edit edit = astar_default_edit();
  edit.arcs = changes;
  edit.arc_count = 2;
  OK(astar_map_edit(map, &edit, NULL, &error));
  astar_arc edited[3];
  OK(astar_map_arcs(map, edited, 3, &error));
  CHECK(cost_of(solver, map, "depot", "gate") == 7 && edited[2].tail == 1 && edited[2].weight == INFINITY);
  astar_map_free(map);
}

static void growing_graph(astar_solver* solver) {
  const astar_arc arcs[2] = {{0, 1, 1}, {1, 2, 1}};
  astar_map* map = NULL;
  OK(astar_map_from_arcs(3, arcs, 2, NULL, &map, &error));
  const astar_place gone = astar_named("1");
  const astar_new_node node = {.name = astar_named("hut")};
  const astar_new_arc added[2] = {{astar_at_node(0), node.name, 2}, {node.name, astar_named("2"), 3}};
  uint32_t first = 0;
  astar_edit edit = astar_default_edit();
  edit.remove_nodes = &gone;
  edit.remove_node_count = 1;
  edit.add_nodes = &node;
  edit.add_node_count = 1;
  edit.add_arcs = added;
  edit.add_arc_count = 2;
  edit.first_added_arc = &first;
  OK(astar_map_edit(map, &edit, NULL, &error));
  CHECK(first == 2 && cost_of(solver, map, "0", "2") == 5);

  const double all[4] = {1, 1, 10, 20};
  const double weight = 7;
  edit = astar_default_edit();
  edit.all_weights = all;
  edit.all_weight_count = 4;
  edit.arc_ids = &first;
  edit.arc_weights = &weight;
  edit.arc_id_count = 1;
  OK(astar_map_edit(map, &edit, NULL, &error));
  CHECK(cost_of(solver, map, "0", "2") == 27);

  const astar_arc_choice choice = {ASTAR_NONE, node.name, astar_named("2")};
  edit = astar_default_edit();
  edit.remove_arcs = &choice;
  edit.remove_arc_count = 1;
  OK(astar_map_edit(map, &edit, NULL, &error));
  astar_map_info info = {.size = sizeof info};
  OK(astar_map_describe(map, &info, &error));
  CHECK(info.node_count == 4 && info.removed_node_count == 1 && info.removed_arc_count == 3);
  astar_node nodes[1];
  uint32_t removed[3];
  FAILS(astar_map_removed(map, nodes, 1, removed, 2, &error), ASTAR_INVALID_INPUT, "3 arcs");
  OK(astar_map_removed(map, nodes, 1, removed, 3, &error));
  CHECK(nodes[0] == 1 && removed[0] == 0 && removed[1] == 1 && removed[2] == 3);
  astar_map_free(map);
}

static void text_with_load_options(astar_solver* solver) {
  const char table[] = "from,to,km,minutes\na,b,1,30\n";
  astar_load_options options = astar_default_load_options();
  options.cost_column = "minutes";
  options.undirected = true;
  astar_map* map = NULL;
  OK(astar_map_parse(table, strlen(table), &options, &map, &error));
  CHECK(cost_of(solver, map, "b", "a") == 30);
  astar_map_free(map);

  const char links[] = "p,q,km\na,b,2\n";
  options = astar_default_load_options();
  options.format = "edges";
  options.columns = "q,p";
  OK(astar_map_parse(links, strlen(links), &options, &map, &error));
  CHECK(cost_of(solver, map, "b", "a") == 2);
  astar_map_free(map);

  const char cells[] = "S,nan,E\n";
  options = astar_default_load_options();
  options.unknown = "5";
  options.letters = "E";
  OK(astar_map_parse(cells, strlen(cells), &options, &map, &error));
  CHECK(cost_of(solver, map, "S", "E") == 6);
  astar_map_free(map);
  /* A program built before these fields passes a struct that ends at `undirected`. */
  options.size = offsetof(astar_load_options, format);
  FAILS(astar_map_parse(cells, strlen(cells), &options, &map, &error), ASTAR_INVALID_INPUT, "'E'");
}

static void edits(astar_solver* solver, astar_map* map) {
  const astar_cell_change changes[2] = {{3, 1, 1, 3, 1}, {7, 0, 1, 1, 1}};
  astar_edit edit = astar_default_edit();
  edit.cells = changes;
  edit.cell_count = 2;
  uint64_t revision = 0;
  FAILS(astar_map_edit(map, &edit, &revision, &error), ASTAR_INVALID_INPUT, "7");
  CHECK(cost_of(solver, map, "1,2", "5,2") == 8);
  edit.cell_count = 1;
  edit.expected_revision = 1;
  OK(astar_map_edit(map, &edit, &revision, &error));
  CHECK(revision == 2 && cost_of(solver, map, "1,2", "5,2") == 4);
  FAILS(astar_map_edit(map, &edit, &revision, &error), ASTAR_CONFLICT, "revision");

  const double costs[2] = {1.5, 1.25};
  const astar_patch patch = {2, 2, 2, 1, costs};
  edit = astar_default_edit();
  edit.patches = &patch;
  edit.patch_count = 1;
  OK(astar_map_edit(map, &edit, NULL, &error));
  CHECK(cost_of(solver, map, "1,2", "5,2") == 4.75);
}

static void hexes_and_voxels(astar_solver* solver) {
  const uint8_t walls[24] = {0};
  astar_grid_options hexes = astar_default_grid_options();
  hexes.moves = "hex-odd-rows";
  hexes.overlay = "class 1 \"grass\"\ncells 24 1\nend\n";
  astar_map* map = NULL;
  OK(astar_map_from_walls(4, 6, walls, &hexes, &map, &error));
  char overlay[64];
  size_t length = 0;
  OK(astar_map_overlay(map, overlay, sizeof overlay, &length, &error));
  CHECK(strcmp(overlay, hexes.overlay) == 0);
  CHECK(cost_of(solver, map, "0,0", "2,4") == 4);
  astar_map_free(map);

  FAILS(astar_map_from_voxel_walls(2, 3, 4, walls, &hexes, &map, &error), ASTAR_INVALID_INPUT, "no overlay");
  hexes.overlay = NULL;
  FAILS(astar_map_from_voxel_walls(2, 3, 4, walls, &hexes, &map, &error), ASTAR_INVALID_INPUT, "6 or 26");
  OK(astar_map_from_voxel_walls(2, 3, 4, walls, NULL, &map, &error));
  const astar_voxel_change layer = {{0, 0, 1}, 2, 3, 1, 3, NULL};
  astar_edit edit = astar_default_edit();
  edit.voxels = &layer;
  edit.voxel_count = 1;
  OK(astar_map_edit(map, &edit, NULL, &error));
  const astar_place goal = astar_at_voxel(1, 2, 3);
  astar_result* result = NULL;
  OK(astar_solve(solver, map, astar_at_voxel(1, 2, 0), &goal, 1, NULL, &result, &error));
  astar_voxel second;
  OK(astar_map_voxels(map, result->path + 1, 1, &second, &error));
  CHECK(result->cost == 5 && second.x == 1 && second.y == 2 && second.z == 1);
  astar_result_free(result);
  astar_map_free(map);
}

void test_maps(astar_solver* solver, astar_map* map) {
  weighted_grid_in_the_world(solver);
  hexes_and_voxels(solver);
  named_graph(solver);
  growing_graph(solver);
  if (HAS_READERS) text_with_load_options(solver);
  edits(solver, map);
}
