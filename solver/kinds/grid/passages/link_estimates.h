#pragma once

#include <span>
#include <vector>

#include "solver/heuristic/estimator.h"
#include "solver/kinds/grid/grid.h"

namespace astar {

// Makes a heuristic that knows only steps hold on a grid with links. A path either takes no link, and then
// the heuristic bounds it, or walks to the tail of one. So the estimate is the least of the heuristic's and,
// for each link, the straight way to its tail plus a bound on the rest. That keeps the heuristic's promise.
class LinkEstimates final : public Shortcuts {
 public:
  // The links are those that the agent can use. They must outlive it.
  LinkEstimates(const Grid& grid, Moves moves, std::span<const Arc> links);

  // Lowers the estimates of the search that the estimator has just begun.
  void join(Estimator& estimator);
  void lower(const NodeId* cells, std::size_t count, double* estimates) const override;

 private:
  // Tails in a box, from which no goal is nearer than `rest`. While links are few, each tail has its own.
  struct Entrance {
    double x = 0;
    double y = 0;
    double half_width = 0;
    double half_height = 0;
    double rest = 0;
  };

  void lower_by(const Entrance& entrance, const NodeId* cells, std::size_t count, double* estimates) const;

  std::span<const Arc> links_;
  double straight_;  // the least that a step costs
  double saving_;    // of a diagonal step, on two straight ones
  std::vector<Entrance> entrances_;
  std::vector<std::size_t> entrance_of_;  // by link
  std::vector<NodeId> ends_;              // every link's tail, and then every link's head
  std::vector<double> bounds_;            // at those
  std::vector<Entrance> useful_;
};

}  // namespace astar
