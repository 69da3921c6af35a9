#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <unordered_set>
#include <vector>

#include "solver/fleet/instance.h"

namespace astar::fleet {

// Finds the cheapest plan for a few agents, as if there were no others. It is A* with operator decomposition
// (Standley 2010): each node of its tree moves one more agent, and a round of them makes one step.
class JointSearch {
 public:
  // It looks only for plans that cost less than `bound`.
  JointSearch(const Instance& instance, std::span<const AgentId> agents, std::int64_t bound);

  Verdict advance(std::int64_t& work);
  // Once it is solved, in the order of the agents.
  std::vector<Route> routes() const;
  std::size_t bytes() const;

 private:
  // Marks the vertex of an agent that has stopped for good. It pays nothing from then on, and cannot make
  // way.
  static constexpr Vertex kStopped = Vertex{1} << 31U;
  static constexpr std::uint32_t kNoParent = std::numeric_limits<std::uint32_t>::max();

  struct Node {
    std::uint32_t parent;
    std::uint32_t below;  // in its bucket
    Vertex vertex;
    std::uint32_t mover;  // among `tasks_`
  };

  bool expand(std::uint32_t index);
  void open(const Node& node, int extra_cost);

  const Roadmap& roadmap_;
  std::vector<Task> tasks_;
  std::int64_t bucket_limit_;
  std::vector<Node> nodes_;
  std::vector<std::uint32_t> buckets_;  // by f, from the sum of the distances; each is a stack
  std::size_t bucket_ = 0;
  std::unordered_set<std::u32string> closed_;  // whole configurations
  std::u32string latest_;                      // each agent's vertex in the node that is being expanded
  std::u32string earlier_;                     // and one step before, for those that have moved in this round
  std::uint32_t solved_ = kNoParent;
};

}  // namespace astar::fleet
