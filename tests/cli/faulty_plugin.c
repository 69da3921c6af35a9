/* Manhattan distance with one fault, chosen by FAULT. It always declares itself consistent. */
#include <astar_plugin.h>
#include <math.h>
#include <stdlib.h>

enum fault { overestimates, inconsistent, first_goal_only, not_a_number };

static const char* open_map(const astar_plugin_map* map, uint32_t* promise, void** state) {
  (void)state;
  *promise = ASTAR_PLUGIN_CONSISTENT;
  return map->kind == ASTAR_PLUGIN_GRID ? NULL : "it needs a grid";
}

static double estimate_one(const astar_plugin_search* search, astar_plugin_node node, enum fault fault) {
  const int x = astar_plugin_x(node);
  const int y = astar_plugin_y(node);
  double nearest = INFINITY;
  for (size_t at = 0; at < (fault == first_goal_only ? 1 : search->goal_count); ++at) {
    const int distance =
        abs(x - astar_plugin_x(search->goals[at])) + abs(y - astar_plugin_y(search->goals[at]));
    if (distance < nearest) nearest = distance;
  }
  if (fault == overestimates) return 2 * nearest;
  if (fault == inconsistent && (x + y) % 2 == 0) return 0;
  if (fault == not_a_number && x == 6 && y == 4) return NAN;
  return nearest;
}

static void estimate(const astar_plugin_search* search, const astar_plugin_node* nodes, size_t count,
                     double* estimates) {
  for (size_t at = 0; at < count; ++at) estimates[at] = estimate_one(search, nodes[at], FAULT);
}

ASTAR_PLUGIN_EXPORT const astar_plugin_descriptor astar_plugin = {
    .abi_version = ASTAR_PLUGIN_ABI_VERSION,
    .size = sizeof(astar_plugin_descriptor),
    .name = NAME,
    .description = "a fault for tests to find \x1b[31m",
    .open_map = open_map,
    .estimate = estimate,
};
