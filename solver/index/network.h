#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <queue>
#include <span>
#include <vector>

#include "solver/map/node.h"

namespace astar::indexing {

// A node of a network. Before contraction it goes by its number there, and afterwards by its rank, where 0 is
// the most important.
using Vertex = std::uint32_t;
// A link or a shortcut. Links keep their numbers in the network, and a shortcut joins two earlier pieces.
using PieceId = std::uint32_t;

inline constexpr std::uint32_t kNone = std::numeric_limits<std::uint32_t>::max();

// Sums of the same costs in another order differ in their last bits, and must still count as equal. The error
// that this allows grows by one such factor for each level of the hierarchy.
inline constexpr double kTie = 1 + 1e-13;

// What a link adds to a route.
struct Step {
  NodeId to;
  std::uint32_t by;  // an arc of a graph, or the cell of a grid where the link turns
};

struct Link {
  Vertex tail;
  Vertex head;
  double cost;  // finite
  Step step;
};

// The graph that an index is built over, with no loops or parallel links.
struct Network {
  Vertex vertex_count = 0;
  // Links 2k and 2k + 1 are each other's reverse and cost the same, as are pieces. That halves the work.
  bool symmetric = false;
  std::vector<Link> links;
};

// A search goes forward from a start, or backward from a goal.
enum Side : std::uint8_t { kForward, kBackward };

constexpr Side facing(Side side) { return side == kForward ? kBackward : kForward; }

// A way from one vertex to another, as seen from one side.
struct Edge {
  double cost;
  Vertex other;
  PieceId piece;
};

template <class T>
std::size_t bytes_of(const std::vector<T>& items) {
  return items.size() * sizeof(T);
}

// The queue of a small search. A vertex whose cost falls is pushed again.
struct QueueEntry {
  double cost;
  Vertex vertex;
  bool operator>(const QueueEntry& other) const { return cost > other.cost; }
};
struct MinHeap : std::priority_queue<QueueEntry, std::vector<QueueEntry>, std::greater<>> {
  void clear() { c.clear(); }
};

// A list of edges for each vertex.
struct EdgeLists {
  std::vector<std::uint32_t> first = {0};
  std::vector<Edge> edges;

  std::span<const Edge> operator[](Vertex vertex) const {
    return {edges.data() + first[vertex], edges.data() + first[vertex + 1]};
  }
  std::size_t bytes() const { return bytes_of(first) + bytes_of(edges); }
};

// One item for the forward side and one for the backward side. A symmetric network needs only one for both.
template <class T>
class Sided {
 public:
  explicit Sided(bool symmetric) : items_(symmetric ? 1 : 2), mask_(symmetric ? 0 : 1) {}

  bool symmetric() const { return mask_ == 0; }
  T& operator[](Side side) { return items_[side & mask_]; }
  const T& operator[](Side side) const { return items_[side & mask_]; }
  // The sides that have an item of their own.
  std::span<const Side> sides() const { return {kSides, items_.size()}; }
  // A symmetric network stores only forward pieces, so for the backward side this gives the reverse one.
  PieceId oriented(PieceId piece, Side side) const { return piece ^ (side & ~mask_); }

 private:
  static constexpr Side kSides[] = {kForward, kBackward};  // NOLINT(*-avoid-c-arrays)

  std::vector<T> items_;
  unsigned mask_;
};

}  // namespace astar::indexing
