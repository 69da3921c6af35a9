#pragma once

#include <cstddef>
#include <utility>
#include <vector>

#include "solver/revision/edit.h"

namespace astar {

// An edit that is known to fit its map, so that applying it cannot stop half way.
struct CheckedEdit {
  // Throws an error that names the change at fault.
  CheckedEdit(const Edit& edit, const Map& map);

  // The number of cells and arcs that it writes.
  std::size_t work() const;

  std::vector<CellChange> cells;
  std::vector<std::pair<ArcId, double>> weights;
};

}  // namespace astar
