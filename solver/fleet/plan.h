#pragma once

// What callers tell the fleet planner, and what they get back. docs/fleets.md gives the rules.

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "solver/method/method.h"
#include "solver/method/options.h"

namespace astar {

// The usual least time between two plans that a caller is told of.
inline constexpr std::chrono::milliseconds kPlanInterval{50};

// Throws for more agents than the limit.
void check_agent_count(std::size_t count);

struct Agent {
  std::optional<Place> start;  // only a check can do without
  std::optional<Place> goal;   // without one, it stays where it is unless it is in the way
  // A place for each step, in one of two forms: its path in an earlier plan, or in the plan to check.
  std::vector<Place> path;
  std::vector<NodeId> path_nodes;
};

struct FleetOptions {
  // Counted from when planning starts, whether or not it has a thread to run on.
  double time_limit() const { return seconds.value_or(iterations ? 60 : 1); }
  // Threads would make the plan depend on their timing.
  unsigned threads_for(unsigned wanted) const { return iterations ? 1 : wanted; }

  Travel travel;
  std::optional<double> seconds;
  // Attempts to improve the first plan. With a limit, the plan is the same on every run.
  std::optional<std::uint64_t> iterations;
  std::uint64_t seed = 0;
  std::uint32_t elapsed = 0;  // steps since the agents' earlier paths began
  bool order = false;         // whether the last plan is to have its order of passing
};

// An agent comes to a node at a step.
struct Passage {
  NodeId node;
  std::uint32_t agent;
  std::uint32_t step;
  bool operator==(const Passage&) const = default;
};

struct FleetPlan {
  // `unreachable` if no plan exists, and `limit_reached` if none was found in time. It is never `partial`.
  Outcome outcome = Outcome::limit_reached;
  bool optimal = false;           // no plan is cheaper
  bool is_final = false;          // no better one will follow
  std::uint64_t cost = 0;         // the steps of all paths
  std::uint64_t lower_bound = 0;  // the sum of the agents' distances, as far as they are known yet
  std::uint32_t makespan = 0;     // the steps of the longest path
  std::uint64_t iterations = 0;
  std::uint64_t revision = 0;
  double first_micros = 0;  // until there was a plan
  double micros = 0;
  std::string reason;                 // why there is no plan
  std::vector<std::uint32_t> agents;  // those that the reason names
  // Each agent's node at each step, until it has arrived for good.
  std::vector<std::vector<NodeId>> paths;
  // The arrivals at each node that more than one agent uses, by node and then by step.
  std::vector<Passage> order;
};

// The earliest thing that is wrong with a plan.
struct Flaw {
  std::string reason;
  std::vector<std::uint32_t> agents;
  std::uint32_t step = 0;
};

}  // namespace astar
