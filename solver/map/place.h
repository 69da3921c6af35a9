#pragma once

#include <string_view>

#include "solver/map/map.h"

namespace astar {

// Turning what callers give into nodes. Errors call the place `role`, such as "start", and quote it.

// A cell, a node's name or a NodeId.
NodeId locate(const Map& map, const Place& place, std::string_view role);
// A Point, or text of the form "x,y".
Point point_of(const Place& place, std::string_view role);
// The cell that holds a position in metres. The grid must have a frame.
NodeId cell_holding(const Grid& grid, Point metres, std::string_view role);

}  // namespace astar
