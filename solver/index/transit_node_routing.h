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

// Cheapest paths in a network, by transit node routing over a contraction hierarchy: from the start to one of
// its few transit nodes, across the distance table, and from a transit node to the goal. Ends that are close
// may also meet below the transit nodes.
class TransitNodeRouting {
 public:
  class Query;
  class ManyToMany;

  TransitNodeRouting(const Network& network, Budget budget, ThreadTeam& team);

  // Queries take ranks.
  Vertex rank_of(Vertex vertex) const { return rank_[vertex]; }
  std::size_t bytes() const;

 private:
  // The regions that hold the highest vertices below the transit nodes that a climb from a vertex can lead
  // to. Two climbs that share no region cannot meet.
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

  struct Offer {
    double cost;
    TransitId transit;
    std::uint32_t entry;  // of the access lists
    std::uint32_t visit;  // of the climb to them
    double least;         // no path through the transit node costs less; set by `narrow`
  };

  struct End {
    std::vector<Terminal> terminals;  // those ruled out cost kInfinity, so that the rest keep their places
    std::vector<double> estimates;    // of a whole path, by each of them
    UpwardSearch access_search;
    UpwardSearch local_search;
    BestOffers<Offer> access;
    LocalityFilter locality;
    std::uint32_t chosen = 0;  // an offer, or a visit of `to_hubs` when the ends met
  };

  double keep_likeliest(Side side, std::span<const Terminal> terminals);
  std::span<const Terminal> keep_within(Side side, std::span<const Terminal> terminals, double most);
  double find_through_table(std::span<const Terminal> starts, std::span<const Terminal> goals, double bound);
  void gather_access_nodes(Side side, double bound);
  // Finds the transit nodes that an end needs and the vertices below them, whatever the other end may be.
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
