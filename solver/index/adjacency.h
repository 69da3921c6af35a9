#pragma once

#include <cstdint>
#include <numeric>
#include <span>
#include <vector>

#include "solver/index/network.h"

namespace astar::indexing {

// A graph without directions or weights.
class Adjacency {
 public:
  Adjacency() = default;
  // `list(add)` calls `add(vertex, neighbour)` for both ends of each edge. It is called twice.
  Adjacency(Vertex vertices, const auto& list) : first_(vertices + std::size_t{2}) {
    // Counting one place further on leaves `first_` right once the neighbours have been dealt out.
    list([this](Vertex vertex, Vertex) { ++first_[vertex + 2]; });
    std::partial_sum(first_.begin(), first_.end(), first_.begin());
    neighbours_.resize(first_.back());
    list([this](Vertex vertex, Vertex neighbour) { neighbours_[first_[vertex + 1]++] = neighbour; });
    first_.pop_back();
  }

  Vertex size() const { return static_cast<Vertex>(first_.size() - 1); }
  std::span<const Vertex> operator[](Vertex vertex) const {
    return {neighbours_.data() + first_[vertex], neighbours_.data() + first_[vertex + 1]};
  }

  // Builds it vertex by vertex: these add to the next vertex, and finish it.
  void add_neighbour(Vertex neighbour) { neighbours_.push_back(neighbour); }
  void end_vertex() { first_.push_back(static_cast<std::uint32_t>(neighbours_.size())); }

 private:
  std::vector<std::uint32_t> first_ = {0};
  std::vector<Vertex> neighbours_;
};

}  // namespace astar::indexing
