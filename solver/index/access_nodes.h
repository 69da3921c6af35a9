#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "solver/index/contraction_hierarchy.h"
#include "solver/index/distance_table.h"
#include "solver/index/huge_array.h"

namespace astar::indexing {

// A cheapest way between a vertex and a transit node.
struct Access {
  double cost;
  TransitId transit;
  std::uint32_t
      rest;  // the entry that goes on from the far end of the first piece; kNone at the transit node
};

// The cheapest offer for each transit node, of those made since it was last cleared.
template <class Offer>
class BestOffers {
 public:
  explicit BestOffers(Vertex transit_nodes) : places_(transit_nodes) {}

  void clear() { offers.clear(); }
  void add(const Offer& offer) {
    std::uint32_t& place = places_[offer.transit];
    if (place >= offers.size() || offers[place].transit != offer.transit) {
      place = static_cast<std::uint32_t>(offers.size());
      offers.push_back(offer);
    } else if (offer.cost < offers[place].cost) {
      offers[place] = offer;
    }
  }

  std::vector<Offer> offers;

 private:
  std::vector<std::uint32_t> places_;
};

// Drops each access node that is reached as cheaply through another.
template <class Offer>
void keep_needed(std::vector<Offer>& offers, const DistanceTable& table, Side side,
                 std::vector<Offer>& kept) {
  std::ranges::sort(offers, {}, [](const Offer& offer) { return std::pair(offer.cost, offer.transit); });
  kept.clear();
  for (const Offer& offer : offers) {
    const auto covers = [&](const Offer& nearer) {
      return nearer.cost + table.cost(nearer.transit, offer.transit, side) <= offer.cost * kTie;
    };
    if (std::ranges::none_of(kept, covers)) kept.push_back(offer);
  }
}

// A vertex's access nodes are the few transit nodes that its cheapest paths meet first. This lists them for
// one side, from the most important vertex down, as far as the memory goes.
class AccessNodes {
 public:
  static constexpr std::size_t kBytesPerEntry = sizeof(Access) + sizeof(PieceId);

  AccessNodes() = default;
  // The transit nodes get their lists, of themselves alone, whatever the budget.
  AccessNodes(const ContractionHierarchy& hierarchy, Side side, const DistanceTable& table,
              std::size_t spare_bytes, ThreadTeam& team);

  // Ranks below this have a list.
  Vertex listed() const { return static_cast<Vertex>(first_.size() - 1); }
  std::uint32_t first(Vertex rank) const { return first_[rank]; }
  const Access& operator[](std::uint32_t entry) const { return entries_[entry]; }
  // Appends the pieces from an entry's vertex to its transit node.
  void trace(std::uint32_t entry, std::vector<PieceId>& pieces) const {
    for (; entries_[entry].rest != kNone; entry = entries_[entry].rest) pieces.push_back(pieces_[entry]);
  }

  std::size_t bytes() const { return bytes_of(first_) + (first_.back() * kBytesPerEntry); }

 private:
  std::vector<std::uint32_t> first_ = {0};
  HugeArray<Access> entries_;
  HugeArray<PieceId> pieces_;
};

}  // namespace astar::indexing
