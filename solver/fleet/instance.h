#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include "solver/fleet/distances.h"
#include "solver/fleet/roadmap.h"

namespace astar::fleet {

using AgentId = std::uint32_t;
inline constexpr AgentId kNobody = std::numeric_limits<AgentId>::max();

// Where an agent is at each step. It stays at the last of them for good.
using Route = std::vector<Vertex>;

inline int cost_of(const Route& route) { return static_cast<int>(route.size()) - 1; }
inline std::int64_t cost_of(std::span<const Route> routes) {
  std::int64_t sum = 0;
  for (const Route& route : routes) sum += cost_of(route);
  return sum;
}

// Leaves out the steps for which the agent only waits at the end.
inline void trim(Route& route) {
  while (route.size() > 1 && route.back() == route[route.size() - 2]) route.pop_back();
}

inline constexpr int kForever = std::numeric_limits<int>::max();

// Calls visit(vertex, begin, end) for each of a route's stays. `end` is the first step that is elsewhere.
void for_each_stay(const Route& route, auto visit) {
  const int steps = static_cast<int>(route.size());
  for (int begin = 0, end = 1; begin < steps; begin = end++) {
    while (end < steps && route[end] == route[begin]) ++end;
    visit(route[begin], begin, end < steps ? end : kForever);
  }
}

// What one agent has to do.
struct Task {
  bool may_end_at(Vertex vertex) const { return vertex == goal || goal == kNoVertex; }

  Vertex start = kNoVertex;
  Vertex goal = kNoVertex;  // or none: its table then has every vertex at distance 0
  DistanceTable table;      // empty until it has been measured
  int distance = 0;         // from the start, once it has been measured
};

struct Instance {
  const Roadmap& roadmap;
  std::vector<Task> tasks;
};

// Each method's `advance` takes its work off a budget, in units that take about as long as expanding one
// node, and returns soon after that is spent. Nothing that a method decides depends on a clock.
enum class Verdict : std::uint8_t { undecided, solved, impossible, given_up };

inline std::int64_t work_for(std::uint64_t budget) {
  return static_cast<std::int64_t>(std::min<std::uint64_t>(budget, std::numeric_limits<std::int64_t>::max()));
}

// A shortest route, whoever is in its way.
inline Route shortest_route(const Roadmap& roadmap, const Task& task) {
  Route route = {task.start};
  while (!task.may_end_at(route.back())) {
    const Vertex here = route.back();
    route.push_back(*std::ranges::find_if(roadmap.next[here],
                                          [&](Vertex next) { return task.table.leads_nearer(here, next); }));
  }
  return route;
}

}  // namespace astar::fleet
