#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "solver/query/plan.h"
#include "solver/query/result.h"

namespace astar {

// Cuts a query that has several starts, or stops on the way, into searches, and joins their results.
//
// Where the way on from a stop does not depend on how the agent got there, each leg is a query like any
// other. Elsewhere, a leg is one search over states, from each state of the last stop at its own cost.
// Several starts are such a search too, unless the plan is quicker to take them one at a time.
class Itinerary {
 public:
  // Writes the query's route as a path, and returns its cost.
  using PathWriter = std::function<double(Path& path)>;

  Itinerary(QueryContext& query, Plan& plan, const Options& options, PathWriter write_path);

  // Takes over a query whose start and goals have been matched, and aims it at the first search.
  void begin(const std::optional<Snapped>& snapped_start);
  // Takes the result of one search. Returns true if it has aimed the query at another, and otherwise turns
  // the result into that of the whole.
  bool go_on(Result& result);

  bool is_last_leg() const { return legs_.size() == stops_.size(); }
  // The least that the legs so far cost, in the caller's units.
  double spent() const { return spent_; }
  // The legs that lead to the best route of the search that is under way, if it has one.
  Path path_so_far(bool has_route) const;
  NodeId first_start() const { return first_start_; }
  std::span<const NodeId> goals() const { return goals_; }
  // Those of the search that is under way.
  std::span<const NodeId> starts() const { return leg_starts_; }

 private:
  struct Start {
    NodeId node;
    std::uint32_t position;  // among the query's
    std::optional<Snapped> snapped;
  };
  // One way to make a leg. Costs are in the caller's units.
  struct Way {
    std::size_t after;  // its position among the ways of the leg before, or among the starts
    double cost;
    Path path;
    StateId state = 0;  // that it ends in
    double total = 0;
  };

  void match(const std::optional<Snapped>& snapped_start);
  void aim();
  bool try_next_start(Result& result);
  void add_leg(Result& result);
  std::vector<Way> ways_over_states(bool reached_stop);
  void conclude(Result& result) const;
  // Calls `visit` for the way that each leg takes, in order, given the last. Returns the start's place.
  std::size_t retrace(std::size_t way, const std::function<void(const Way&)>& visit) const;
  const StateEngine& engine() const { return dynamic_cast<const StateEngine&>(*query_.engine); }

  QueryContext& query_;
  Plan& plan_;
  const std::vector<Place> more_starts_;
  const std::vector<Place> via_;
  const PathWriter write_path_;

  NodeId first_start_ = 0;
  std::vector<Start> starts_;  // the usable ones, or else the first
  std::vector<NodeId> stops_;
  std::vector<double> stop_distances_;
  std::vector<NodeId> goals_;
  std::vector<NodeId> leg_starts_;
  bool carries_state_ = false;

  // For starts that take turns.
  bool takes_turns_ = false;
  std::size_t turn_ = 0;
  Result best_;
  double best_remoteness_ = 0;
  std::size_t best_turn_ = 0;

  std::vector<std::vector<Way>> legs_;
  std::size_t nodes_held_ = 0;
  double spent_ = 0;
  bool is_exact_ = true;
};

}  // namespace astar
