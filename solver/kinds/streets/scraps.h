#pragma once

#include <vector>

#include "solver/kinds/streets/turn_graph.h"

namespace astar::streets {

// By main arc: whether it is cut off from the real network, so that a route cannot both come from there and
// go back. Closures do not count, since they come and go.
std::vector<bool> find_scraps(const Segments& segments, const TurnGraph& turns, std::size_t node_count);

}  // namespace astar::streets
