#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "solver/query/engine.h"
#include "solver/query/goal_distance.h"
#include "solver/query/plan.h"
#include "solver/query/search.h"
#include "solver/query/setting.h"

namespace astar {

// Takes one query from its places to its result. Most need one leg; a partial path can need more.
class Search::Run {
 public:
  Run(const Solver& solver, Snapshot revision, const Options& options, Tracing tracing);

  void start(const Place& from, std::span<const Place> goals);
  bool advance(std::uint64_t budget);
  // After the time has been taken.
  void note_if_futile();

  std::span<const Event> events() const { return traced_ ? events_ : std::span<const Event>(); }
  Progress progress() const;
  std::vector<NodeId> best_path() const;
  NodeId start_node() const { return start_; }
  std::span<const NodeId> goal_nodes() const { return centres_; }
  const Revision& revision() const { return setting_.revision(); }
  Result& result() { return result_; }

 private:
  enum class Leg : std::uint8_t {
    to_goals,
    to_stand_ins,  // the cells nearest to the goals that the components call reachable
    watched,       // towards the goals, noting the nearest node on the way
    flood,         // to everything in reach, noting the nearest node
    done,
  };
  struct Nearest {
    double remoteness;
    double cost;
    NodeId node;
  };

  void locate_ends(const Place& from, std::span<const Place> goals);
  bool gather_goals(bool even_out_of_reach);
  bool gather_stand_ins();
  void begin_leg(Leg leg);
  void begin_leg(Leg leg, Algorithm algorithm);
  bool loses_gamble() const;
  void end_leg(Status status);
  bool compare_goals(std::uint64_t budget);
  void look_up();
  std::uint64_t run_engine(std::uint64_t budget, Status& status);
  void finish_without_path(Outcome outcome);
  void finish_with_path(Outcome outcome, NodeId end, std::optional<double> known_cost);

  const Solver& solver_;
  Setting setting_;
  Plan plan_;
  const bool traced_;
  const bool partial_;
  const bool limited_;
  const bool smooth_;
  const double within_;
  const PathForm form_;

  NodeId start_ = 0;
  std::vector<Match> goal_matches_;
  std::vector<NodeId> centres_;  // their nodes
  MapTarget target_;
  Leg leg_ = Leg::done;
  Nearest nearest_{};  // in an index, the cheapest of the goals compared
  std::size_t goals_compared_ = 0;
  std::optional<GoalDistance> goal_distance_;
  bool futile_ = false;
  std::vector<Event> events_;
  std::unique_ptr<Engine> engine_;
  std::pair<Stride, Tracing> engine_kind_;
  bool engine_is_live_ = false;
  Route route_;
  Result result_;
};

}  // namespace astar
