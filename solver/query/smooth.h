#pragma once

#include <vector>

#include "solver/query/setting.h"

namespace astar {

// Turns a path of neighbouring cells into waypoints, and returns their cost. A straight segment replaces a
// stretch of it where that is no dearer and touches no wall, not even at a corner. A segment pays for each
// cell by the length that lies in it.
double smooth(const Setting& setting, std::vector<NodeId>& path);

}  // namespace astar
