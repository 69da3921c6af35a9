#pragma once

#include <memory>
#include <vector>

#include "solver/kinds/graph/graph.h"
#include "solver/method/state_graph.h"

namespace astar {

class GraphStates final : public StateGraph {
 public:
  GraphStates(const MapView& view, const Graph& graph) : StateGraph(view), graph_(graph) {}

  void hops_from(StateId node, std::vector<Hop>& hops) override;
  void hops_into(StateId node, std::vector<Hop>& hops) override;
  double usual_hop_cost() const override { return graph_.typical_weight() / 2; }
  std::unique_ptr<FieldSweep> make_sweep(const FieldSweep::Task& task) const override;
  bool sweeps_by(const RevisionIndex& index) const override;

 private:
  void add(const Hop& hop, std::vector<Hop>& hops) const;

  const Graph& graph_;
  std::vector<ArcId> entering_;
};

}  // namespace astar
