#pragma once

#include <cstddef>
#include <vector>

#include "solver/map/map.h"

namespace astar {

// Where a map has been edited since an index last saw it.
class Changes {
 public:
  void add(const CheckedEdit& edit, const Map& map);

  bool any = false;
  bool everything = false;  // so much has changed that it is not worth listing
  std::vector<Rectangle> areas;
  std::vector<ArcId> arcs;
  std::size_t cells = 0;  // in the areas, each with a rim of one cell

 private:
  void drop_repeats();
};

}  // namespace astar
