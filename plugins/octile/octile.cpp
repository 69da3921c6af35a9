#include "plugins/geometric.h"

namespace {

struct Octile : geometric::Length {
  static double of(double dx, double dy) { return dx + dy + ((std::numbers::sqrt2 - 2) * std::min(dx, dy)); }
  static double of(double dx, double dy, double dz) {
    const double least = std::min(std::min(dx, dy), dz);
    const double most = std::max(std::max(dx, dy), dz);
    return of(most, dx + dy + dz - least - most) + ((std::numbers::sqrt3 - std::numbers::sqrt2) * least);
  }
  static geometric::Slope slope(double dx, double dy) {
    constexpr double kLesser = std::numbers::sqrt2 - 1;
    return {dx < dy ? kLesser : 1, dx < dy ? 1 : kLesser};
  }
  static bool is_bound(const astar_plugin_map& map) {
    return map.kind == ASTAR_PLUGIN_GRID || map.kind == ASTAR_PLUGIN_VOXELS;
  }
};

}  // namespace

ASTAR_PLUGIN_EXPORT const astar_plugin_descriptor astar_plugin =
    geometric::describe<Octile>("octile", "diagonal steps, then straight ones; exact on squares and voxels");
