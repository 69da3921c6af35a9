/* Heuristics that test the host. ODDITY chooses one when it is compiled, and NAME is its name. */
#include <astar_plugin.h>
#include <math.h>
#include <stdlib.h>

enum { PATCHY, LIAR, NOT_A_NUMBER, NEGATIVE, INFLATED, OTHER_VERSION };

static const char* open_map(const astar_plugin_map* map, uint32_t* promise, void** state) {
  (void)state;
  *promise = ODDITY == PATCHY ? ASTAR_PLUGIN_ADMISSIBLE : ASTAR_PLUGIN_CONSISTENT;
  return map->kind == ASTAR_PLUGIN_GRID ? NULL : "it takes grids only";
}

/* A true bound, but only at a scattering of cells: admissible, and far from consistent. */
static double patchy(const astar_plugin_search* search, astar_plugin_node node) {
  double least = INFINITY;
  for (size_t i = 0; i < search->goal_count; ++i) {
    least = fmin(least, hypot(astar_plugin_x(node) - astar_plugin_x(search->goals[i]),
                              astar_plugin_y(node) - astar_plugin_y(search->goals[i])));
  }
  return ((node * 2654435761U) >> 30U) == 0 ? least * search->map->cost_per_length : 0;
}

static void estimate(const astar_plugin_search* search, const astar_plugin_node* nodes, size_t count,
                     double* estimates) {
  for (size_t i = 0; i < count; ++i) {
    const int far_on = astar_plugin_x(nodes[i]) > 20;
    if (ODDITY == NOT_A_NUMBER) {
      estimates[i] = far_on ? NAN : 0;
    } else if (ODDITY == NEGATIVE) {
      estimates[i] = far_on ? -1e-3 : 0;
    } else {
      estimates[i] = ODDITY == INFLATED ? 5 : patchy(search, nodes[i]);
    }
  }
}

ASTAR_PLUGIN_EXPORT const astar_plugin_descriptor astar_plugin = {
    .abi_version = ASTAR_PLUGIN_ABI_VERSION + (ODDITY == OTHER_VERSION),
    .size = offsetof(astar_plugin_descriptor, still_holds), /* as in a plugin built for version 0.1.0 */
    .name = NAME,
    .open_map = open_map,
    .estimate = estimate,
};
