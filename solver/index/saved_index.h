#pragma once

#include <cstdint>
#include <string>

#include "solver/map/moves.h"

namespace astar {

// What a file keeps of an index.
struct SavedIndex {
  Moves moves = Moves::four;
  std::uint64_t max_bytes = 0;  // the budget that it was asked for with
  std::string order;            // from `pack_order`, or empty, or anything at all
};

}  // namespace astar
