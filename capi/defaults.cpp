// The header's inline helpers, for languages that can call only what the library exports.
#include <cstring>

#include "capi/boundary.h"

using namespace astar::capi;

namespace {

template <class Struct>
astar_status fill(Struct* target, std::size_t size, Struct defaults, const char* name, astar_error* error) {
  return guarded(error, [&] {
    if (target == nullptr) astar::reject("{} is NULL", name);
    const std::size_t common = common_size(size, sizeof defaults, name);
    defaults.size = size;
    std::memset(target, 0, size);
    std::memcpy(target, &defaults, common);
  });
}

}  // namespace

int32_t astar_node_x(astar_node cell) { return astar_x(cell); }
int32_t astar_node_y(astar_node cell) { return astar_y(cell); }
astar_place astar_place_at(double x, double y) { return astar_at(x, y); }
astar_place astar_place_at_voxel(int32_t x, int32_t y, int32_t z) { return astar_at_voxel(x, y, z); }
astar_place astar_place_named(const char* name) { return astar_named(name); }
astar_place astar_place_at_node(astar_node node) { return astar_at_node(node); }

astar_status astar_init_solver_options(astar_solver_options* options, size_t size, astar_error* error) {
  return fill(options, size, astar_default_solver_options(), "options", error);
}

astar_status astar_init_grid_options(astar_grid_options* options, size_t size, astar_error* error) {
  return fill(options, size, astar_default_grid_options(), "options", error);
}

astar_status astar_init_graph_options(astar_graph_options* options, size_t size, astar_error* error) {
  return fill(options, size, astar_default_graph_options(), "options", error);
}

astar_status astar_init_load_options(astar_load_options* options, size_t size, astar_error* error) {
  return fill(options, size, astar_default_load_options(), "options", error);
}

astar_status astar_init_edit(astar_edit* edit, size_t size, astar_error* error) {
  return fill(edit, size, astar_default_edit(), "edit", error);
}

astar_status astar_init_prepare_options(astar_prepare_options* options, size_t size, astar_error* error) {
  return fill(options, size, astar_default_prepare_options(), "options", error);
}

astar_status astar_init_options(astar_options* options, size_t size, astar_error* error) {
  return fill(options, size, astar_default_options(), "options", error);
}

astar_status astar_init_fleet_options(astar_fleet_options* options, size_t size, astar_error* error) {
  return fill(options, size, astar_default_fleet_options(), "options", error);
}

astar_status astar_init_implicit(astar_implicit* graph, size_t size, astar_error* error) {
  return fill(graph, size, astar_default_implicit(), "graph", error);
}
