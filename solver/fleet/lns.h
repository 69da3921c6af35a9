#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <mutex>
#include <utility>
#include <vector>

#include "solver/fleet/sipp.h"

namespace astar::fleet {

// The best plan so far. Any thread may use it.
class Incumbent {
 public:
  explicit Incumbent(std::vector<Route> routes)
      : routes_(std::move(routes)), versions_(routes_.size(), 1), cost_(cost_of(routes_)) {}

  std::int64_t cost() const { return cost_; }
  std::uint64_t iterations() const { return iterations_; }
  std::vector<Route> routes() const;
  // Takes the routes if they are cheaper.
  void offer(const std::vector<Route>& routes);

 private:
  friend class Lns;

  mutable std::mutex mutex_;
  std::vector<Route> routes_;
  std::vector<std::uint64_t> versions_;  // in which each route last changed
  std::atomic<std::uint64_t> version_ = 1;
  std::atomic<std::int64_t> cost_;
  std::atomic<std::uint64_t> iterations_ = 0;
};

// Large neighbourhood search (Li, Chen, Harabor, Stuckey and Koenig 2021) plans a few agents afresh around
// the rest, and keeps the new routes unless they cost more. Each thread has its own, with a copy of the
// incumbent.
class Lns {
 public:
  // Every task must have been measured.
  Lns(const Instance& instance, Incumbent& incumbent, std::uint64_t seed);

  void iterate(std::int64_t& work);
  std::size_t bytes() const { return timetable_.bytes() + sipp_.bytes(); }

 private:
  int delay_of(AgentId agent) const {
    return cost_of(timetable_.route(agent)) - instance_.tasks[agent].distance;
  }
  void choose_neighbourhood();
  void add_agents_in_way_of(AgentId agent, std::size_t size);
  std::vector<Route> plan_neighbourhood(const std::vector<Route>& old, std::int64_t& work);
  void share(const std::vector<Route>& fresh, std::vector<Route> old);
  void catch_up();
  std::vector<Route> take_out();
  void put_in(std::vector<Route> routes);

  const Instance& instance_;
  Incumbent& incumbent_;
  Random random_;
  Timetable timetable_;
  Sipp sipp_;
  std::uint64_t version_ = 0;
  std::vector<AgentId> neighbourhood_;
};

}  // namespace astar::fleet
