// Reading a map back.
#include <algorithm>
#include <cstddef>
#include <cstring>

#include "capi/boundary.h"
#include "capi/convert.h"
#include "capi/handles.h"
#include "readers/write_map.h"
#include "solver/kinds/graph/graph.h"
#include "solver/kinds/grid/overlay.h"
#include "solver/kinds/hex/hex_grid.h"
#include "solver/kinds/streets/streets.h"
#include "solver/kinds/voxel/voxel_grid.h"
#include "solver/map/geometry_text.h"

using namespace astar;
using namespace astar::capi;

namespace {

Snapshot latest(const astar_map* map) { return required(map, "map").live.snapshot(); }

const Graph& graph_of(const Revision& revision) {
  const Graph* graph = revision.map().as<Graph>();
  if (graph == nullptr) reject("the map is a {}, which has cells and no arcs", revision.map().kind_name());
  return *graph;
}

void copy_costs(const VoxelGrid& voxels, std::span<double> costs) {
  if (costs.size() != voxels.node_count())
    reject("count is {}, but the map has {} voxels", costs.size(), voxels.node_count());
  voxels.for_each_run(0, costs.size(), [&](NodeId first, std::uint32_t count, double cost) {
    std::fill_n(&costs[first], count, cost);
  });
}

void copy_out(const std::string& whole, std::span<char> room, std::size_t* length) {
  if (!room.empty()) room[whole.copy(room.data(), room.size() - 1)] = '\0';
  if (length != nullptr) *length = whole.size();
}

void check_node(const Map& map, NodeId node) {
  if (!map.has_node(node)) reject("node {} is not on the map", node);
}

}  // namespace

astar_status astar_map_save(const astar_map* map, const char* path, astar_error* error) {
  return guarded(error, [&] {
    const Snapshot revision = latest(map);
    save_map(revision->map(), &required(path, "path"), map->live.saved_indexes());
  });
}

astar_status astar_map_describe(const astar_map* map, astar_map_info* info, astar_error* error) {
  return guarded(error, [&] {
    const Snapshot revision = latest(map);
    astar_map_info known{common_size(required(info, "info").size, sizeof known, "info"), revision->number()};
    known.first_number = ASTAR_NONE;
    known.node_count = revision->map().node_count();
    if (const Grid* grid = cells_of(revision->map())) {
      known.width = grid->width();
      known.height = grid->height();
      known.moves = c_name(grid->moves());
      if (const WorldFrame* frame = grid->frame()) {
        known.resolution = frame->resolution;
        known.origin = {frame->origin.x, frame->origin.y};
        known.yaw = frame->yaw;
        known.has_positions = true;
      }
    } else if (const auto* voxels = revision->map().as<VoxelGrid>()) {
      known.width = voxels->extent().width();
      known.height = voxels->extent().height();
      known.depth = voxels->extent().depth();
      known.moves = c_name(voxels->moves());
    } else if (const auto* graph = revision->map().as<Graph>()) {
      known.arc_count = graph->arc_count();
      known.removed_node_count = graph->removed_node_count();
      known.removed_arc_count = graph->removed_arc_count();
      known.has_positions = graph->coordinates() != Coordinates::none;
      known.geographic = graph->coordinates() == Coordinates::geographic;
      known.first_number = graph->names().first_number().value_or(ASTAR_NONE);
    }
    if (const auto* streets = revision->map().as<Streets>()) {
      known.street_plan_bytes = streets->packed_plan_size();
      known.way_count = streets->plan().ways.size();
      known.restriction_count = streets->plan().restrictions;
      known.restrictions_left_out = streets->plan().restrictions_left_out;
    }
    known.credit = revision->map().credit().empty() ? "" : revision->map().credit().data();
    for (const IndexStatus& index : map->live.indexes()) known.index_bytes += index.ready ? index.bytes : 0;
    std::memcpy(info, &known, known.size);
  });
}

astar_status astar_map_costs(const astar_map* map, double* costs, size_t count, astar_error* error) {
  return guarded(error, [&] {
    const Snapshot revision = latest(map);
    if (const auto* voxels = revision->map().as<VoxelGrid>())
      return copy_costs(*voxels, array(costs, count, "costs"));
    const Grid* grid = cells_of(revision->map());
    if (grid == nullptr) reject("the map is a graph, which has arcs and no cells");
    if (count != std::size_t{1} * grid->width() * grid->height()) {
      reject("count is {}, but the grid is {} x {}", count, grid->width(), grid->height());
    }
    auto next = array(costs, count, "costs").begin();
    for (int y = 0; y < grid->height(); ++y) {
      for (int x = 0; x < grid->width(); ++x) *next++ = grid->cost(cell_at(x, y));
    }
  });
}

astar_status astar_map_overlay(const astar_map* map, char* text, size_t capacity, size_t* length,
                               astar_error* error) {
  return guarded(error, [&] {
    const Snapshot revision = latest(map);
    const Grid* grid = cells_of(revision->map());
    copy_out(grid != nullptr && has_overlay(*grid) ? overlay_of(*grid) : "", array(text, capacity, "text"),
             length);
  });
}

astar_status astar_map_arcs(const astar_map* map, astar_arc* arcs, size_t count, astar_error* error) {
  return guarded(error, [&] {
    const Snapshot revision = latest(map);
    const Graph& graph = graph_of(*revision);
    if (count != graph.arc_count())
      reject("count is {}, but the graph has {} arcs", count, graph.arc_count());
    const auto out = array(arcs, count, "arcs");
    for (ArcId id = 0; id < count; ++id) {
      const Arc arc = graph.arc(id);
      out[id] = {arc.tail, arc.head, arc.weight};
    }
  });
}

astar_status astar_map_removed(const astar_map* map, astar_node* nodes, size_t node_count, uint32_t* arcs,
                               size_t arc_count, astar_error* error) {
  return guarded(error, [&] {
    const Snapshot revision = latest(map);
    const Graph& graph = graph_of(*revision);
    if (node_count != graph.removed_node_count() || arc_count != graph.removed_arc_count()) {
      reject("the counts are {} and {}, but the graph has lost {} nodes and {} arcs", node_count, arc_count,
             graph.removed_node_count(), graph.removed_arc_count());
    }
    std::ranges::copy(graph.removed_nodes(), array(nodes, node_count, "nodes").begin());
    std::ranges::copy(graph.removed_arcs(), array(arcs, arc_count, "arcs").begin());
  });
}

astar_status astar_map_street_plan(const astar_map* map, void* bytes, size_t count, astar_error* error) {
  return guarded(error, [&] {
    const Snapshot revision = latest(map);
    const auto* streets = revision->map().as<Streets>();
    const std::string plan = streets == nullptr ? "" : streets->packed_plan();
    if (count != plan.size())
      reject("count is {}, but the map's street plan has {} bytes", count, plan.size());
    std::ranges::copy(plan, array(static_cast<char*>(bytes), count, "bytes").begin());
  });
}

astar_status astar_map_positions(const astar_map* map, const astar_node* nodes, size_t count,
                                 astar_point* positions, astar_error* error) {
  return guarded(error, [&] {
    const Snapshot revision = latest(map);
    auto next = array(positions, count, "positions").begin();
    for (const NodeId node : array(nodes, count, "nodes")) {
      check_node(revision->map(), node);
      const std::optional<Point> position = revision->map().world_position(node);
      if (!position) reject("the map has no positions: it needs a resolution, or coordinates for its nodes");
      *next++ = {position->x, position->y};
    }
  });
}

astar_status astar_map_voxels(const astar_map* map, const astar_node* nodes, size_t count,
                              astar_voxel* voxels, astar_error* error) {
  return guarded(error, [&] {
    const Snapshot revision = latest(map);
    const auto* grid = revision->map().as<VoxelGrid>();
    if (grid == nullptr) reject("the map is a {}, which has no voxels", revision->map().kind_name());
    auto next = array(voxels, count, "voxels").begin();
    for (const NodeId node : array(nodes, count, "nodes")) {
      check_node(*grid, node);
      const auto [x, y, z] = grid->extent().voxel(node);
      *next++ = {x, y, z};
    }
  });
}

astar_status astar_line_geojson(const astar_point* line, size_t count, char* text, size_t capacity,
                                size_t* length, astar_error* error) {
  return guarded(error, [&] {
    const auto points = array(same_layout<Point>(line), count, "line");
    for (const Point point : points) check_point(point, Coordinates::geographic);
    std::string geometry = points.empty() ? "null" : "";
    if (!points.empty()) append_geometry(geometry, points, Coordinates::geographic);
    copy_out(geometry, array(text, capacity, "text"), length);
  });
}

astar_status astar_map_node_name(const astar_map* map, astar_node node, char* name, size_t capacity,
                                 size_t* length, astar_error* error) {
  return guarded(error, [&] {
    const Snapshot revision = latest(map);
    check_node(revision->map(), node);
    copy_out(revision->map().describe(node), array(name, capacity, "name"), length);
  });
}
