#pragma once

#include <bit>
#include <cmath>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "solver/kinds/lattice/lattice.h"
#include "solver/kinds/voxel/voxel_moves.h"
#include "solver/map/lowest.h"
#include "solver/search/avoided.h"

namespace astar {

// Cubes in layers. It takes a bit for each until some open one costs other than 1.
class VoxelGrid final : public Lattice {
 public:
  // Every voxel costs 1, but for those that paint(set) calls set(node, cost) for.
  static VoxelGrid painted(const Extent& extent, Moves moves, const auto& paint) {
    VoxelGrid voxels(extent, moves);
    paint([&voxels](NodeId node, double cost) {
      if (!is_cell_cost(cost)) voxels.reject_cost(node, cost);
      voxels.set(voxels.extent_.voxel(node), cost);
    });
    voxels.settle();
    return voxels;
  }
  // Voxels come in order of NodeId. A byte that is not 0 is a wall, and so is a cost of kInfinity.
  static VoxelGrid from_walls(const Extent& extent, std::span<const std::uint8_t> walls, Moves moves);
  static VoxelGrid from_costs(const Extent& extent, std::span<const double> costs, Moves moves);

  const Extent& extent() const { return extent_; }
  // The rule for queries that name none.
  Moves moves() const { return moves_; }
  void set_moves(Moves moves) { moves_ = moves_for(moves); }
  // Whether every open voxel costs 1.
  bool is_uniform() const { return weighted_ == 0; }
  // By NodeId, for a map that is not uniform.
  const double* cost_table() const { return costs_.data(); }
  // Calls visit(first, count, cost) for runs of voxels that cost the same, which cover those from `first` up
  // to `end` in order.
  void for_each_run(NodeId first, NodeId end,
                    const std::function<void(NodeId, std::uint32_t, double)>& visit) const;

  // Those around a voxel that are open and not avoided. The neighbours of an avoided one must be marked.
  ASTAR_ALWAYS_INLINE Cube usable_around(Voxel at, const Avoided& avoided) const {
    const std::ptrdiff_t row_bytes = open_.row_bytes();
    const std::uint8_t* middle = open_.row(row_of(at)) + ((at.x - 1) >> 3);
    Cube open = 0;
    ASTAR_UNROLL(9)
    for (int row = 0; row < 9; ++row) {
      const std::uint8_t* bytes = middle + (((((row / 3) - 1) * layer_rows()) + (row % 3) - 1) * row_bytes);
      open |= ((BitRows::word_at(bytes) >> ((at.x - 1) & 7)) & 7U) << (3 * row);
    }
    return avoided.empty() ? open : open & ~avoided_around(extent_.node(at), avoided);
  }
  // Calls visit(head, cost) for each step from an open voxel.
  void for_each_step(NodeId node, Moves moves, const Avoided& avoided, const auto& visit) const {
    const Cube open = usable_around(extent_.voxel(node), avoided);
    for (std::uint32_t legal = VoxelMoves::of(moves).from(open); legal != 0; legal &= legal - 1) {
      const VoxelStep& step = kVoxelSteps[std::countr_zero(legal)];
      const NodeId head = node + extent_.node(step.offset);
      visit(head, step.length * (is_uniform() ? 1 : 0.5 * (costs_[node] + costs_[head])));
    }
  }

  double cost(NodeId node) const override;
  double lowest_cost() const override { return is_uniform() ? 1 : std::abs(lowest_.value()); }
  void for_each_row_near(NodeId node, int reach, const std::function<void(const Row&)>& visit) const override;
  RunComponents::Layout layout_of_bits() const override;
  RunComponents::Spot spot_of(NodeId node) const override;

  std::unique_ptr<Map> clone() const override { return std::make_unique<VoxelGrid>(*this); }
  std::string_view kind_name() const override { return "voxel grid"; }

  std::size_t node_count() const override { return extent_.count(); }
  std::vector<std::size_t> array_shape() const override;
  bool is_open(NodeId node) const override { return is_open(extent_.voxel(node)); }
  std::string describe(NodeId node) const override;
  NodeId locate(const Place& place, std::string_view role) const override;

  bool has_depth() const override { return true; }
  Point position(NodeId node) const override { return {centre(node).x, centre(node).y}; }
  Point3 centre(NodeId node) const override;
  double remoteness(NodeId from, NodeId to) const override;

  Moves moves_for(std::optional<Moves> asked) const override;
  void for_each_arc(NodeId node, Moves moves, const ArcVisitor& visit) const override;

  CheckedEdit check(const Edit& edit) const override;
  void make_room_for(const CheckedEdit& edit) override;
  void apply(const CheckedEdit& edit) override;
  void list_changed_nodes(const CheckedEdit& edit, std::vector<NodeId>& nodes) const override;

  std::unique_ptr<MapView> view(const Travel& travel) const override;
  bool can_index(Moves /*moves*/) const override { return false; }
  std::unique_ptr<Index> build_index(Moves moves, const indexing::IndexBuilder& builder) const override;
  astar_plugin_map describe_to_plugins(Moves moves) const override;
  std::string_view default_heuristic(Moves moves) const override {
    return moves == Moves::six ? "manhattan" : "octile";
  }
  std::size_t bytes() const override { return open_.bytes() + (costs_.size() * sizeof(double)); }

 private:
  static constexpr std::size_t kVoxelsPerBlock = 4096;

  VoxelGrid(const Extent& extent, Moves moves);

  // A row of walls follows each layer, and a layer of walls lies at either end.
  int layer_rows() const { return extent_.height() + 1; }
  int row_count() const { return (extent_.depth() + 2) * layer_rows(); }
  int row_of(Voxel at) const { return ((at.z + 1) * layer_rows()) + at.y; }
  bool is_open(Voxel at) const { return open_.test(at.x, row_of(at)); }
  Cube avoided_around(NodeId node, const Avoided& avoided) const;

  [[noreturn]] void reject_cost(NodeId node, double cost) const;
  // Returns whether it opened a wall. `settle` follows the last call.
  bool set(Voxel at, double cost);
  void settle();
  void make_cost_table();

  Extent extent_;
  Moves moves_;
  BitRows open_;
  std::vector<double> costs_;  // with kInfinity for walls; empty until some voxel costs other than 1
  std::size_t weighted_ = 0;   // open voxels that cost other than 1
  Lowest lowest_;              // of `costs_`
};

}  // namespace astar
