#include "solver/kinds/voxel/voxel_grid.h"

#include <algorithm>
#include <string>

#include "solver/fail.h"
#include "solver/index/index.h"
#include "solver/map/size_watch.h"

namespace astar {

Extent::Extent(std::int64_t width, std::int64_t height, std::int64_t depth)
    : width_(width), height_(height), depth_(depth) {
  if (std::min({width, height, depth}) < 1)
    reject("a map of {} x {} x {} voxels is empty", width, height, depth);
  if (std::max({width, height, depth}) > kMaxVoxelSide || height * depth > kMaxVoxelRows ||
      width * height * depth > kMaxVoxels) {
    fail(Fault::over_limit,
         "a map of {} x {} x {} voxels is past the limit of {} in all, {} on a side and {} rows", width,
         height, depth, kMaxVoxels, kMaxVoxelSide, kMaxVoxelRows);
  }
  SizeWatch::note(static_cast<std::size_t>(((width / 8) + 8) * height * (depth + 2)));
}

void Extent::check_room_for_costs() const {
  if (count() <= static_cast<std::size_t>(kMaxVoxelsWithCosts)) return;
  fail(Fault::over_limit, "a map of {} voxels is past the limit of {} for one with costs other than 1",
       count(), kMaxVoxelsWithCosts);
}

VoxelGrid::VoxelGrid(const Extent& extent, Moves moves)
    : extent_(extent), moves_(moves), open_(extent.width(), row_count()) {
  set_moves(moves);
  for (int z = 0; z < extent.depth(); ++z) {
    for (int y = 0; y < extent.height(); ++y) {
      std::uint8_t* row = open_.row(row_of({0, y, z}));
      *std::fill_n(row, extent.width() / 8, 0xFF) = (1U << (extent.width() % 8)) - 1;
    }
  }
}

VoxelGrid VoxelGrid::from_walls(const Extent& extent, std::span<const std::uint8_t> walls, Moves moves) {
  if (walls.size() != extent.count()) reject("the map needs {} voxels, not {}", extent.count(), walls.size());
  return painted(extent, moves, [&](const auto& set) {
    for (NodeId node = 0; node < walls.size(); ++node) {
      if (walls[node] != 0) set(node, kInfinity);
    }
  });
}

VoxelGrid VoxelGrid::from_costs(const Extent& extent, std::span<const double> costs, Moves moves) {
  if (costs.size() != extent.count()) reject("the map needs {} voxels, not {}", extent.count(), costs.size());
  return painted(extent, moves, [&](const auto& set) {
    for (NodeId node = 0; node < costs.size(); ++node) {
      if (costs[node] != 1) set(node, costs[node]);
    }
  });
}

void VoxelGrid::for_each_run(NodeId first, NodeId end,
                             const std::function<void(NodeId, std::uint32_t, double)>& visit) const {
  // Where the voxels that are like this one end, or at least those of its row.
  const auto end_of_like = [this](NodeId node, double cost) {
    if (!costs_.empty() || cost == kInfinity) return node + 1;
    const Voxel at = extent_.voxel(node);
    return node + (BitRows::next_clear(open_.row(row_of(at)), at.x, extent_.width()) - at.x);
  };
  for (NodeId node = first; first < end; first = node) {
    const double value = cost(first);
    while (node < end && cost(node) == value) node = std::min(end, end_of_like(node, value));
    visit(first, node - first, value);
  }
}

Cube VoxelGrid::avoided_around(NodeId node, const Avoided& avoided) const {
  if (avoided.avoided_neighbours(node) == 0) return 0;
  // A step off the edge comes to some other voxel, but its bit is that of a wall anyway.
  Cube cube = 0;
  for (const VoxelStep& step : kVoxelSteps)
    cube |= avoided.contains(node + extent_.node(step.offset)) ? bit_of(step.offset) : 0;
  return cube;
}

double VoxelGrid::cost(NodeId node) const {
  if (!costs_.empty()) return costs_[node];
  return is_open(node) ? 1 : kInfinity;
}

void VoxelGrid::for_each_row_near(NodeId node, int reach,
                                  const std::function<void(const Row&)>& visit) const {
  const Voxel at = extent_.voxel(node);
  for (int z = std::max(at.z - reach, 0); z <= std::min(at.z + reach, extent_.depth() - 1); ++z) {
    for (int y = std::max(at.y - reach, 0); y <= std::min(at.y + reach, extent_.height() - 1); ++y) {
      const double dy = y - at.y;
      const double dz = z - at.z;
      visit({extent_.node({0, y, z}), 1, extent_.width(), static_cast<double>(at.x), (dy * dy) + (dz * dz)});
    }
  }
}

// A diagonal needs its whole box, so both rules join the same voxels.
RunComponents::Layout VoxelGrid::layout_of_bits() const {
  return {open_, row_count(), extent_.width(), [this](int row) {
            return std::array<RunComponents::Contact, 2>{{{row - 1}, {row - layer_rows()}}};
          }};
}

RunComponents::Spot VoxelGrid::spot_of(NodeId node) const {
  const Voxel at = extent_.voxel(node);
  return {row_of(at), at.x};
}

std::vector<std::size_t> VoxelGrid::array_shape() const {
  return {static_cast<std::size_t>(extent_.depth()), static_cast<std::size_t>(extent_.height()),
          static_cast<std::size_t>(extent_.width())};
}

std::string VoxelGrid::describe(NodeId node) const {
  const auto [x, y, z] = extent_.voxel(node);
  return std::to_string(x) + ',' + std::to_string(y) + ',' + std::to_string(z);
}

NodeId VoxelGrid::locate(const Place& place, std::string_view role) const {
  if (const auto* node = std::get_if<NodeId>(&place)) {
    if (has_node(*node)) return *node;
    reject("{} {} is outside the map, whose voxels are numbered from 0 to {}", role, *node, node_count() - 1);
  }
  const auto [x, y, z] = point3_of(place, role);
  if (!(x >= 0 && y >= 0 && z >= 0 && x < extent_.width() && y < extent_.height() && z < extent_.depth())) {
    reject("{} {},{},{} is outside the map, whose voxels run from 0,0,0 to {}", role, x, y, z,
           describe(node_count() - 1));
  }
  const Voxel at{static_cast<int>(x), static_cast<int>(y), static_cast<int>(z)};
  if (at.x != x || at.y != y || at.z != z)
    reject("{} {},{},{} is not a voxel: voxels are whole numbers", role, x, y, z);
  return extent_.node(at);
}

Point3 VoxelGrid::centre(NodeId node) const {
  const auto [x, y, z] = extent_.voxel(node);
  return {static_cast<double>(x), static_cast<double>(y), static_cast<double>(z)};
}

double VoxelGrid::remoteness(NodeId from, NodeId to) const {
  const auto [x, y, z] = extent_.voxel(to) - extent_.voxel(from);
  return (1.0 * x * x) + (1.0 * y * y) + (1.0 * z * z);
}

Moves VoxelGrid::moves_for(std::optional<Moves> asked) const {
  if (asked && !is_for_voxels(*asked)) reject("moves is {}, but voxels take 6 or 26", name_of(*asked));
  return asked.value_or(moves_);
}

void VoxelGrid::for_each_arc(NodeId node, Moves moves, const ArcVisitor& visit) const {
  static const Avoided nothing;
  for_each_step(node, moves, nothing, visit);
}

// A plane that parts a solid block is too large for a hierarchy, and landmarks take many times the map.
std::unique_ptr<Index> VoxelGrid::build_index(Moves /*moves*/,
                                              const indexing::IndexBuilder& /*builder*/) const {
  reject("a voxel grid cannot be prepared; search it as it is");
}

astar_plugin_map VoxelGrid::describe_to_plugins(Moves moves) const {
  return {.kind = ASTAR_PLUGIN_VOXELS,
          .node_count = static_cast<std::uint32_t>(node_count()),
          .width = static_cast<std::uint32_t>(extent_.width()),
          .height = static_cast<std::uint32_t>(extent_.height()),
          .has_diagonals = static_cast<std::uint32_t>(moves != Moves::six),
          .cost_per_length = lowest_cost(),
          .depth = static_cast<std::uint32_t>(extent_.depth())};
}

}  // namespace astar
