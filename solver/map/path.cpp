#include "solver/map/path.h"

#include <bit>
#include <utility>

#include "solver/map/map.h"

namespace astar {

void append(Path& path, const Path& more, const Map& map) {
  const auto join = [](auto& items, const auto& next) {
    const bool share_one = !items.empty() && !next.empty() && items.back() == next.front();
    items.insert(items.end(), next.begin() + static_cast<int>(share_one), next.end());
  };
  // At a stop between two nodes, both legs have the arc that it lies on, unless the route turns round there.
  // It then passes the node before the stop twice.
  const bool meet_at_node =
      !path.nodes.empty() && !more.nodes.empty() && path.nodes.back() == more.nodes.front() &&
      (more.line.empty() || !map.has_spots() || more.line.front() == map.position(more.nodes.front()));
  if (meet_at_node) {
    path.arcs.insert(path.arcs.end(), more.arcs.begin(), more.arcs.end());
    join(path.nodes, more.nodes);
  } else {
    join(path.arcs, more.arcs);
    path.nodes.insert(path.nodes.end(), more.nodes.begin(), more.nodes.end());
  }
  join(path.line, more.line);
  if (!more.journey) return;
  Journey& journey = path.journey ? *path.journey : path.journey.emplace();
  journey.seconds += more.journey->seconds;
  journey.metres += more.journey->metres;
  for (const Street& street : more.journey->streets) {
    if (journey.streets.empty() || journey.streets.back().way != street.way)
      journey.streets.push_back({street.way, street.name});
    journey.streets.back().metres += street.metres;
  }
}

// One free arc anywhere on a map brings every path here, so the table is a plain array.
void cut_cycles(Path& path) {
  const auto bits = static_cast<unsigned>(std::bit_width(path.nodes.size())) + 2;
  std::vector<std::uint32_t> last_visits(std::size_t{1} << bits, kNoNode);
  const auto last_visit = [&](NodeId node) -> std::uint32_t& {
    std::size_t slot = (node * 0x9E3779B97F4A7C15U) >> (64 - bits);
    while (last_visits[slot] != kNoNode && path.nodes[last_visits[slot]] != node)
      slot = (slot + 1) & (last_visits.size() - 1);
    return last_visits[slot];
  };
  bool has_cycle = false;
  for (std::uint32_t i = 0; i < path.nodes.size(); ++i)
    has_cycle |= std::exchange(last_visit(path.nodes[i]), i) != kNoNode;
  if (!has_cycle) return;
  Path cut;
  for (std::size_t i = 0; i < path.nodes.size(); ++i) {
    i = last_visit(path.nodes[i]);
    cut.nodes.push_back(path.nodes[i]);
    if (i < path.arcs.size()) cut.arcs.push_back(path.arcs[i]);
  }
  path = std::move(cut);
}

}  // namespace astar
