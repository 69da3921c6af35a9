#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

#include "solver/kinds/lattice/lattice_space.h"
#include "solver/kinds/voxel/brick_labels.h"
#include "solver/kinds/voxel/voxel_grid.h"
#include "solver/search/successors.h"

namespace astar {

template <bool kHasCosts>
class VoxelSpace : public LatticeSpace<VoxelSpace<kHasCosts>> {
 public:
  // What memory is leased by.
  using Label = BrickLabels::Brick;

  VoxelSpace(LabelMemory& memory, const VoxelGrid& voxels, Moves moves, const Avoided& avoided)
      : VoxelSpace::LatticeSpace({.bucket_width = 1.0 / 16, .widest_bucket = 1.0 / 4}),
        voxels_(voxels),
        extent_(voxels.extent()),
        avoided_(avoided),
        moves_(VoxelMoves::of(moves)),
        labels_(memory, extent_),
        costs_(voxels.cost_table()) {
    std::ranges::transform(kVoxelSteps, offsets_.begin(),
                           [this](const VoxelStep& step) { return extent_.node(step.offset); });
  }

  void begin(NodeId start, Relink relink) {
    labels_.clear();
    this->labeller_.begin(1, relink);
    this->labeller_.relax(labels_.claim(extent_.voxel(start)), 0, kNoVoxelMove);
    prunes_ = relink == Relink::always;
    if (kHasCosts) this->pace_by_costs(voxels_.lowest_cost(), costs_[start]);
  }

  ASTAR_ALWAYS_INLINE bool expand(NodeId node, SuccessorBuffer::Writer& successors) {
    const Voxel at = extent_.voxel(node);
    BrickLabels::Label& here = labels_[at];
    if (!this->labeller_.close(here)) return false;
    const double g = here.g;
    const Cube open = voxels_.usable_around(at, avoided_);
    const bool prunes = prunes_ && (!kHasCosts || (open == kWholeCube && is_level(node, g)));
    successors.make_room(kVoxelMoves);
    // Longer steps are opened later, so that they come out first among ties and find the goal sooner.
    for (std::uint32_t moves = moves_.from(open, prunes ? here.parent : kNoVoxelMove); moves != 0;
         moves &= moves - 1) {
      const int move = std::countr_zero(moves);
      const VoxelStep& step = kVoxelSteps[move];
      const NodeId next = node + offsets_[move];
      const double offer = g + (kHasCosts ? step.length * 0.5 * (costs_[node] + costs_[next]) : step.length);
      successors.offer(next, offer, this->labeller_.relax(labels_.claim(at + step.offset), offer, move));
    }
    return true;
  }

  BrickLabels::Label label_of(NodeId node) const { return labels_.copy_of(extent_.voxel(node)); }
  NodeId parent(NodeId node) const { return node - offsets_[label_of(node).parent]; }

 private:
  bool is_level(NodeId node, double g) const {
    return this->is_coarse(costs_[node], g) && std::ranges::all_of(offsets_, [&](NodeId offset) {
             return costs_[node + offset] == costs_[node];
           });
  }

  const VoxelGrid& voxels_;
  Extent extent_;
  const Avoided& avoided_;
  const VoxelMoves& moves_;
  BrickLabels labels_;
  const double* costs_;
  std::array<NodeId, kVoxelSteps.size()> offsets_{};  // by move
  bool prunes_ = false;
};

}  // namespace astar
