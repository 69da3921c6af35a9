#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "solver/kinds/grid/cell.h"
#include "solver/map/edit.h"

namespace astar {

// The steps that have a part against an arrow.
constexpr DirectionSet against(Arrow arrow) {
  constexpr std::array<DirectionSet, 5> kAgainst = {0, 0xA2, 0x51, 0xC8, 0x34};
  return kAgainst[static_cast<int>(arrow)];
}

// The one-way cells of a grid. No step goes against the arrow of the cell that it leaves or enters. An arrow
// stays while its cell is a wall.
class Arrows {
 public:
  Arrows() = default;
  Arrows(int width, int height) : width_(width), height_(height) {}

  bool empty() const { return count_ == 0; }
  std::size_t count() const { return count_; }
  Arrow at(NodeId cell) const { return empty() ? Arrow::none : cells_[index_of(cell)].arrow; }
  // The steps from a cell that arrows forbid.
  DirectionSet barred(NodeId cell) const { return empty() ? 0 : cells_[index_of(cell)].barred; }
  // Whether the cell or a neighbour has one.
  bool are_near(NodeId cell) const { return !empty() && cells_[index_of(cell)].is_near; }
  // Stretches of one row each, from the top.
  std::vector<ArrowChange> runs() const;

  std::size_t bytes() const { return cells_.size() * sizeof(Cell); }
  // What `make_room` would add.
  std::size_t growth() const { return (size() - cells_.size()) * sizeof(Cell); }
  void make_room() { cells_.resize(size()); }
  // The area must lie inside the grid.
  void set(const ArrowChange& change);

 private:
  struct Cell {
    DirectionSet barred;
    Arrow arrow : 7;
    bool is_near : 1;
  };

  // A border of cells lies all round.
  std::size_t size() const { return (width_ + std::size_t{2}) * (height_ + 2); }
  std::size_t index_of(int x, int y) const { return ((y + 1) * (width_ + std::size_t{2})) + x + 1; }
  std::size_t index_of(NodeId cell) const { return index_of(x_of(cell), y_of(cell)); }

  int width_ = 0;
  int height_ = 0;
  std::size_t count_ = 0;
  std::vector<Cell> cells_;  // empty until some cell has an arrow
};

}  // namespace astar
