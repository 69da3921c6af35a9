#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "solver/fleet/joint_search.h"
#include "solver/fleet/lns.h"

namespace astar::fleet {

// Finds a cheapest plan, or shows that there is none, by independence detection (Standley 2010). Agents are
// in groups, each with the cheapest routes that it could have on its own. Two groups whose routes collide
// become one. Once none collide, no plan can be cheaper; and if a group has no routes, the fleet has none.
class Prover {
 public:
  // Every task must have been measured.
  explicit Prover(const Instance& instance);

  // The incumbent may be null.
  Verdict advance(const Incumbent* incumbent, std::int64_t& work);
  // Once it is solved.
  const std::vector<Route>& routes() const { return routes_; }
  // Once it is impossible: agents that have no plan even on their own, in order.
  const std::vector<AgentId>& culprits() const { return groups_[searched_]; }
  std::size_t bytes() const { return search_ ? search_->bytes() : 0; }

 private:
  bool merge_groups(const Incumbent* incumbent, std::int64_t& work);

  const Instance& instance_;
  std::vector<std::vector<AgentId>> groups_;  // those that have been merged into others are empty
  std::vector<std::size_t> group_of_;
  std::vector<Route> routes_;
  std::optional<JointSearch> search_;
  std::size_t searched_ = 0;
  bool has_fallback_ = false;  // the searched group has the incumbent's routes, unless it finds cheaper ones
};

}  // namespace astar::fleet
