#include "plugins/geometric.h"

namespace {

struct Euclidean : geometric::Length {
  static constexpr bool kIsGreatCircle = true;
  static double of(double dx, double dy) { return std::sqrt((dx * dx) + (dy * dy)); }
  static double of(double dx, double dy, double dz) { return std::sqrt((dx * dx) + (dy * dy) + (dz * dz)); }
  static geometric::Slope slope(double dx, double dy) { return {dx / of(dx, dy), dy / of(dx, dy)}; }
  static bool is_bound(const astar_plugin_map& /*map*/) { return true; }
};

}  // namespace

ASTAR_PLUGIN_EXPORT const astar_plugin_descriptor astar_plugin = geometric::describe<Euclidean>(
    "euclidean", "the straight line or great circle; exact wherever there are coordinates");
