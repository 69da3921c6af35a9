#pragma once

#include <cstdint>
#include <optional>
#include <variant>
#include <vector>

#include "solver/map/map.h"

namespace astar {

struct CellChange {
  Rectangle area;
  double cost = kInfinity;  // kInfinity makes walls
};

struct ArcEnds {
  Place tail;
  Place head;
};

struct ArcChange {
  std::variant<ArcId, ArcEnds> which;  // ends select every arc from the one to the other
  double weight = kInfinity;           // kInfinity closes the arc
};

// Changes that take effect together, in order, or not at all.
struct Edit {
  std::vector<CellChange> cells;
  std::vector<ArcChange> arcs;
  std::optional<std::uint64_t> expected_revision;  // any other revision is a Fault::conflict
};

}  // namespace astar
