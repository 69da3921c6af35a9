/* A heuristic for grids: the larger of the distances across and down to the nearest goal.
 *
 *     cc -O2 -shared -fPIC $(pkg-config --cflags astar) chebyshev.c -o chebyshev.so */
#include <astar_plugin.h>
#include <stdlib.h>

/* A step changes that distance by 1 at most and costs at least cost_per_length, under every move rule. */
static const char* open_map(const astar_plugin_map* map, uint32_t* promise, void** map_state) {
  if (map->kind != ASTAR_PLUGIN_GRID) return "it works only on grids";
  *promise = ASTAR_PLUGIN_CONSISTENT;
  *map_state = NULL;
  return NULL;
}

static int distance(astar_plugin_node from, astar_plugin_node to) {
  const int across = abs(astar_plugin_x(from) - astar_plugin_x(to));
  const int down = abs(astar_plugin_y(from) - astar_plugin_y(to));
  return across > down ? across : down;
}

static void estimate(const astar_plugin_search* search, const astar_plugin_node* nodes, size_t count,
                     double* estimates) {
  for (size_t i = 0; i < count; ++i) {
    int nearest = distance(nodes[i], search->goals[0]);
    for (size_t goal = 1; goal < search->goal_count; ++goal) {
      const int other = distance(nodes[i], search->goals[goal]);
      if (other < nearest) nearest = other;
    }
    estimates[i] = nearest * search->map->cost_per_length;
  }
}

ASTAR_PLUGIN_EXPORT const astar_plugin_descriptor astar_plugin = {
    .abi_version = ASTAR_PLUGIN_ABI_VERSION,
    .size = sizeof(astar_plugin_descriptor),
    .name = "chebyshev",
    .description = "max(dx, dy), on grids",
    .open_map = open_map,
    .estimate = estimate,
};
