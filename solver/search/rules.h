#pragma once

#include <cstdint>

#include "solver/heuristic/promise.h"
#include "solver/map/node.h"
#include "solver/search/progress.h"

namespace astar {

// When a node that already has a parent may take a cheaper one.
enum class Relink : std::uint8_t { always, until_expanded, never };

// What one run of the search loop orders by, and where it stops.
struct Rules {
  bool greedy = false;
  double weight = 1;
  Promise promise = Promise::consistent;
  double max_cost = kInfinity;
  std::uint64_t max_expansions = kUnlimited;
  bool visit_all_within_cost = false;  // even nodes whose estimate puts every goal past max_cost

  bool is_exact() const { return !greedy && weight <= 1 && promise != Promise::nothing; }
  bool keys_never_fall() const { return is_exact() && promise == Promise::consistent; }
  // The margin is for sums of the same costs in another order.
  bool is_too_dear(double cost) const { return cost > max_cost * (1 + 1e-10); }
  Relink relink() const {
    if (greedy) return Relink::never;
    return is_exact() ? Relink::always : Relink::until_expanded;
  }
};

enum class Status : std::uint8_t { running, found, exhausted, out_of_expansions };

// Why an exhausted search may have left nodes unseen.
struct Skipped {
  bool too_dear = false;
  bool dead_ends = false;  // by the heuristic's word
};

}  // namespace astar
