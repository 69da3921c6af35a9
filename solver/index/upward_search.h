#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "solver/index/network.h"

namespace astar::indexing {

// A vertex where a query may begin or end, and what it costs to get there.
struct Terminal {
  Vertex vertex;
  double cost;
};

// A search that follows a hierarchy's edges only towards more important vertices. Its memory follows the
// vertices that it meets, and not the size of the map.
class UpwardSearch {
 public:
  struct Visit {
    Vertex rank;
    std::uint32_t parent;  // a visit; kNone at a terminal
    double cost;
    std::uint32_t piece;  // from the parent; at a terminal, its place among the terminals
    std::uint32_t slot;
  };

  // Visits what can be reached for less than `bound`. It does not go on from ranks below `floor`, or from
  // visits that `is_pruned`.
  void run(const EdgeLists& up, std::span<const Terminal> terminals, Vertex floor, double bound,
           const std::function<bool(const Visit&)>& is_pruned = {});

  std::span<const Visit> visits() const { return visits_; }
  // A place among the visits, or kNone.
  std::uint32_t find(Vertex rank) const { return slots_[slot_for(rank)]; }
  // Appends the pieces from a visit down to its terminal, and returns which that is.
  std::uint32_t trace(std::uint32_t visit, std::vector<PieceId>& pieces) const;

 private:
  std::uint32_t slot_for(Vertex rank) const {
    std::uint32_t slot = (rank * 0x9E3779B1U) >> shift_;
    while (slots_[slot] != kNone && visits_[slots_[slot]].rank != rank) slot = (slot + 1) & (kNone >> shift_);
    return slot;
  }

  void reach(Visit visit, Vertex floor);

  unsigned shift_ = 24;
  std::vector<std::uint32_t> slots_ =
      std::vector<std::uint32_t>(256, kNone);  // open addressing, into visits_
  std::vector<Visit> visits_;
  std::vector<std::uint64_t> heap_;  // a rank in the high half, its visit in the low
};

}  // namespace astar::indexing
