#include "clients/cli/output/map_info.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>

#include "clients/cli/text/numbers.h"
#include "clients/cli/text/quote.h"
#include "clients/cli/text/table.h"

namespace astar::cli {
namespace {

std::string_view coordinates_name(Coordinates coordinates) {
  constexpr std::array<std::string_view, 3> kNames = {"none", "planar", "geographic"};
  return kNames.at(static_cast<int>(coordinates));
}

std::string shape_fields(const MapInfo& map) {
  if (!map.is_grid) {
    return fmt::format(R"("kind": "graph", "nodes": {}, "arcs": {}, "coordinates": "{}")", map.node_count,
                       map.arc_count, coordinates_name(map.coordinates));
  }
  std::string fields =
      fmt::format(R"("kind": "grid", "width": {}, "height": {}, "moves": "{}", "weighted": {})", map.width,
                  map.height, name_of(map.moves), map.weighted);
  if (map.frame) {
    fields += fmt::format(R"(, "resolution": {}, "origin": [{},{},{}])", map.frame->resolution,
                          map.frame->origin.x, map.frame->origin.y, map.frame->yaw);
  }
  return fields;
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
  std::vector<std::string> indexes;
  indexes.reserve(map.indexes.size());
  for (const IndexStatus& index : map.indexes) {
    indexes.push_back(
        fmt::format(R"({{"ready": {}, "bytes": {}{}}})", index.ready, index.bytes,
                    map.is_grid ? fmt::format(R"(, "moves": "{}")", name_of(index.moves)) : ""));
  }
  return fmt::format("{{\"name\": {}, \"revision\": {}, {}, \"bytes\": {}, \"indexes\": [{}]}}\n",
                     json_string(map.name), map.revision, shape_fields(map), map.bytes,
                     fmt::join(indexes, ","));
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
