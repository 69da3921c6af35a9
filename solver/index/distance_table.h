#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "solver/index/contraction_hierarchy.h"
#include "solver/index/huge_array.h"

namespace astar::indexing {

// A transit node's row and column in the distance table.
using TransitId = std::uint32_t;

// The cheapest paths between all pairs of transit nodes, which are the hierarchy's most important vertices.
// Nodes that are close in the network get close rows, so one query reads few cache lines. That makes queries
// on roads about a quarter quicker.
class DistanceTable {
 public:
  static constexpr std::size_t kBytesPerPair = sizeof(double) + sizeof(std::uint32_t);

  DistanceTable() = default;
  // `size` must cover the core.
  DistanceTable(const ContractionHierarchy& hierarchy, Vertex size, ThreadTeam& team);

  Vertex size() const { return size_; }
  TransitId transit_id_of(Vertex rank) const { return ids_[rank]; }
  Vertex rank_of(TransitId transit) const { return ranks_[transit]; }
  const double* costs_from(TransitId from) const { return &costs_[std::size_t{from} * size_]; }
  // Going outwards from one end of a path.
  double cost(TransitId nearer, TransitId farther, Side side) const {
    return side == kForward ? costs_from(nearer)[farther] : costs_from(farther)[nearer];
  }
  // Appends the pieces of a path that exists, last first.
  void trace_back(TransitId from, TransitId to, std::vector<PieceId>& pieces) const;

  std::size_t bytes() const {
    return costs_.bytes() + last_ways_.bytes() + bytes_of(ids_) + bytes_of(ranks_) + bytes_of(ways_);
  }

 private:
  struct Way {
    TransitId tail;
    PieceId piece;
  };

  Vertex size_ = 0;
  std::vector<TransitId> ids_;
  std::vector<Vertex> ranks_;
  std::vector<Way> ways_;  // the forward edges of the transit nodes, then the backward ones
  HugeArray<double> costs_;
  HugeArray<std::uint32_t> last_ways_;
};

}  // namespace astar::indexing
