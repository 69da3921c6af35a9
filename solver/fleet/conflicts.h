#pragma once

#include <span>
#include <vector>

#include "solver/fleet/instance.h"

namespace astar::fleet {

struct Visit {
  Vertex vertex;
  int begin;
  int end;
  AgentId agent;
};

// Every stay of every route, by vertex and then by time.
std::vector<Visit> list_visits(std::span<const Route> routes);

// At `step`, two agents are both at a vertex, or the second has come to it by changing places with the first.
struct Conflict {
  AgentId first;
  AgentId second;
  Vertex vertex;
  int step;
  bool is_swap;
};

// Where three agents meet it may list only some of the pairs, but it has one of the earliest conflicts.
std::vector<Conflict> list_conflicts(std::span<const Route> routes);

}  // namespace astar::fleet
