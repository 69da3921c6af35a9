#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "solver/kinds/grid/grid.h"

namespace astar {

// Which open cells of a grid are joined. Edits merge components and never split them, so cells that it calls
// apart truly are, while cells that it calls joined may since have been parted.
class Components {
 public:
  // Only `8-any` passes between walls that touch at a corner; the other rules all join the same cells.
  static bool joins_corners(Moves moves) { return moves == Moves::eight_any; }

  Components(const Grid& grid, bool joins_corners);
  static std::size_t bytes_for(const Grid& grid) { return grid.slot_count() * sizeof(std::uint32_t); }

  void refresh(const Grid& grid, const Rectangle& changed);
  bool is_exact() const { return exact_; }

  // For the slot of an open cell.
  std::uint32_t component(std::size_t slot) const { return root(labels_[slot]); }
  std::size_t cells_in(std::uint32_t component) const { return sizes_[component]; }

 private:
  std::uint32_t root(std::uint32_t label) const {
    while (parents_[label] != label) label = parents_[label];
    return label;
  }
  std::uint32_t join(std::uint32_t first, std::uint32_t second);
  void label_runs(const Grid& grid, const Rectangle& area);

  bool joins_corners_;
  bool exact_ = true;
  std::vector<std::uint32_t> labels_;  // by slot; 0 for a cell that was never open
  std::vector<std::uint32_t> parents_ = {0};
  std::vector<std::uint32_t> sizes_ = {0};
};

}  // namespace astar
