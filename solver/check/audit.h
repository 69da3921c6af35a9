#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "solver/heuristic/opened_plugin.h"

namespace astar {

struct Trial {
  NodeId start = 0;
  std::vector<NodeId> goals;
};

// A node whose estimate is above its true cost to the goals, or is NaN or negative.
struct BadEstimate {
  Trial trial;
  NodeId node;
  double estimate;
  double true_cost;
};

// An arc along which the estimate falls by more than the arc costs.
struct SteepArc {
  Trial trial;
  NodeId tail;
  NodeId head;
  double cost;
  double tail_estimate;
  double head_estimate;
};

// Of each kind, the one nearest to a goal in the first trial that had any: the easiest to verify by hand.
struct Counterexamples {
  std::optional<BadEstimate> invalid;
  std::optional<BadEstimate> overestimate;
  std::optional<SteepArc> inconsistency;

  // Whether a plugin that declares this is at fault.
  bool refute(Promise promise) const {
    return invalid || (overestimate && promise != Promise::nothing) ||
           (inconsistency && promise == Promise::consistent);
  }
};

// Compares a plugin's estimates at every node with true costs. Those come from a plain Dijkstra of its own,
// which no heuristic can mislead. The map must outlive it.
class Audit {
 public:
  Audit(const Map& map, Moves moves);

  // Every node but walls.
  const std::vector<NodeId>& nodes() const { return nodes_; }

  // Works out the true costs for the calls below.
  void aim_at(const std::vector<NodeId>& goals);
  // The nodes that have a path to a goal, nearest first.
  const std::vector<NodeId>& connected() const { return connected_; }
  double true_cost(NodeId node) const { return true_costs_[map_.index_of(node)]; }
  // Fills in the kinds that are still missing.
  void inspect(const OpenedPlugin& plugin, NodeId start, Counterexamples& found);

 private:
  void inspect_node(const Trial& trial, NodeId node, Counterexamples& found) const;

  const Map& map_;
  Moves moves_;
  std::vector<std::vector<astar_plugin_arc>> reversed_;  // by index; empty if the map is symmetric
  std::vector<NodeId> nodes_;
  std::vector<NodeId> goals_;
  std::vector<NodeId> connected_;
  std::vector<double> true_costs_;
  std::vector<double> estimates_;
};

}  // namespace astar
