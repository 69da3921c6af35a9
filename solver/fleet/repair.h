#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "solver/fleet/measurer.h"
#include "solver/fleet/sipp.h"

namespace astar::fleet {

// Prioritized planning (Erdmann and Lozano-Pérez 1987): one agent after another is fitted around those that
// have routes. One that does not fit takes the routes of some that are in its way. This mends an earlier
// plan, and where agents have room it makes a far cheaper plan than LaCAM's. In a crowd it gives up.
class Repair {
 public:
  Repair(const Instance& instance, Measurer& measurer, std::uint64_t seed);

  // Before the first `advance`: keeps a route unless it collides with one that is kept already.
  void offer(AgentId agent, Route route);
  // `impossible` comes only from the measurer.
  Verdict advance(std::int64_t& work);
  const std::vector<Route>& routes() const { return timetable_.routes(); }
  std::size_t bytes() const { return timetable_.bytes() + sipp_.bytes(); }

 private:
  void fit(AgentId agent, std::int64_t& work);

  const Instance& instance_;
  Measurer& measurer_;
  Random random_;
  Timetable timetable_;
  Sipp sipp_;
  std::vector<AgentId> waiting_;  // the last is next
  bool is_listed_ = false;
  bool is_sorted_ = false;
  std::int64_t displacements_left_ = 0;
};

}  // namespace astar::fleet
