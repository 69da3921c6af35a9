#pragma once

#include <cstddef>
#include <cstdint>

#include "solver/map/node.h"

namespace astar {

inline constexpr std::int64_t kMaxVoxelSide = 65'000;
inline constexpr std::int64_t kMaxVoxels = std::int64_t{1} << 30U;
inline constexpr std::int64_t kMaxVoxelRows = std::int64_t{1} << 24U;
inline constexpr std::int64_t kMaxVoxelsWithCosts = std::int64_t{1} << 28U;

struct Voxel {
  int x = 0;
  int y = 0;
  int z = 0;

  constexpr Voxel operator+(Voxel step) const { return {x + step.x, y + step.y, z + step.z}; }
  constexpr Voxel operator-(Voxel step) const { return {x - step.x, y - step.y, z - step.z}; }
  bool operator==(const Voxel&) const = default;
};

// The size of a map of voxels. A voxel's NodeId is its place in an array of layers, rows and columns.
class Extent {
 public:
  // Throws for one that is empty or past the limits.
  Extent(std::int64_t width, std::int64_t height, std::int64_t depth);

  int width() const { return static_cast<int>(width_); }
  int height() const { return static_cast<int>(height_); }
  int depth() const { return static_cast<int>(depth_); }
  std::size_t count() const { return std::size_t{width_} * height_ * depth_; }
  // Throws if there are too many voxels for each to have a cost.
  void check_room_for_costs() const;

  bool contains(Voxel at) const {
    return at.x >= 0 && at.y >= 0 && at.z >= 0 && at.x < width() && at.y < height() && at.z < depth();
  }
  // For a step, this gives what to add to a NodeId, with unsigned wrap-around.
  NodeId node(Voxel at) const { return (((at.z * height_) + at.y) * width_) + at.x; }
  Voxel voxel(NodeId node) const {
    const NodeId row = node / width_;
    return {static_cast<int>(node % width_), static_cast<int>(row % height_),
            static_cast<int>(row / height_)};
  }

 private:
  std::uint32_t width_;
  std::uint32_t height_;
  std::uint32_t depth_;
};

}  // namespace astar
