#pragma once

#include <array>
#include <bitset>
#include <cstddef>
#include <functional>
#include <span>
#include <vector>

#include "solver/index/access_lists.h"
#include "solver/index/budget.h"
#include "solver/index/climb.h"
#include "solver/index/path_store.h"
#include "solver/index/top_table.h"

namespace astar::indexing {

// Cheapest paths in a network, by transit node routing over a contraction hierarchy: from the start to one of
// its few hubs, across the top table, and from a hub to the goal. Ends that are close may also meet below the
// hubs.
class Router {
 public:
  class Query;
  class Goals;

  Router(const Network& network, Budget budget, ThreadTeam& team);

  // Queries take ranks.
  Vertex rank_of(Vertex vertex) const { return rank_[vertex]; }
  std::size_t bytes() const;

 private:
  // The regions that hold the highest vertices below the hubs that a climb from a vertex can lead to. Two
  // climbs that share no region cannot meet.
  using Summits = std::bitset<256>;

  void mark_summits(const Hierarchy& hierarchy, ThreadTeam& team);

  std::vector<Vertex> rank_;
  Sided<EdgeLists> up_;
  PathStore paths_;
  TopTable table_;
  Sided<AccessLists> access_;
  HugeArray<Summits> summits_;
};

// Working memory for one thread.
class Router::Query {
 public:
  // A path between two terminals.
  struct Path {
    std::array<std::uint32_t, 2> terminals;  // by side
    std::vector<std::span<const Step>> runs;
    std::size_t steps;
  };

  struct Guide {
    // No more than the cost between a vertex, by rank, and the end of the query that a side is heading for.
    std::function<double(Side, Vertex)> estimate;
    // How many times the estimate a long path usually costs. The nearer to 1, the more the estimate can rule
    // out.
    double detour = kInfinity;
  };

  explicit Query(const Router& router) : Query(router, Guide()) {}
  Query(const Router& router, Guide guide);

  // The lowest cost from any start to any goal, or `bound` if that is no higher.
  double find(std::span<const Terminal> starts, std::span<const Terminal> goals, double bound);
  // The path behind the last `find`, which must have beaten its bound.
  const Path& path();

 private:
  friend class Goals;

  struct Offer {
    double cost;
    Hub hub;
    std::uint32_t entry;  // of the access lists
    std::uint32_t visit;  // of the climb to them
    double least;         // no path through the hub costs less; set by `narrow`
  };

  struct End {
    std::vector<Terminal> terminals;  // those ruled out cost kInfinity, so that the rest keep their places
    std::vector<double> estimates;    // of a whole path, by each of them
    Climb to_lists;
    Climb to_hubs;
    BestOffers<Offer> hubs;
    Summits summits;
    std::uint32_t chosen = 0;  // an offer, or a visit of `to_hubs` when the ends met
  };

  double single_out(Side side, std::span<const Terminal> terminals);
  std::span<const Terminal> keep_within(Side side, std::span<const Terminal> terminals, double most);
  double find_across(std::span<const Terminal> starts, std::span<const Terminal> goals, double bound);
  void gather_hubs(Side side, double bound);
  // Finds the hubs that an end needs and the vertices below them, whatever the other end may be.
  const End& survey(Side side, std::span<const Terminal> terminals);
  void narrow(double bound);
  double cross_table(double bound);
  double meet_below_hubs(std::span<const Terminal> starts, std::span<const Terminal> goals, double bound);
  double cost_at_hub(Side side, Hub hub);
  bool is_matched_through_hubs(Side side, const Climb::Visit& visit);
  void trace_end(Side side);

  const Router& router_;
  Guide guide_;
  std::array<End, 2> ends_;
  std::vector<Offer> needed_;
  std::vector<double> hub_costs_;  // between one end and each hub; negative until it is needed
  double floor_ = 0;               // no path through the table costs less
  bool met_below_ = false;
  std::vector<PieceId> pieces_;
  Path path_{};
};

}  // namespace astar::indexing
