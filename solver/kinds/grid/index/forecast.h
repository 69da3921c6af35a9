#pragma once

#include <cstddef>

#include "solver/index/index_builder.h"
#include "solver/kinds/grid/index/subgoals.h"

namespace astar::indexing {

// What is worth building on some subgoals, to judge by samples of their legs. Finding all the legs of a large
// map, and its first separator, can take minutes and gigabytes.
struct Forecast {
  bool may_contract;
  bool may_search;  // the legs, without a hierarchy
};

Forecast forecast(const Grid& grid, const Subgoals& subgoals, const IndexBuilder& builder);

}  // namespace astar::indexing
