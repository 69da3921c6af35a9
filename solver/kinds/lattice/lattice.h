#pragma once

#include <functional>

#include "solver/kinds/lattice/run_components.h"
#include "solver/map/map.h"

namespace astar {

// What hexes and voxels share: cells in straight rows, whose centres are 1 apart. Each is a wall or has a
// cost, and a step costs its length times the mean of its two cells. `remoteness` is the squared distance
// between centres, which is a whole number.
class Lattice : public Map {
 public:
  // A row, as seen from some cell. Its cell i is `first + i * step`, at a squared distance of
  // (i - abreast)^2 + squared_gap.
  struct Row {
    NodeId first;
    NodeId step;
    int length;
    double abreast;
    double squared_gap;
  };

  // kInfinity for a wall.
  virtual double cost(NodeId cell) const = 0;
  virtual double lowest_cost() const = 0;
  // Visits at least the rows that come within `reach` of a cell.
  virtual void for_each_row_near(NodeId cell, int reach,
                                 const std::function<void(const Row&)>& visit) const = 0;

  // The open cells as bits, and where a cell is among those.
  virtual RunComponents::Layout layout_of_bits() const = 0;
  virtual RunComponents::Spot spot_of(NodeId cell) const = 0;
  ComponentCache& components() const { return components_; }

  Coordinates coordinates() const override { return Coordinates::planar; }
  std::optional<Point> world_position(NodeId /*cell*/) const override { return std::nullopt; }
  bool has_move_rules() const override { return true; }
  bool is_symmetric() const override { return true; }
  void build_tables() const override { components_.find_first(layout_of_bits()); }
  std::size_t cache_bytes() const override { return components_.bytes(); }

 private:
  mutable ComponentCache components_;
};

}  // namespace astar
