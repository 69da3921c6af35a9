#pragma once

#include <array>
#include <bitset>
#include <cstddef>
#include <functional>
#include <span>
#include <vector>

#include "solver/index/access_nodes.h"
#include "solver/index/budget.h"
#include "solver/index/distance_table.h"
#include "solver/index/unpacked_shortcuts.h"
#include "solver/index/upward_search.h"

namespace astar::indexing {

// Transit node routing (Bast, Funke, Matijevic, Sanders and Schultes, 2007) on a contraction hierarchy (Arz,
// Luxen and Sanders, 2013). A long path goes from the start to one of its access nodes, across the distance
// table, and from an access node of the goal to the goal. A short one is found by a local search.
class TransitNodeRouting {
 public:
  class Query;
  class ManyToMany;

  TransitNodeRouting(const Network& network, Budget budget, ThreadTeam& team);

  // Queries take ranks.
  Vertex rank_of(Vertex vertex) const { return rank_[vertex]; }
  std::size_t bytes() const;

 private:
  // Tells whether a query needs a local search. A bit stands for a region, and is set if an upward search
  // from the vertex can end there without meeting a transit node. Two searches with no bit in common cannot
  // meet.
  using LocalityFilter = std::bitset<256>;

  void build_locality_filters(const ContractionHierarchy& hierarchy, ThreadTeam& team);

  std::vector<Vertex> rank_;
  Sided<EdgeLists> up_;
  UnpackedShortcuts paths_;
  DistanceTable table_;
  Sided<AccessNodes> access_;
  HugeArray<LocalityFilter> locality_;
};

// Working memory for one thread.
class TransitNodeRouting::Query {
 public:
  // A path between two terminals.
  struct Path {
    std::array<std::uint32_t, 2> terminals;  // by side
    std::vector<std::span<const Step>> runs;
    std::size_t steps;
  };

  struct LowerBound {
    // No more than the cost between a vertex, by rank, and the end of the query that a side is heading for.
    std::function<double(Side, Vertex)> estimate;
    // How many times the estimate a long path usually costs. The nearer to 1, the more the estimate can rule
    // out.
    double detour = kInfinity;
  };

  explicit Query(const TransitNodeRouting& routing) : Query(routing, LowerBound()) {}
  Query(const TransitNodeRouting& routing, LowerBound lower_bound);

  // The lowest cost from any start to any goal, or `bound` if that is no higher.
  double find(std::span<const Terminal> starts, std::span<const Terminal> goals, double bound);
  // The path behind the last `find`, which must have beaten its bound.
  const Path& path();

 private:
  friend class ManyToMany;

  // A way between an end and one of its access nodes.
  struct Offer {
    double cost;
    TransitId transit;
    std::uint32_t entry;  // in the AccessNodes
    std::uint32_t visit;  // of the access search that found the entry
    double least;         // no path through the transit node costs less; set when pruning
  };

  struct End {
    UpwardSearch access_search;
    UpwardSearch local_search;
    BestOffers<Offer> access;
    LocalityFilter locality;
    std::uint32_t chosen = 0;  // an offer, or a visit of the local search if the ends met
  };

  double find_through_table(std::span<const Terminal> starts, std::span<const Terminal> goals, double bound);
  void gather_access_nodes(Side side, double bound);
  // Finds the access nodes of one end, and the vertices below them, without knowing the other end.
  const End& search_from(Side side, std::span<const Terminal> terminals);
  void prune_access_nodes(double bound);
  double cross_table(double bound);
  double search_locally(std::span<const Terminal> starts, std::span<const Terminal> goals, double bound);
  double cost_at_transit_node(Side side, TransitId transit);
  bool is_covered_by_table(Side side, const UpwardSearch::Visit& visit);
  void trace_end(Side side);

  const TransitNodeRouting& routing_;
  LowerBound lower_bound_;
  std::array<End, 2> ends_;
  std::vector<Offer> needed_;
  std::vector<double> transit_costs_;  // between one end and each transit node; negative until it is needed
  double floor_ = 0;                   // no path through the table costs less
  bool met_locally_ = false;
  std::vector<PieceId> pieces_;
  Path path_{};
};

}  // namespace astar::indexing
