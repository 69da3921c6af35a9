#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "solver/index/contraction_hierarchy.h"
#include "solver/index/huge_array.h"

namespace astar::indexing {

// The links that each shortcut stands for, written out in full so that unpacking a route takes a few copies.
// A shortcut inside a longer one shares its memory. Only the longest are kept as their two halves.
class UnpackedShortcuts {
 public:
  // The steps of a piece, or its halves.
  struct Entry {
    std::uint32_t first;
    std::uint32_t second;
  };

  UnpackedShortcuts() = default;
  // Takes more than `spare_bytes` only for one step per link.
  UnpackedShortcuts(const Network& network, const ContractionHierarchy& hierarchy, std::size_t spare_bytes,
                    ThreadTeam& team);

  // Replaces `runs` with the steps of the pieces, in order. Overwrites `pieces`.
  void unpack(std::vector<PieceId>& pieces, std::vector<std::span<const Step>>& runs) const;

  std::size_t bytes() const { return entries_.bytes() + steps_.bytes(); }

 private:
  // Set in `second` when the entry holds two pieces, and not the place and number of steps.
  static constexpr std::uint32_t kHalves = 1U << 31U;

  std::uint32_t write(PieceId id, std::uint32_t at, const Network& network, std::span<const Piece> pieces);

  HugeArray<Entry> entries_;
  HugeArray<Step> steps_;
};

}  // namespace astar::indexing
