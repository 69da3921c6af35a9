#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "solver/method/method.h"

namespace astar {

using State = std::uint64_t;

struct Successor {
  State state;
  double cost;  // finite, and zero or more
};

// A graph that is known only through its caller. What its functions throw comes out of the ImplicitSearch's
// call, and a list of successors must stay valid until the next is asked for.
template <class Graph>
concept ImplicitGraph = requires(Graph& graph, State state) {
  std::span<const Successor>(graph.successors(state));
  double{graph.estimate(state)};
  bool{graph.is_goal(state)};
};

struct ImplicitOptions {
  Algorithm algorithm = Algorithm::automatic;  // which means astar; or greedy
  Promise promise = Promise::nothing;
  double weight = 1;
  std::optional<double> max_cost;
  std::optional<std::uint64_t> max_expansions;
  std::size_t max_bytes = std::size_t{1} << 30U;  // past this the outcome is `limit_reached`
};

struct ImplicitResult {
  Outcome outcome = Outcome::unreachable;
  double cost = kInfinity;
  bool optimal = false;
  std::vector<State> path;
  Counters counters;
  double micros = 0;
};

}  // namespace astar
