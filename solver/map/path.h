#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "solver/map/journey.h"
#include "solver/map/node.h"

namespace astar {

// A way over a map. Consecutive nodes need not be neighbours: a straight line joins those that are not. What
// lines a method may leave in its route is for the view that writes the path to say.
struct Path {
  std::vector<NodeId> nodes;
  std::vector<ArcId> arcs;  // one for each step, on a map that numbers its arcs
  // The whole shape of a path that also has points between nodes, in the caller's units. Routes have none.
  // Where nodes go by their positions, it stands in place of them.
  std::vector<Point> line;
  std::optional<Journey> journey;  // on a street map

  bool empty() const { return nodes.empty() && line.empty(); }
  void clear() {
    nodes.clear();
    arcs.clear();
    line.clear();
    journey.reset();
  }
  bool operator==(const Path&) const = default;
};

enum class PathForm : std::uint8_t {
  full,
  waypoints,  // without the nodes that lie inside a straight run of equal steps
  none,       // the cost alone
};

// A cheapest path can go round a cycle whose steps each cost less than this share of the whole.
inline constexpr double kNearlyFree = 1e-9;

class Map;

// Continues a path with one that begins where it ends.
void append(Path& path, const Path& more, const Map& map);

// The path must list every node that it passes.
void cut_cycles(Path& path);

}  // namespace astar
