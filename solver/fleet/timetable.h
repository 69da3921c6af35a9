#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "solver/fleet/instance.h"
#include "solver/portable/compiler.h"

namespace astar::fleet {

// The routes of some of the agents, which do not collide, and who is at each vertex when.
class Timetable {
 public:
  struct Stay {
    int begin;
    int end;  // the first step at which the agent is elsewhere
    AgentId agent;
    std::uint32_t label;  // for a search, of the free interval that ends at `begin`
  };

  explicit Timetable(const Instance& instance);

  // Empty for an agent that has none.
  const Route& route(AgentId agent) const { return routes_[agent]; }
  const std::vector<Route>& routes() const { return routes_; }
  // The route must fit, and the agent must have none.
  void add(AgentId agent, Route route);
  Route remove(AgentId agent);

  // Appends the agent of each collision with a route, in order of time, up to `most` of them in all.
  void list_obstacles(const Route& route, std::vector<AgentId>& agents, std::size_t most) const;
  bool fits(const Route& route) const;
  AgentId occupant(Vertex vertex, int step) const;

  // In order of time, and then one more that begins at kForever.
  std::span<Stay> stays(Vertex vertex) { return {&stays_[runs_[vertex].first], runs_[vertex].count}; }
  std::span<const Stay> stays(Vertex vertex) const {
    return {&stays_[runs_[vertex].first], runs_[vertex].count};
  }
  // The first stay that begins after a step.
  Stay* stay_after(Vertex vertex, int step) { return &stays_[index_after(vertex, step)]; }
  void clear_labels();
  std::size_t bytes() const;

 private:
  // A vertex's part of `stays_`. One that outgrows its room moves to the end.
  struct Run {
    std::uint32_t first;
    std::uint32_t count;
  };

  std::size_t index_after(Vertex vertex, int step) const {
    std::size_t index = runs_[vertex].first;
    for (std::size_t count = runs_[vertex].count; count > 1;) {
      const std::size_t half = count / 2;
      index += ASTAR_UNPREDICTABLE(stays_[index + half - 1].begin <= step) ? half : 0;
      count -= half;
    }
    return index;
  }
  void insert(Vertex vertex, const Stay& stay);

  std::vector<Route> routes_;
  std::vector<Run> runs_;
  std::vector<std::uint32_t> room_;
  std::vector<Stay> stays_;
};

}  // namespace astar::fleet
