#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "solver/index/network.h"
#include "solver/thread_team.h"

namespace astar::indexing {

struct Piece {
  PieceId first = kNone;  // kNone for a link
  PieceId second = kNone;
  std::uint32_t links = 1;
};

// A contraction hierarchy (Geisberger, Sanders, Schultes and Delling, 2008). Vertices are removed in order of
// importance, and shortcuts keep the costs between the rest. Between any two vertices, some cheapest path
// then goes up the ranks, perhaps crosses an uncontracted core, and comes down.
struct ContractionHierarchy {
  explicit ContractionHierarchy(bool symmetric) : up(symmetric) {}

  std::vector<Vertex> rank;  // by number in the network
  // Ranks below this were too densely linked to contract. Their edges lead anywhere in the core.
  Vertex core_size = 0;
  // By rank: edges to (forward) and from (backward) vertices nearer the top.
  Sided<EdgeLists> up;
  // Rising ranks, from `core_size` to the vertex count. No edge joins two vertices between the same bounds.
  std::vector<Vertex> level_bounds;
  std::vector<Piece> pieces;
};

struct CoreLimits {
  Vertex wanted;  // a core of this size may be left once contracting it gets slow
  Vertex most;    // and one of this size once that gets very slow
};

// Throws Fault::over_limit for a network that fills up with shortcuts before its core is small enough.
ContractionHierarchy contract(const Network& network, CoreLimits limits, ThreadTeam& team);

}  // namespace astar::indexing
