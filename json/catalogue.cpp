#include "json/catalogue.h"

#include <array>

#include "astar/v1/admin_service.pb.h"
#include "astar/v1/search_service.pb.h"
#include "json/value.h"
#include "readers/text.h"
#include "wire/map_chunks.h"
#include "wire/query.h"

namespace astar {
namespace {

std::string_view rule_of(v1::Moves moves) { return name_of(wire::from_wire(moves).value_or(Moves::four)); }

Json members_of(const v1::GridShape& grid) {
  Json members = {{"kind", "grid"},
                  {"width", grid.width()},
                  {"height", grid.height()},
                  {"moves", rule_of(grid.moves())},
                  {"weighted", grid.weighted()}};
  if (grid.link_count() != 0) members["links"] = grid.link_count();
  if (grid.one_way_count() != 0) members["one_way_cells"] = grid.one_way_count();
  if (grid.has_frame()) {
    members["resolution"] = grid.frame().resolution();
    members["origin"] = {grid.frame().origin_x(), grid.frame().origin_y(), grid.frame().yaw()};
    if (!grid.frame().crs().empty()) members["crs"] = grid.frame().crs();
  }
  return members;
}

Json members_of(const v1::VoxelShape& voxels) {
  return {{"kind", "voxels"},        {"width", voxels.width()},          {"height", voxels.height()},
          {"depth", voxels.depth()}, {"moves", rule_of(voxels.moves())}, {"weighted", voxels.weighted()}};
}

Json members_of(const v1::GraphShape& graph) {
  const auto coordinates = static_cast<int>(wire::from_wire(graph.coordinates()));
  Json members = {{"kind", "graph"},
                  {"nodes", graph.node_count()},
                  {"arcs", graph.arc_count()},
                  {"coordinates", std::array{"none", "planar", "geographic"}.at(coordinates)}};
  if (const v1::StreetsShape& streets = graph.streets(); streets.way_count() > 0) {
    members["streets"] = {{"profile", streets.profile()},
                          {"metric", streets.metric()},
                          {"ways", streets.way_count()},
                          {"restrictions", streets.restriction_count()},
                          {"restrictions_left_out", streets.restrictions_left_out()},
                          {"credit", streets.credit()}};
  }
  if (graph.removed_node_count() != 0) members["removed_nodes"] = graph.removed_node_count();
  if (graph.removed_arc_count() != 0) members["removed_arcs"] = graph.removed_arc_count();
  return members;
}

}  // namespace

std::string json_of(const v1::MapInfo& map) {
  Json json = {{"name", map.name()}, {"revision", map.revision()}};
  if (map.shape().has_grid()) json.update(members_of(map.shape().grid()));
  if (map.shape().has_voxels()) json.update(members_of(map.shape().voxels()));
  if (map.shape().has_graph()) json.update(members_of(map.shape().graph()));
  json["bytes"] = map.bytes();
  Json& indexes = json["indexes"] = Json::array();
  for (const v1::IndexInfo& index : map.indexes()) {
    indexes.push_back({{"ready", index.ready()}, {"bytes", index.bytes()}});
    if (wire::has_move_rules(map.shape())) indexes.back()["moves"] = rule_of(index.moves());
  }
  return json_line(json);
}

std::string json_of(const v1::ListHeuristicsResponse::Heuristic& heuristic) {
  return json_line({{"name", heuristic.name()}, {"description", heuristic.description()}});
}

std::string json_of(const v1::ReloadPluginsResponse::Change& change) {
  const std::string kind = formats::lower_case(v1::ReloadPluginsResponse::Change::Kind_Name(change.kind()));
  return json_line(
      {{"change", kind.substr(kind.find('_') + 1)}, {"name", change.name()}, {"message", change.message()}});
}

std::string json_of_edit(std::string_view map, std::uint64_t revision, std::uint32_t first_added_arc,
                         std::size_t added_arcs) {
  Json json = {{"name", map}, {"revision", revision}};
  for (std::size_t i = 0; i < added_arcs; ++i) json["added_arcs"].push_back(first_added_arc + i);
  return json_line(json);
}

std::string json_of_removal(std::string_view map) { return json_line({{"name", map}, {"removed", true}}); }

}  // namespace astar
