#include <algorithm>
#include <numbers>

#include "solver/kinds/lattice/lattice_view.h"
#include "solver/kinds/voxel/voxel_space.h"
#include "solver/method/method.h"
#include "solver/search/make_engine.h"

namespace astar {
namespace {

class VoxelStates final : public LatticeStates {
 public:
  VoxelStates(const MapView& view, const VoxelGrid& voxels) : LatticeStates(view, voxels), voxels_(voxels) {}

  void hops_from(StateId node, std::vector<Hop>& hops) override {
    voxels_.for_each_step(node, view_.moves(), view_.avoided(),
                          [&](NodeId head, double cost) { hops.push_back({head, kNoArc, cost}); });
  }

 private:
  const VoxelGrid& voxels_;
};

// An avoided voxel is as a wall: it also bars the diagonals past it.
class VoxelView final : public LatticeView {
 public:
  VoxelView(const VoxelGrid& voxels, const Travel& travel)
      : LatticeView(voxels, travel, std::numbers::sqrt3), voxels_(voxels) {
    for (const NodeId node : avoid(travel, kVoxelSteps.size())) {
      for (const VoxelStep& step : kVoxelSteps)
        avoided_.add_neighbour_of(node + voxels.extent().node(step.offset), 0);
    }
  }

  std::unique_ptr<Engine> make_engine(const Engine::Parts& parts) const override {
    const std::size_t bricks = BrickLabels::bricks_for(voxels_.extent());
    if (voxels_.is_uniform())
      return astar::make_engine<VoxelSpace<false>>(parts, bricks, voxels_, moves(), avoided_);
    return astar::make_engine<VoxelSpace<true>>(parts, bricks, voxels_, moves(), avoided_);
  }

  std::unique_ptr<StateGraph> make_state_graph() const override {
    return std::make_unique<VoxelStates>(*this, voxels_);
  }

  std::uint64_t effort_per_expansion() const override { return voxels_.is_uniform() ? 2 : 8; }

  std::unique_ptr<Method> make_guided_search(QueryContext& /*query*/, const Index& /*index*/,
                                             Cursor* /*cursor*/) const override {
    return nullptr;
  }

  bool allows(const Path& route) const override {
    const auto is_barred = [this](NodeId from, NodeId to) {
      bool found = false;
      voxels_.for_each_step(from, moves(), avoided_, [&](NodeId head, double) { found |= head == to; });
      return !found;
    };
    return std::ranges::adjacent_find(route.nodes, is_barred) == route.nodes.end();
  }

 private:
  const VoxelGrid& voxels_;
};

}  // namespace

std::unique_ptr<MapView> VoxelGrid::view(const Travel& travel) const {
  return std::make_unique<VoxelView>(*this, travel);
}

}  // namespace astar
