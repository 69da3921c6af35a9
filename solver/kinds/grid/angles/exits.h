#pragma once

#include <bit>
#include <cstddef>
#include <utility>
#include <vector>

#include "solver/kinds/grid/angles/approaches.h"

namespace astar::angles {

// For each corner that a goal is approached from, the cheapest such way.
class Exits {
 public:
  struct Exit {
    Approach way = {kNoNode, kNoNode, kInfinity};
    NodeId goal = kNoNode;
  };

  bool empty() const { return count_ == 0; }
  void clear() {
    if (std::exchange(count_, 0) > 0) slots_.assign(kFewestSlots, {});
  }
  // Its goal is kNoNode if there is none.
  const Exit& at(NodeId corner) const { return slots_[slot_of(corner)]; }

  void offer(const Approach& way, NodeId goal) {
    if (2 * count_ >= slots_.size()) {
      for (const Exit& old : std::exchange(slots_, std::vector<Exit>(4 * slots_.size()))) {
        if (old.goal != kNoNode) slots_[slot_of(old.way.corner)] = old;
      }
    }
    Exit& exit = slots_[slot_of(way.corner)];
    count_ += static_cast<std::size_t>(exit.goal == kNoNode);
    if (way.cost < exit.way.cost) exit = {way, goal};
  }

 private:
  static constexpr std::size_t kFewestSlots = 256;

  // The corner's own, or the vacant one that it would take.
  std::size_t slot_of(NodeId corner) const {
    std::size_t slot = (corner * std::uint64_t{0x9E3779B97F4A7C15}) >> (64 - std::countr_zero(slots_.size()));
    while (slots_[slot].goal != kNoNode && slots_[slot].way.corner != corner)
      slot = (slot + 1) & (slots_.size() - 1);
    return slot;
  }

  std::vector<Exit> slots_ = std::vector<Exit>(kFewestSlots);  // open addressing
  std::size_t count_ = 0;
};

}  // namespace astar::angles
