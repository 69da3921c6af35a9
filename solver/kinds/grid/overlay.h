#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "solver/kinds/grid/grid.h"

namespace astar {

// An overlay is what a grid holds beside its costs, as text. Exported files, the daemon's chunks and the C
// API all carry it in this one form:
//
//     class COST "NAME"...          the next class; they are numbered from 1
//     cells COUNT CLASS...          runs of cells, row by row from the top; class 0 is none
//     one-way X Y WIDTH DIRECTION
//     link X Y X Y COST
//     end

inline bool has_overlay(const Grid& grid) {
  return !grid.classes().empty() || !grid.is_symmetric() ||
         (grid.frame() != nullptr && !grid.frame()->crs.empty());
}
std::string overlay_of(const Grid& grid);
// No grid of this many cells has a longer one.
std::size_t most_overlay_bytes(std::size_t cells);
// An error gives the line.
void add_overlay(Grid& grid, std::string_view text);

// The same a line at a time.
class OverlayReader {
 public:
  explicit OverlayReader(Grid& grid) : grid_(grid) {}

  // Returns false once that was the last line, and the grid has all that was read.
  bool read(std::string_view line);

 private:
  std::string_view word();
  double number();
  int whole(std::size_t most);
  NodeId cell();

  Grid& grid_;
  std::string_view rest_;  // of the line
  CellClasses classes_;
  std::vector<ArrowChange> one_way_;
  std::vector<NewArc> links_;
};

}  // namespace astar
