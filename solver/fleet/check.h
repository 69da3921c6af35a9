#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "solver/fleet/site.h"

namespace astar {

// Checks any plan: that each agent's path keeps to the map, joins its start and goal where it has them, and
// meets no other. An agent stays at the end of its path for good. It is resumable, like a Search.
class FleetCheck {
 public:
  FleetCheck(Snapshot revision, std::vector<Agent> agents, const Travel& travel);

  // Returns true once it is done.
  bool advance(std::uint64_t budget);
  // Nothing for a plan that is right.
  const std::optional<Flaw>& flaw() const { return flaw_; }

 private:
  void check_path(fleet::AgentId agent);
  void check_conflicts();
  // Unless an earlier one is known.
  void note(Flaw flaw);

  std::vector<Agent> agents_;
  fleet::Site site_;
  std::vector<std::vector<NodeId>> paths_;
  std::optional<Flaw> flaw_;
};

}  // namespace astar
