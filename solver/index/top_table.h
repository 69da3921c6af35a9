#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "solver/index/hierarchy.h"
#include "solver/index/huge_array.h"

namespace astar::indexing {

// A vertex's row and column in the top table.
using Hub = std::uint32_t;

// The cheapest paths between all pairs of the hierarchy's top vertices, its hubs. Hubs that are close in the
// network have close numbers, so the costs that one query reads share few cache lines.
class TopTable {
 public:
  static constexpr std::size_t kBytesPerPair = sizeof(double) + sizeof(std::uint32_t);

  TopTable() = default;
  // `size` must cover the core.
  TopTable(const Hierarchy& hierarchy, Vertex size, ThreadTeam& team);

  Vertex size() const { return size_; }
  Hub hub_of(Vertex rank) const { return hubs_[rank]; }
  Vertex rank_of(Hub hub) const { return ranks_[hub]; }
  const double* costs_from(Hub from) const { return &costs_[std::size_t{from} * size_]; }
  // Going outwards from one end of a path.
  double cost(Hub nearer, Hub farther, Side side) const {
    return side == kForward ? costs_from(nearer)[farther] : costs_from(farther)[nearer];
  }
  // Appends the pieces of a path that exists, last first.
  void trace_back(Hub from, Hub to, std::vector<PieceId>& pieces) const;

  std::size_t bytes() const {
    return costs_.bytes() + last_ways_.bytes() + bytes_of(hubs_) + bytes_of(ranks_) + bytes_of(ways_);
  }

 private:
  struct Way {
    Hub tail;
    PieceId piece;
  };

  Vertex size_ = 0;
  std::vector<Hub> hubs_;
  std::vector<Vertex> ranks_;
  std::vector<Way> ways_;  // the forward edges of the hubs, then the backward ones
  HugeArray<double> costs_;
  HugeArray<std::uint32_t> last_ways_;
};

}  // namespace astar::indexing
