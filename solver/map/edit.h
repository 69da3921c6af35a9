#pragma once

#include <cstdint>
#include <optional>
#include <utility>
#include <variant>
#include <vector>

#include "solver/map/place.h"

namespace astar {

// A rectangle of cells, from its top-left one.
struct Rectangle {
  int x = 0;
  int y = 0;
  int width = 1;
  int height = 1;

  Rectangle grown(int margin) const {
    return {x - margin, y - margin, width + (2 * margin), height + (2 * margin)};
  }
};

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

// An edit that is known to fit its map, so that applying it cannot stop half way.
struct CheckedEdit {
  std::vector<CellChange> cells;
  std::vector<std::pair<ArcId, double>> weights;
  std::size_t work = 0;    // how many cells and arcs it writes
  std::size_t growth = 0;  // the bytes that it adds to the map
};

}  // namespace astar
