/* An estimate of zero that takes its time, so that a search lasts long enough to be interrupted. */
#include <astar_plugin.h>
#include <unistd.h>

static const char* open_map(const astar_plugin_map* map, uint32_t* promise, void** state) {
  (void)map;
  (void)state;
  *promise = ASTAR_PLUGIN_CONSISTENT;
  return NULL;
}

static void estimate(const astar_plugin_search* search, const astar_plugin_node* nodes, size_t count,
                     double* estimates) {
  (void)search;
  (void)nodes;
  usleep(1000 * count);
  for (size_t at = 0; at < count; ++at) estimates[at] = 0;
}

ASTAR_PLUGIN_EXPORT const astar_plugin_descriptor astar_plugin = {
    .abi_version = ASTAR_PLUGIN_ABI_VERSION,
    .size = sizeof(astar_plugin_descriptor),
    .name = "slow",
    .description = "<img src=x> takes a millisecond a node",
    .open_map = open_map,
    .estimate = estimate,
};
