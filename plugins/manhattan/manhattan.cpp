#include "plugins/geometric.h"

namespace {

struct Manhattan : geometric::Length {
  static double of(double dx, double dy) { return dx + dy; }
  static geometric::Slope slope(double /*dx*/, double /*dy*/) { return {1, 1}; }
  static bool is_bound(const astar_plugin_map& map) {
    return map.kind == ASTAR_PLUGIN_GRID && map.has_diagonals == 0;
  }
};

}  // namespace

ASTAR_PLUGIN_EXPORT const astar_plugin_descriptor astar_plugin =
    geometric::describe<Manhattan>("manhattan", "dx + dy; exact on grids with four moves");
