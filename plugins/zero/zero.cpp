#include <astar_plugin.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>

namespace {

const char* open_map(const astar_plugin_map* /*map*/, std::uint32_t* promise, void** /*map_state*/) {
  *promise = ASTAR_PLUGIN_CONSISTENT;
  return nullptr;
}

void estimate(const astar_plugin_search* /*search*/, const astar_plugin_node* /*nodes*/, std::size_t count,
              double* estimates) {
  std::fill_n(estimates, count, 0.0);
}

}  // namespace

ASTAR_PLUGIN_EXPORT const astar_plugin_descriptor astar_plugin = {
    .abi_version = ASTAR_PLUGIN_ABI_VERSION,
    .size = sizeof(astar_plugin_descriptor),
    .name = "zero",
    .description = "no estimate, which is Dijkstra's search; exact everywhere",
    .open_map = open_map,
    .estimate = estimate,
    .knows = ASTAR_PLUGIN_KNOWS_HEXES | ASTAR_PLUGIN_KNOWS_VOXELS,
};
