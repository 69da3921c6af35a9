#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "solver/heuristic/estimator.h"
#include "solver/index/index.h"
#include "solver/query/goal_set.h"
#include "solver/query/setting.h"
#include "solver/query/solver.h"
#include "solver/search/rules.h"

namespace astar {

// Where the search loop is heading on a map. As constructed it has no goal and no estimate, which is
// Dijkstra.
struct MapTarget {
  explicit MapTarget(const Map& map) : map(map) {}

  bool may_be_goal(NodeId node) const { return goals.may_contain(node); }
  bool is_goal(NodeId node) const { return goals.contains(node); }
  void estimate(const NodeId* nodes, std::size_t count, double* estimates) const {
    estimator.estimate(nodes, count, estimates);
  }
  std::string_view heuristic_name() const { return estimator.name(); }
  std::string describe(NodeId node) const { return astar::describe(map, node); }
  static std::uint64_t identify(NodeId node) { return node; }

  const Map& map;
  GoalSet goals;
  Estimator estimator;
};

// The search loop, compiled for one kind of map, with the memory that it has leased. Costs are the map's own.
class Engine {
 public:
  virtual ~Engine() = default;

  virtual void begin(NodeId start, const Rules& rules) = 0;
  virtual Status advance(std::uint64_t budget) = 0;

  virtual Progress progress() const = 0;
  virtual Skipped skipped() const = 0;
  // The node that was expanded last: the goal, once one is found.
  virtual NodeId latest() const = 0;
  // The best found so far, or kInfinity.
  virtual double cost_to(NodeId node) const = 0;
  virtual void route(NodeId node, Route& route) const = 0;
};

enum class Stride : std::uint8_t { steps, jumps };

// A traced engine appends to `events`. Jumps need moves 4 or 8, and see no costs and nothing avoided.
// All the arguments must outlive the engine.
std::unique_ptr<Engine> make_engine(const Solver& solver, const Setting& setting, MapTarget& target,
                                    Stride stride, Tracing tracing, std::vector<Event>& events);

}  // namespace astar
