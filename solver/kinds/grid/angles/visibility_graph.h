#pragma once

#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <mutex>
#include <vector>

#include "solver/kinds/grid/angles/scanner.h"
#include "solver/kinds/grid/grid.h"

namespace astar::angles {

// A corner's lines into one quadrant.
struct Fan {
  // A cell further than this from all that a corner sees has no say in its fan.
  static constexpr int kMargin = Ground::kLongestNotch + 2;

  // Those that are tangent at both ends and do not lead into a notch, from the flattest to the steepest.
  std::vector<NodeId> heads;
  Box reach;  // of the cells that it depends on

  void find(const Ground& ground, NodeId corner, Quadrant quadrant, Scanner& scanner);
};

// The reduced visibility graph (Lozano-Pérez and Wesley, 1979) of a grid. A fan is found when it is first
// needed, and forgotten when an edit comes near what it sees. Any thread may use it, except during `refresh`.
class VisibilityGraph {
 public:
  VisibilityGraph(const Grid& grid, bool is_for_body);

  const Ground& ground() const { return ground_; }
  std::size_t bytes() const { return bytes_; }

  // If there is no room to keep the fan, it is left in `spare`.
  const Fan& fan(NodeId corner, Quadrant quadrant, Scanner& scanner, Fan& spare) {
    if (const Tile* tile = tiles_[tile_of(corner)].load(std::memory_order_acquire)) {
      const Slot& slot = tile->slots[slot_of(*tile, corner, quadrant)];
      if (slot.is_found.load(std::memory_order_acquire)) return slot.fan;
    }
    return find_fan(corner, quadrant, scanner, spare);
  }
  // Finds fans ahead of the queries, until that has taken as long as loading a map may.
  void find_fans();
  void refresh(const Grid& grid, const Rectangle& changed);

 private:
  // Lattice points along a tile, and tiles along a district. Both know the reach of their fans.
  static constexpr int kSide = 16;

  struct Slot {
    std::atomic<bool> is_found = false;
    Fan fan;
  };

  struct Tile {
    std::array<std::uint16_t, std::size_t{kSide} * kSide> first_slots{};  // for those points that are corners
    std::vector<Slot> slots;
  };

  std::size_t tile_of(NodeId point) const {
    return (y_of(point) / kSide * tiles_across_) + (x_of(point) / kSide);
  }
  // A point passes a corner into two opposite quadrants only.
  std::size_t slot_of(const Tile& tile, NodeId corner, Quadrant quadrant) const {
    return tile.first_slots[(y_of(corner) % kSide * kSide) + (x_of(corner) % kSide)] +
           (ground_.is_for_body() ? quadrant : quadrant / 2);
  }
  const Fan& find_fan(NodeId corner, Quadrant quadrant, Scanner& scanner, Fan& spare);
  Tile& tile_for(NodeId corner);
  void forget_fans(int tile, const Box& changed);

  Ground ground_;
  int tiles_across_;
  int tiles_down_;
  int districts_across_;
  std::size_t most_bytes_;
  std::atomic<std::size_t> bytes_;
  std::vector<std::atomic<Tile*>> tiles_;  // for reading without the lock
  std::mutex mutex_;                       // for the rest, and for writing to tiles
  std::vector<std::unique_ptr<Tile>> owned_tiles_;
  std::vector<Box> tile_reaches_;
  std::vector<Box> district_reaches_;
};

}  // namespace astar::angles
