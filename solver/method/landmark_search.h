#pragma once

#include <memory>
#include <utility>

#include "solver/method/a_star.h"

namespace astar {

// A* with the heuristic that an index holds. A query that this bounds no better than the map's default does,
// as across open ground, keeps the default, which is quicker to work out.
class LandmarkSearch final : public AStar {
 public:
  LandmarkSearch(QueryContext& query, std::shared_ptr<const PluginState> tables)
      : AStar(query), landmarks_(std::move(tables), query.view->map(), query.view->moves()) {}
  LandmarkSearch(const LandmarkSearch&) = delete;
  LandmarkSearch& operator=(const LandmarkSearch&) = delete;
  ~LandmarkSearch() override { query_.target.estimator.end(); }

  MethodInfo info() const override {
    return is_guided_ ? query_.info_for(Algorithm::index, landmarks_.plugin().name(), query_.rules.is_exact())
                      : AStar::info();
  }

 private:
  static constexpr double kLeastGain = 1.02;

  Rules aim_at(std::span<const NodeId> goals) override {
    query_.aim_at(goals);
    const double usual = estimate_at_start();
    const Rules rules = query_.aim_with(landmarks_, goals);
    is_guided_ = estimate_at_start() > kLeastGain * usual;
    return is_guided_ ? rules : query_.aim_at(goals);
  }

  double estimate_at_start() const {
    double estimate = 0;
    const NodeId start = query_.view->map_node(query_.start);
    query_.target.estimator.estimate(&start, 1, &estimate);
    return estimate;
  }

  OpenedPlugin landmarks_;
  bool is_guided_ = false;
};

}  // namespace astar
