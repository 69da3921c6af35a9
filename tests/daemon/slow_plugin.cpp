// Estimates zero, slowly, so that a search of a small map lasts for minutes. It fails at cell 999,0.

#include <astar_plugin.h>

#include <chrono>
#include <cmath>
#include <thread>

namespace {

const char* open_map(const astar_plugin_map* /*map*/, uint32_t* promise, void** /*map_state*/) {
  *promise = ASTAR_PLUGIN_CONSISTENT;
  return nullptr;
}

void estimate(const astar_plugin_search* /*search*/, const astar_plugin_node* nodes, size_t count,
              double* estimates) {
  std::this_thread::sleep_for(std::chrono::microseconds(200));
  for (size_t i = 0; i < count; ++i) estimates[i] = nodes[i] == 999 ? NAN : 0;
}

}  // namespace

ASTAR_PLUGIN_EXPORT const astar_plugin_descriptor astar_plugin = {.abi_version = ASTAR_PLUGIN_ABI_VERSION,
                                                                  .size = sizeof(astar_plugin_descriptor),
                                                                  .name = "slow",
                                                                  .description = "Takes its time",
                                                                  .open_map = open_map,
                                                                  .estimate = estimate};
