// Changing a voxel grid.
#include <algorithm>

#include "solver/fail.h"
#include "solver/kinds/voxel/voxel_grid.h"
#include "solver/map/size_watch.h"

namespace astar {
namespace {

bool is_weighted_voxel(double cost) { return cost != 1 && cost != kInfinity; }

// Visits the voxels of a checked change, and those of the map within a margin around it, in order.
template <class Visit>
void for_each_voxel(const Extent& extent, const CellChange& change, int margin, Visit visit) {
  const auto [left, top, width, height] = change.area.grown(margin);
  const Layers layers = change.layers.value_or(Layers{});
  for (int z = layers.z - margin; z < layers.z + layers.depth + margin; ++z) {
    for (int y = top; y < top + height; ++y) {
      for (int x = left; x < left + width; ++x) {
        if (extent.contains({x, y, z})) visit(Voxel{x, y, z});
      }
    }
  }
}

}  // namespace

void VoxelGrid::reject_cost(NodeId node, double cost) const {
  reject("voxel {} costs {}; a cost must be 0, positive (from {} to {}), or infinite for a wall",
         describe(node), cost, 1 / kMaxCost, kMaxCost);
}

bool VoxelGrid::set(Voxel at, double cost) {
  if (is_weighted_voxel(cost)) make_cost_table();
  if (!costs_.empty()) {
    const NodeId node = extent_.node(at);
    weighted_ += static_cast<std::size_t>(is_weighted_voxel(cost));
    weighted_ -= static_cast<std::size_t>(is_weighted_voxel(costs_[node]));
    lowest_.remove(node / kVoxelsPerBlock, costs_[node]);
    lowest_.add(node / kVoxelsPerBlock, costs_[node] = cost);
  }
  const bool was_open = is_open(at);
  open_.set(at.x, row_of(at), cost != kInfinity);
  return !was_open && cost != kInfinity;
}

void VoxelGrid::settle() {
  lowest_.settle([this](std::size_t block) {
    lowest_.add_each(block, block * kVoxelsPerBlock, std::min((block + 1) * kVoxelsPerBlock, costs_.size()),
                     [this](std::size_t node) { return costs_[node]; });
  });
}

void VoxelGrid::make_cost_table() {
  if (!costs_.empty()) return;
  extent_.check_room_for_costs();
  SizeWatch::note(node_count() * sizeof(double));
  std::vector<double> costs;
  costs.reserve(node_count());
  for_each_run(0, node_count(),
               [&](NodeId, std::uint32_t count, double cost) { costs.insert(costs.end(), count, cost); });
  lowest_ = Lowest((costs.size() / kVoxelsPerBlock) + 1);
  costs_ = std::move(costs);
  for (std::size_t node = 0; node < costs_.size(); ++node) lowest_.add(node / kVoxelsPerBlock, costs_[node]);
}

CheckedEdit VoxelGrid::check(const Edit& edit) const {
  if (edit.change_count() != edit.cells.size())
    reject("the edit changes more than voxels, but the map is a voxel grid");
  CheckedEdit checked{edit.cells};
  for (const CellChange& change : edit.cells) {
    const auto [x, y, width, height] = change.area;
    if (!change.layers) reject("the change at {},{} has no z, but the map is a voxel grid", x, y);
    if (!change.class_name.empty()) reject("the change at {},{} names a class, but voxels have none", x, y);
    const auto [z, depth] = *change.layers;
    const std::string box =
        fill_in("the box of {} x {} x {} voxels at {},{},{}", {width, height, depth, x, y, z});
    if (std::min({width, height, depth}) < 1) reject("{} is empty", box);
    if (!extent_.contains({x, y, z}) || width > extent_.width() - x || height > extent_.height() - y ||
        depth > extent_.depth() - z) {
      reject("{} reaches outside the map of {} x {} x {}", box, extent_.width(), extent_.height(),
             extent_.depth());
    }
    const std::size_t count = static_cast<std::size_t>(width) * height * depth;
    checked.work += count;
    const auto check_cost = [&](Voxel at, double cost) {
      if (!is_cell_cost(cost)) reject_cost(extent_.node(at), cost);
      if (costs_.empty() && is_weighted_voxel(cost)) checked.growth = node_count() * sizeof(double);
    };
    if (change.costs.empty()) {
      check_cost({x, y, z}, change.cost);
      continue;
    }
    if (change.costs.size() != count) reject("{} needs {} costs, not {}", box, count, change.costs.size());
    for_each_voxel(extent_, change, 0,
                   [&, next = change.costs.data()](Voxel at) mutable { check_cost(at, *next++); });
  }
  if (checked.growth != 0) extent_.check_room_for_costs();
  return checked;
}

void VoxelGrid::make_room_for(const CheckedEdit& edit) {
  if (edit.growth != 0) make_cost_table();
}

void VoxelGrid::apply(const CheckedEdit& edit) {
  bool opens_voxels = false;
  for (const CellChange& change : edit.cells) {
    for_each_voxel(extent_, change, 0, [&, next = change.costs.data()](Voxel at) mutable {
      opens_voxels |= set(at, change.costs.empty() ? change.cost : *next++);
    });
  }
  settle();
  components().note_edit(opens_voxels);
}

// A voxel has a say in the steps to it, and in the diagonal ones between its neighbours.
void VoxelGrid::list_changed_nodes(const CheckedEdit& edit, std::vector<NodeId>& nodes) const {
  for (const CellChange& change : edit.cells)
    for_each_voxel(extent_, change, 1, [&](Voxel at) { nodes.push_back(extent_.node(at)); });
}

}  // namespace astar
