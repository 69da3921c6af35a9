#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "solver/heuristic/estimator.h"
#include "solver/map/path.h"
#include "solver/search/goal_set.h"
#include "solver/search/rules.h"

namespace astar {

class WorkspacePool;

// Where the search loop is heading on a map. As constructed it has no goal and no estimate, which makes the
// search Dijkstra's.
struct MapTarget {
  explicit MapTarget(const Map& map) : map(map), estimator(map) {}

  void clear() {
    estimator.end();
    goals.clear();
  }

  // Quicker than is_goal, and false is certain.
  bool may_be_goal(NodeId node) const { return goals.may_contain(node); }
  bool is_goal(NodeId node) const { return goals.contains(node); }
  void estimate(const NodeId* nodes, std::size_t count, double* estimates) const {
    estimator.estimate(nodes, count, estimates);
  }
  // For errors.
  std::string_view heuristic_name() const { return estimator.name(); }
  std::string describe(NodeId node) const { return map.describe(node); }
  // For traces.
  static std::uint64_t identify(NodeId node) { return node; }

  const Map& map;
  GoalSet goals;
  Estimator estimator;
};

// The search loop, compiled for one Space, with the memory that it has leased. This is where a map's kind is
// resolved: once for a slice of a search, and not for each node. Costs are in the map's own units.
class Engine {
 public:
  // They must outlive the engine.
  struct Parts {
    WorkspacePool& workspaces;
    MapTarget& target;
    Tracing tracing;
    std::vector<Event>& events;  // that a traced engine appends to
  };

  virtual ~Engine() = default;

  virtual void begin(NodeId start, const Rules& rules) = 0;
  virtual Status advance(std::uint64_t budget) = 0;

  virtual Progress progress() const = 0;
  virtual Skipped skipped() const = 0;
  // The node that was expanded last: the goal, once one is found.
  virtual NodeId latest() const = 0;
  // Writes the best cost found so far to each node, or kInfinity.
  virtual void costs_to(std::span<const NodeId> nodes, double* costs) const = 0;
  virtual void route(NodeId node, Path& route) const = 0;
};

}  // namespace astar
