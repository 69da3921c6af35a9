// Making maps.
#include <algorithm>
#include <cstddef>
#include <utility>

#include "capi/boundary.h"
#include "capi/convert.h"
#include "capi/handles.h"
#include "readers/read_map.h"
#include "solver/kinds/graph/graph.h"
#include "solver/kinds/grid/overlay.h"
#include "solver/kinds/hex/hex_grid.h"
#include "solver/kinds/streets/streets.h"
#include "solver/kinds/voxel/voxel_grid.h"

using namespace astar;
using namespace astar::capi;

namespace {

static_assert(offsetof(astar_arc, tail) == offsetof(Arc, tail) &&
              offsetof(astar_arc, head) == offsetof(Arc, head));

template <class Make>
astar_status new_map(astar_map** map, astar_error* error, Make make) {
  return guarded(error, [&] {
    auto& out = output(map, "map");
    out = new astar_map(make());
  });
}

// For a file, which may hold indexes.
template <class Read>
astar_status open_map(astar_map** map, astar_error* error, Read read) {
  return guarded(error, [&] {
    auto& out = output(map, "map");
    std::vector<SavedIndex> indexes;
    auto opened = std::make_unique<astar_map>(read(&indexes));
    opened->live.restore(indexes);
    out = opened.release();
  });
}

// A size past the signed range is still past the solver's limits.
std::int64_t signed_size(std::size_t size) {
  return static_cast<std::int64_t>(std::min<std::uint64_t>(size, INT64_MAX));
}

template <class Cell, class Build>
AnyMap make_grid(std::size_t width, std::size_t height, const Cell* cells, const char* name,
                 const astar_grid_options* options, Build build) {
  const auto given = sized(options, astar_default_grid_options(), "options");
  check_grid_size(signed_size(width), signed_size(height));
  Grid grid = build(signed_size(width), signed_size(height), array(cells, width * height, name),
                    to_moves(given.moves).value_or(Moves::four));
  const Point origin{given.origin.x, given.origin.y};
  if (given.resolution != 0 || origin != Point{} || given.yaw != 0) {
    if (is_for_hexes(grid.moves()))
      reject("hexes have no place in the world, so they take no resolution, origin or yaw");
    grid.set_frame({given.resolution, origin, given.yaw});
  }
  if (given.overlay != nullptr && *given.overlay != 0) add_overlay(grid, given.overlay);
  return map_of_cells(std::move(grid));
}

template <class Cell, class Build>
VoxelGrid make_voxels(std::size_t width, std::size_t height, std::size_t depth, const Cell* cells,
                      const char* name, const astar_grid_options* options, Build build) {
  const auto given = sized(options, astar_default_grid_options(), "options");
  if (given.resolution != 0 || given.origin.x != 0 || given.origin.y != 0 || given.yaw != 0)
    reject("voxels have no place in the world, so they take no resolution, origin or yaw");
  if (given.overlay != nullptr && *given.overlay != 0)
    reject("voxels have no classes, one-way cells or links, so they take no overlay");
  const Extent extent(signed_size(width), signed_size(height), signed_size(depth));
  return build(extent, array(cells, extent.count(), name), to_moves(given.moves).value_or(Moves::twenty_six));
}

NodeNames to_names(std::size_t count, const char* const* names, std::uint32_t first_number) {
  NodeNames numbered =
      NodeNames::numbered(signed_size(count), first_number);  // refuses a count past the limit
  if (names == nullptr) return numbered;
  std::vector<std::string> listed;
  listed.reserve(count);
  for (const char* name : std::span(names, count))
    listed.emplace_back(&required(name, "an entry of options.names"));
  return NodeNames::listed(std::move(listed));
}

LoadOptions to_load_options(const astar_load_options* options) {
  const auto given = sized(options, astar_default_load_options(), "options");
  return {.moves = text(given.moves),
          .nodes = text(given.nodes),
          .coordinates = text(given.coordinates),
          .cost_column = text(given.cost_column),
          .undirected = given.undirected,
          .wall = text(given.wall),
          .terrain = text(given.terrain),
          .format = text(given.format),
          .columns = text(given.columns),
          .unknown = text(given.unknown),
          .letters = text(given.letters),
          .links = text(given.links),
          .layer = text(given.layer),
          .profile = text(given.profile),
          .metric = text(given.metric)};
}

}  // namespace

astar_status astar_map_from_walls(size_t width, size_t height, const uint8_t* walls,
                                  const astar_grid_options* options, astar_map** map, astar_error* error) {
  return new_map(map, error,
                 [&] { return make_grid(width, height, walls, "walls", options, Grid::from_walls); });
}

astar_status astar_map_from_costs(size_t width, size_t height, const double* costs,
                                  const astar_grid_options* options, astar_map** map, astar_error* error) {
  return new_map(map, error,
                 [&] { return make_grid(width, height, costs, "costs", options, Grid::from_costs); });
}

astar_status astar_map_from_voxel_walls(size_t width, size_t height, size_t depth, const uint8_t* walls,
                                        const astar_grid_options* options, astar_map** map,
                                        astar_error* error) {
  return new_map(map, error, [&] {
    return make_voxels(width, height, depth, walls, "walls", options, VoxelGrid::from_walls);
  });
}

astar_status astar_map_from_voxel_costs(size_t width, size_t height, size_t depth, const double* costs,
                                        const astar_grid_options* options, astar_map** map,
                                        astar_error* error) {
  return new_map(map, error, [&] {
    return make_voxels(width, height, depth, costs, "costs", options, VoxelGrid::from_costs);
  });
}

astar_status astar_map_from_arcs(size_t node_count, const astar_arc* arcs, size_t arc_count,
                                 const astar_graph_options* options, astar_map** map, astar_error* error) {
  return new_map(map, error, [&]() -> AnyMap {
    const auto given = sized(options, astar_default_graph_options(), "options");
    NodeNames names = to_names(node_count, given.names, given.first_number);
    Coordinates coordinates = given.geographic ? Coordinates::geographic : Coordinates::none;
    std::vector<Point> points;
    if (given.points != nullptr) {
      if (!given.geographic) coordinates = Coordinates::planar;
      points.reserve(node_count);
      for (const astar_point& point : std::span(given.points, node_count))
        points.push_back({point.x, point.y});
    }
    Graph graph(std::move(names), array(same_layout<Arc>(arcs), arc_count, "arcs"), coordinates,
                std::move(points));
    const auto plan =
        array(static_cast<const char*>(given.street_plan), given.street_plan_bytes, "options.street_plan");
    if (plan.empty()) return graph;
    return Streets(std::move(graph), std::string_view(plan.data(), plan.size()));
  });
}

astar_status astar_map_load(const char* path, const astar_load_options* options, astar_map** map,
                            astar_error* error) {
  return open_map(map, error, [&](auto* indexes) {
    return read_map(&required(path, "path"), to_load_options(options), indexes);
  });
}

astar_status astar_map_parse(const void* bytes, size_t length, const astar_load_options* options,
                             astar_map** map, astar_error* error) {
  return open_map(map, error, [&](auto* indexes) {
    const auto content = array(static_cast<const char*>(bytes), length, "bytes");
    return parse_map(NamedBytes{"map", {content.data(), content.size()}}, to_load_options(options), indexes);
  });
}

void astar_map_free(astar_map* map) { delete map; }
