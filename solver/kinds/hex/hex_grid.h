#pragma once

#include <array>
#include <memory>

#include "solver/kinds/grid/grid.h"
#include "solver/kinds/hex/hex_layout.h"
#include "solver/kinds/lattice/lattice.h"

namespace astar {

// Hexes, called by column and row. A Grid holds the cells, and its rule is their layout.
class HexGrid final : public Lattice {
 public:
  explicit HexGrid(Grid cells);

  const Grid& cells() const { return cells_; }
  HexLayout layout() const { return layout_; }
  // The neighbour across a side, which may be just outside the grid.
  NodeId neighbour(NodeId cell, int side) const { return cell + step_offset(direction(cell, side)); }
  // kInfinity unless both cells are open.
  double step_cost(NodeId cell, int side) const;

  double cost(NodeId cell) const override { return cells_.cost(cell); }
  double lowest_cost() const override { return cells_.lowest_cost(); }
  void for_each_row_near(NodeId cell, int reach, const std::function<void(const Row&)>& visit) const override;
  RunComponents::Layout layout_of_bits() const override;
  RunComponents::Spot spot_of(NodeId cell) const override {
    return {layout_.line_of(cell), layout_.place_of(cell)};
  }

  std::unique_ptr<Map> clone() const override { return std::make_unique<HexGrid>(*this); }
  std::string_view kind_name() const override { return "hex grid"; }

  std::size_t node_count() const override { return cells_.node_count(); }
  std::size_t index_of(NodeId cell) const override { return cells_.index_of(cell); }
  NodeId node_at(std::size_t index) const override { return cells_.node_at(index); }
  std::vector<std::size_t> array_shape() const override { return cells_.array_shape(); }
  bool has_node(NodeId cell) const override { return cells_.has_node(cell); }
  bool is_open(NodeId cell) const override { return cells_.is_open(cell); }
  std::string describe(NodeId cell) const override { return cells_.describe(cell); }
  NodeId locate(const Place& place, std::string_view role) const override {
    return cells_.locate(place, role);
  }

  Point position(NodeId cell) const override { return cells_.position(cell); }
  Point3 centre(NodeId cell) const override;
  double remoteness(NodeId from, NodeId to) const override;

  Moves moves_for(std::optional<Moves> asked) const override;
  void for_each_arc(NodeId cell, Moves moves, const ArcVisitor& visit) const override;

  AnyMap priced(const Pricing& pricing) const override;

  CheckedEdit check(const Edit& edit) const override;
  void make_room_for(const CheckedEdit& edit) override { cells_.make_room_for(edit); }
  void apply(const CheckedEdit& edit) override;
  void list_changed_nodes(const CheckedEdit& edit, std::vector<NodeId>& nodes) const override {
    cells_.list_changed_nodes(edit, nodes);
  }

  std::unique_ptr<MapView> view(const Travel& travel) const override;
  std::unique_ptr<Index> build_index(Moves moves, const indexing::IndexBuilder& builder) const override;
  astar_plugin_map describe_to_plugins(Moves moves) const override;
  std::string_view default_heuristic(Moves /*moves*/) const override { return "manhattan"; }
  std::size_t bytes() const override { return cells_.bytes(); }

 private:
  int direction(NodeId cell, int side) const { return directions_[layout_.line_of(cell) & 1][side]; }
  int line_count() const { return layout_.in_rows() ? cells_.height() : cells_.width(); }
  int line_length() const { return layout_.in_rows() ? cells_.width() : cells_.height(); }

  Grid cells_;
  HexLayout layout_;
  std::array<std::array<int, HexLayout::kSides>, 2> directions_{};  // in even lines and in odd ones
};

// The map that a grid's cells make under its rule: itself, or hexes. Every Grid that comes from a file, a
// message or an array passes through here.
AnyMap map_of_cells(Grid cells);
// The cells of a map of squares or hexes. Null for any other kind.
const Grid* cells_of(const Map& map);

}  // namespace astar
