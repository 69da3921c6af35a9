#pragma once

#include "solver/method/a_star.h"
#include "solver/method/goal_distance.h"

namespace astar {

// A* that notes which of the nodes that it expands is nearest to a goal, and ends there if it finds none.
class NearestSearch final : public AStar {
 public:
  using AStar::AStar;

  MethodInfo info() const override;
  void begin() override;
  // With no goals and no heuristic, it expands all that can be reached.
  void begin_flood();
  std::optional<Outcome> advance(std::uint64_t budget) override;

  double remoteness() const { return nearest_.remoteness; }

 private:
  struct Candidate {
    double remoteness;
    double cost;
    NodeId node;
  };

  void watch(Rules rules);
  std::optional<Outcome> conclude(Status status);

  std::optional<GoalDistance> goal_distance_;
  Candidate nearest_{};
  bool is_flooding_ = false;
};

// The `partial` option: when the first method reaches no goal, this goes to the node nearest to one.
//
// The map can often name the nearest nodes at once, which saves a flood. After a flood they are searched for
// all the same, so that the path does not depend on which way they were found.
class PartialPath final : public CompoundMethod {
 public:
  explicit PartialPath(QueryContext& query) : query_(query), nearest_search_(query) {}

  void begin() override;
  std::optional<Outcome> advance(std::uint64_t budget) override;

 private:
  enum class Stage : std::uint8_t {
    to_goals,
    to_guess,  // the nearest nodes that the map thinks can be reached
    flooding,
    to_nearest,  // the nearest nodes that the flood has shown can be
    watching,    // one search, whose end is the answer
  };

  bool head_for(std::optional<double> remoteness);

  QueryContext& query_;
  NearestSearch nearest_search_;
  Stage stage_ = Stage::to_goals;
};

}  // namespace astar
