#pragma once

#include <iosfwd>

#include "solver/map/map.h"

namespace astar {

// Writes a map as text that `read_map` turns into the same map, to the last bit: walls, costs, move rule and
// frame, or names, coordinates and arcs in their order. Such files end in `.astar`. The caller checks `out`.
void write_map(const Map& map, std::ostream& out);

}  // namespace astar
