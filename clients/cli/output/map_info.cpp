#include "clients/cli/output/map_info.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>

#include "clients/cli/text/json.h"
#include "clients/cli/text/numbers.h"
#include "clients/cli/text/table.h"

namespace astar::cli {
namespace {

std::string_view coordinates_name(Coordinates coordinates) {
  constexpr std::array<std::string_view, 3> kNames = {"none", "planar", "geographic"};
  return kNames.at(static_cast<int>(coordinates));
}

Json shape_json(const MapInfo& map) {
  if (!map.is_grid) {
    return {{"kind", "graph"},
            {"nodes", map.node_count},
            {"arcs", map.arc_count},
            {"coordinates", coordinates_name(map.coordinates)}};
  }
  Json shape = {{"kind", "grid"},
                {"width", map.width},
                {"height", map.height},
                {"moves", name_of(map.moves)},
                {"weighted", map.weighted}};
  if (map.frame) {
    shape["resolution"] = map.frame->resolution;
    shape["origin"] = {map.frame->origin.x, map.frame->origin.y, map.frame->yaw};
  }
  return shape;
}

std::string describe_indexes(const MapInfo& map) {
  std::vector<std::string> indexes;
  indexes.reserve(map.indexes.size());
  for (const IndexStatus& index : map.indexes) {
    indexes.push_back((index.ready ? byte_size(index.bytes) : "rebuilding") +
                      (map.is_grid ? fmt::format(" for moves {}", name_of(index.moves)) : ""));
  }
  return indexes.empty() ? "none" : fmt::format("{}", fmt::join(indexes, ", "));
}

}  // namespace

std::string map_json(const MapInfo& map) {
  Json json = {{"name", map.name}, {"revision", map.revision}};
  json.update(shape_json(map));
  json["bytes"] = map.bytes;
  Json& indexes = json["indexes"] = Json::array();
  for (const IndexStatus& index : map.indexes) {
    indexes.push_back({{"ready", index.ready}, {"bytes", index.bytes}});
    if (map.is_grid) indexes.back()["moves"] = name_of(index.moves);
  }
  return json_line(json);
}

std::string describe_shape(const MapInfo& map) {
  if (!map.is_grid) {
    return fmt::format(
        "{}graph of {} and {}",
        map.coordinates == Coordinates::none ? "" : fmt::format("{} ", coordinates_name(map.coordinates)),
        counted(map.node_count, "node"), counted(map.arc_count, "arc"));
  }
  return fmt::format("{}grid of {} x {} cells{}, moves {}", map.weighted ? "weighted " : "", map.width,
                     map.height, map.frame ? fmt::format(" of {} m", rounded(map.frame->resolution)) : "",
                     name_of(map.moves));
}

std::string map_table(std::span<const MapInfo> maps, const Terminal& terminal) {
  Table table({{"name"}, {"revision", Align::right}, {"map"}, {"memory", Align::right}, {"index"}});
  for (const MapInfo& map : maps) {
    table.add({map.name, fmt::to_string(map.revision), describe_shape(map), byte_size(map.bytes),
               describe_indexes(map)});
  }
  return table.render(terminal);
}

}  // namespace astar::cli
