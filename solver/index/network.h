#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <vector>

#include "solver/map/node.h"

namespace astar::indexing {

using Vertex = std::uint32_t;
using LinkId = std::uint32_t;

inline constexpr std::uint32_t kNone = std::numeric_limits<std::uint32_t>::max();

struct Link {
  Vertex tail;
  Vertex head;
  double cost;  // kInfinity while it is closed
};

// The graph that a hierarchy is built over. Links are numbered in order.
struct Network {
  Vertex vertex_count = 0;
  // Each link also leads back, at the same cost. That halves the hierarchy.
  bool symmetric = false;
  std::vector<Link> links;
};

// A vertex where a query may begin or end, and what it costs to get there.
struct Terminal {
  Vertex vertex;
  double cost;
};

// A search goes forward from a start, or backward from a goal.
enum Side : std::uint8_t { kForward, kBackward };

// For working memory, which is never cleared or shrunk.
void make_room(auto& items, std::size_t count) {
  if (items.size() < count) [[unlikely]]
    items.resize(2 * count);
}

inline void drop_repeats(std::vector<Vertex>& vertices) {
  std::ranges::sort(vertices);
  vertices.erase(std::unique(vertices.begin(), vertices.end()), vertices.end());
}

std::size_t bytes_of(const auto& items) { return items.size() * sizeof(items[0]); }

}  // namespace astar::indexing
