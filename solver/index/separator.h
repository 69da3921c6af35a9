#pragma once

#include <cstddef>
#include <vector>

#include "solver/checkpoint.h"
#include "solver/index/adjacency.h"

namespace astar::indexing {

// Few vertices whose removal splits a connected graph evenly. Empty if no set of up to `most` was found.
//
// The method is inertial flow (Schild and Sommer, 2015): put the vertices in line, and find the smallest cut
// between the first and the last of them. Lines run between vertices that are far apart, so no coordinates
// are needed. The ends grow until the cut is balanced, as in FlowCutter (Hamann and Strasser, 2018).
std::vector<Vertex> find_separator(const Adjacency& graph, std::size_t most, const Checkpoint& checkpoint);

}  // namespace astar::indexing
