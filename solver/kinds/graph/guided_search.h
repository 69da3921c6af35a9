#pragma once

#include "solver/index/cursor.h"
#include "solver/method/a_star.h"

namespace astar {

// A* with the hierarchy's costs as its estimates. They are exact but for what the query avoids, so it
// expands little more than the path.
class GuidedSearch final : public AStar {
 public:
  GuidedSearch(QueryContext& query, Cursor& cursor) : AStar(query), cursor_(cursor) {}

  MethodInfo info() const override { return query_.info_for(Algorithm::index, "", true); }

 private:
  Rules aim_at(std::span<const NodeId> goals) override {
    cursor_.aim_at(goals);
    return query_.aim_with(estimates_);
  }

  Cursor& cursor_;
  EstimateCallback estimates_{
      [this](std::span<const NodeId> nodes, double* estimates) { cursor_.estimate(nodes, estimates); },
      Promise::consistent};
};

}  // namespace astar
