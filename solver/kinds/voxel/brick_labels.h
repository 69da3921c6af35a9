#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

#include "solver/fail.h"
#include "solver/kinds/voxel/voxel.h"
#include "solver/portable/compiler.h"
#include "solver/search/labels.h"

namespace astar {

// Labels for the voxels that a search comes near, in bricks of 4 x 4 x 4 that are handed out in turn. A
// search thus uses the same compact stretch of memory wherever it runs, where a label for every voxel would
// take a page for each row that it crosses.
class BrickLabels {
 public:
  using Label = astar::Label<std::uint8_t>;
  struct Brick {
    std::array<Label, 64> labels;
    std::uint32_t owner;
  };

  // How much memory to lease, in bricks.
  static std::size_t bricks_for(const Extent& extent) { return directory_bricks(extent) + capacity(extent); }

  BrickLabels(LabelMemory& memory, const Extent& extent)
      : directory_(memory.as<std::uint32_t>()),
        bricks_(memory.as<Brick>() + directory_bricks(extent)),
        across_(bricks_along(extent.width())),
        down_(bricks_along(extent.height())),
        capacity_(capacity(extent)) {}

  void clear() { used_ = 0; }

  // A new label is all zeros.
  ASTAR_ALWAYS_INLINE Label& claim(Voxel at) {
    const std::uint32_t owner = owner_of(at);
    if (!has_brick(owner)) [[unlikely]]
      add_brick(owner);
    return bricks_[directory_[owner]].labels[place_in_brick(at)];
  }
  // For a voxel that has been claimed.
  Label& operator[](Voxel at) const { return bricks_[directory_[owner_of(at)]].labels[place_in_brick(at)]; }
  Label copy_of(Voxel at) const { return has_brick(owner_of(at)) ? (*this)[at] : Label{}; }

 private:
  // Room for every voxel of a map of 512 x 512 x 512, in 1.6 GB.
  static constexpr std::size_t kMaxBricks = std::size_t{1} << 21U;

  static std::uint32_t bricks_along(int side) { return (side + 3) / 4; }
  static std::size_t owners(const Extent& extent) {
    return std::size_t{bricks_along(extent.width())} * bricks_along(extent.height()) *
           bricks_along(extent.depth());
  }
  static std::size_t capacity(const Extent& extent) { return std::min(owners(extent), kMaxBricks); }
  static std::size_t directory_bricks(const Extent& extent) {
    return (owners(extent) * sizeof(std::uint32_t) / sizeof(Brick)) + 1;
  }

  std::uint32_t owner_of(Voxel at) const {
    return ((((at.z >> 2) * down_) + (at.y >> 2)) * across_) + (at.x >> 2);
  }
  static unsigned place_in_brick(Voxel at) { return ((at.z & 3) << 4) | ((at.y & 3) << 2) | (at.x & 3); }

  // The directory is never cleared. An entry counts only if its brick points back (Briggs and Torczon, 1993).
  bool has_brick(std::uint32_t owner) const {
    return directory_[owner] < used_ && bricks_[directory_[owner]].owner == owner;
  }

  ASTAR_NOINLINE void add_brick(std::uint32_t owner) {
    if (used_ == capacity_) {
      fail(Fault::over_limit, "the search has spread past the limit of {} voxels; bound it with max_cost",
           64 * kMaxBricks);
    }
    bricks_[used_] = {.labels = {}, .owner = owner};
    directory_[owner] = used_++;
  }

  std::uint32_t* directory_;
  Brick* bricks_;
  std::uint32_t across_;
  std::uint32_t down_;
  std::size_t capacity_;
  std::uint32_t used_ = 0;
};

}  // namespace astar
