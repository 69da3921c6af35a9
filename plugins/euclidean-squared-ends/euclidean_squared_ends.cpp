#include "plugins/geometric.h"

namespace {

using geometric::SquaredDistance;

struct BothEnds : geometric::Heuristic<SquaredDistance> {
  static void estimate(const astar_plugin_search* search, const astar_plugin_node* nodes, std::size_t count,
                       double* estimates) {
    Heuristic::estimate(search, nodes, count, estimates);
    for (std::size_t i = 0; i < count; ++i)
      estimates[i] += geometric::between<SquaredDistance>(*search->map, nodes[i], search->start);
  }
};

}  // namespace

ASTAR_PLUGIN_EXPORT const astar_plugin_descriptor astar_plugin =
    geometric::describe<SquaredDistance, BothEnds>(
        "euclidean-squared-ends", "squared distance to the start plus that to the goal; no guarantee");
