#pragma once

#include <cstdint>
#include <vector>

#include "solver/fleet/random.h"
#include "solver/fleet/timetable.h"

namespace astar::fleet {

// Safe interval path planning (Phillips and Likhachev 2011) finds one agent's quickest route past those of a
// timetable. It is A* whose states are the intervals in which a vertex is free. Its costs are small whole
// numbers and its states come and go with every route, so it has a loop of its own.
class Sipp {
 public:
  Sipp(const Instance& instance, Timetable& timetable, Random& random)
      : instance_(instance), timetable_(timetable), random_(random) {}

  // Empty if none costs `most` or less. Ties are broken at random.
  Route find(AgentId agent, int most, std::int64_t& work);
  // No route of this agent can cost less, for its distance or because others pass its goal.
  int least_cost(AgentId agent) const;
  std::size_t bytes() const { return states_.capacity() * sizeof(State); }

 private:
  static constexpr std::uint32_t kNoState = std::numeric_limits<std::uint32_t>::max();

  struct State {
    Timetable::Stay* until;  // the stay that ends its interval
    Vertex vertex;
    int arrival;
    int distance;
    std::uint32_t parent;
    std::uint32_t below;  // in its bucket
  };

  void open(State state);
  void expand(std::uint32_t index, const DistanceTable& table);
  Route route_to(std::uint32_t index) const;

  const Instance& instance_;
  Timetable& timetable_;
  Random& random_;
  std::vector<State> states_;
  std::vector<std::uint32_t> buckets_;  // by f, from `least_`; each is a stack
  int least_ = 0;
  int most_ = 0;
  // A label is this less the time of arrival. It rises with each search, so old labels count as too late.
  std::uint32_t ceiling_ = 0;
  std::uint64_t turn_ = 0;  // picks which of a vertex's steps this search tries first
};

}  // namespace astar::fleet
