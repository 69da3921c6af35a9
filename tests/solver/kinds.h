#pragma once

#include "solver/kinds/graph/graph.h"
#include "solver/kinds/grid/grid.h"

namespace astar {

// Throws for a map of another kind.
template <class Kind>
const Kind& as(const Map& map) {
  return dynamic_cast<const Kind&>(map);
}

}  // namespace astar
