#include "plugins/geometric.h"

namespace {

struct Manhattan : geometric::Length {
  static double of(double dx, double dy) { return dx + dy; }
  static double of(double dx, double dy, double dz) { return dx + dy + dz; }
  // Hexes have three axes, and each step across the lines also goes half a cell along them.
  static double of_hexes(double along, double lines) { return std::max(lines, along + (0.5 * lines)); }
  static geometric::Slope slope(double /*dx*/, double /*dy*/) { return {1, 1}; }
  static bool is_bound(const astar_plugin_map& map) {
    return (astar_plugin_is_flat_grid(&map) != 0 || map.kind == ASTAR_PLUGIN_VOXELS) &&
           map.has_diagonals == 0;
  }
};

}  // namespace

ASTAR_PLUGIN_EXPORT const astar_plugin_descriptor astar_plugin = geometric::describe<Manhattan>(
    "manhattan", "steps along the axes; exact with moves 4 or 6, and on hexes");
