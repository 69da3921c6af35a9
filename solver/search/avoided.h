#pragma once

#include <bitset>
#include <cstdint>
#include <memory_resource>
#include <unordered_map>

#include "solver/map/node.h"

namespace astar {

// The nodes that one query may not enter, laid over a map that stays as it is.
class Avoided {
 public:
  bool empty() const { return marks_.empty(); }
  std::size_t size() const { return size_; }
  bool contains(NodeId node) const { return (marks(node) & kItself) != 0; }
  std::uint8_t avoided_neighbours(NodeId node) const { return static_cast<std::uint8_t>(marks(node)); }

  void reserve(std::size_t nodes) { marks_.reserve(nodes); }
  void add(NodeId node) {
    size_ += static_cast<std::size_t>(!contains(node));
    mark(node, kItself);
  }
  // A map whose nodes have at most eight neighbours can note which are avoided, and test them all at once.
  void add_neighbour_of(NodeId node, int neighbour) { mark(node, 1U << neighbour); }

 private:
  static constexpr unsigned kItself = 1U << 8U;

  static std::size_t hash(NodeId node) { return (node * 0x9E3779B1U) >> 21U; }

  unsigned marks(NodeId node) const {
    if (!maybe_marked_[hash(node)]) return 0;
    const auto found = marks_.find(node);
    return found == marks_.end() ? 0 : found->second;
  }

  void mark(NodeId node, unsigned bits) {
    maybe_marked_[hash(node)] = true;
    marks_[node] |= bits;
  }

  std::size_t size_ = 0;
  std::bitset<2048> maybe_marked_;  // spares most nodes the look-up
  std::pmr::monotonic_buffer_resource memory_;
  std::pmr::unordered_map<NodeId, unsigned> marks_{&memory_};
};

}  // namespace astar
