#include "clients/cli/output/reports.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "clients/cli/text/numbers.h"
#include "clients/cli/text/table.h"

namespace astar::cli {
namespace {

std::string describe_indexes(const MapInfo& map) {
  std::vector<std::string> indexes;
  indexes.reserve(map.indexes.size());
  for (const IndexStatus& index : map.indexes) {
    indexes.push_back(
        (index.ready ? byte_size(index.bytes) : "not ready") +
        (map.shape->has_move_rules() ? fmt::format(" for moves {}", name_of(index.moves)) : ""));
  }
  return indexes.empty() ? "none" : fmt::format("{}", fmt::join(indexes, ", "));
}

}  // namespace

std::string map_table(std::span<const MapInfo> maps, const Terminal& terminal) {
  Table table({{"name"}, {"revision", Align::right}, {"map"}, {"memory", Align::right}, {"index"}});
  for (const MapInfo& map : maps) {
    table.add({map.name, fmt::to_string(map.revision), map.shape->description(), byte_size(map.bytes),
               describe_indexes(map)});
  }
  return table.render(terminal);
}

}  // namespace astar::cli
