#pragma once

#include <cstddef>
#include <memory>
#include <vector>

#include "clients/cli/draw/canvas.h"
#include "solver/map/map.h"
#include "solver/search/progress.h"

namespace astar::cli {

// What is drawn over a map.
struct Scene {
  struct Agent {
    NodeId node;
    NodeId goal;
  };

  std::vector<NodeId> expanded;  // in order
  std::vector<NodeId> frontier;
  std::vector<NodeId> path;  // joined by straight lines
  std::vector<Point> line;   // drawn in place of the path, if there is one
  bool line_is_in_world = false;
  std::vector<NodeId> starts;
  std::vector<NodeId> goals;
  std::vector<Agent> agents;  // of a fleet, in the terminal only

  // From 0 for the first node expanded to nearly 1 for the last.
  double lateness(std::size_t turn) const {
    return static_cast<double>(turn) / static_cast<double>(expanded.size());
  }
  // Calls tint(node, pixel) for the frontier, and then for the expanded nodes from the last to the first.
  void for_each_tint(const auto& tint) const {
    for (const NodeId node : frontier) tint(node, Pixel{palette::kFrontier, Ink::frontier});
    for (std::size_t turn = expanded.size(); turn-- > 0;)
      tint(expanded[turn], Pixel{mix(palette::kEarly, palette::kLate, lateness(turn)), Ink::expanded});
  }
};

// Builds a scene from a trace. Its path leads to the expanded node that looks nearest to a goal.
class Exploration {
 public:
  explicit Exploration(const Map& map);

  void add(const Event& event);
  // Brings the scene up to date.
  Scene& scene();

 private:
  const Map& map_;
  std::vector<bool> open_;
  // NOLINTNEXTLINE(*-avoid-c-arrays): left unwritten, so that only the pages that a search touches exist
  std::unique_ptr<NodeId[]> parents_;
  NodeId nearest_ = kNoNode;
  double nearest_estimate_ = kInfinity;
  Scene scene_;
};

}  // namespace astar::cli
