#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "solver/map/edit.h"

namespace astar {

inline constexpr std::size_t kMaxLinks = 100'000;

// In a route, this stands between the two ends of a link.
inline constexpr NodeId kByLink = kNoNode;

// One-way arcs between any two cells of a grid, such as teleporters and ladders. There is at most one from
// one cell to another. A link stays when an end becomes a wall, and can be used again once that is cleared.
class Links {
 public:
  bool empty() const { return links_.empty(); }
  // In order of tail, and then of head.
  std::span<const Arc> all() const { return links_; }
  std::span<const Arc> from(NodeId tail) const {
    return may_leave(tail) ? look_up(tail) : std::span<const Arc>();
  }
  // kInfinity if there is none.
  double cost(NodeId tail, NodeId head) const;
  std::size_t bytes() const {
    return (links_.size() * sizeof(Arc)) + (filter_.size() * sizeof(std::uint64_t));
  }

  // Each change adds or replaces a link or, with an infinite weight, removes it.
  void change(std::span<const Arc> changes);

 private:
  std::size_t filter_bit(NodeId tail) const { return (tail * 0x9E3779B1U) >> filter_shift_; }
  bool may_leave(NodeId tail) const {
    return !empty() && ((filter_[filter_bit(tail) / 64] >> (filter_bit(tail) % 64)) & 1U) != 0;
  }
  std::span<const Arc> look_up(NodeId tail) const;

  std::vector<Arc> links_;
  std::vector<std::uint64_t> filter_;  // spares nearly all cells the look-up
  unsigned filter_shift_ = 0;
};

std::vector<Arc> reversed(std::span<const Arc> links);

}  // namespace astar
