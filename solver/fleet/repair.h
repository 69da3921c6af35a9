#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "solver/fleet/measurer.h"
#include "solver/fleet/sipp.h"

namespace astar::fleet {

// Prioritized planning (Erdmann and Lozano-Pérez 1987): one agent after another is fitted around those that
// have routes. One that does not fit takes the routes of some that are in its way. This mends an earlier
// plan, and where agents have room it makes a far cheaper plan than LaCAM's. It also copes with one-way
// aisles, where PIBT pushes agents past their goals without end. In a crowd it gives up.
class Repair {
 public:
  // It gives up after about `patience` displacements for each agent that it has to fit.
  Repair(const Instance& instance, Measurer& measurer, std::uint64_t seed, int patience);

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
  int patience_;
  Random random_;
  Timetable timetable_;
  Sipp sipp_;
  std::vector<AgentId> waiting_;  // a queue, which displaced agents join at the back
  std::size_t next_ = 0;
  bool is_listed_ = false;
  std::int64_t displacements_left_ = 0;
};

}  // namespace astar::fleet
