#include "solver/kinds/graph/graph_states.h"

#include <algorithm>
#include <optional>

#include "solver/index/index.h"
#include "solver/index/phast.h"
#include "solver/method/map_view.h"
#include "solver/revision/revision_index.h"

namespace astar {
namespace {

// A whole field from the index of a prepared graph, whose vertices are its nodes.
class IndexSweep final : public FieldSweep {
 public:
  IndexSweep(const Graph& graph, const Task& task) : graph_(graph), task_(task) {
    // A field takes as long as two searches do.
    if (!task.index.lease_if_it_pays(lease_, 2) || lease_.cursor() == nullptr) return;
    std::vector<indexing::Terminal> terminals;
    for (const NodeId end : task.ends) {
      if (end != kNoNode) terminals.push_back({end, 0});
    }
    phast_.emplace(*lease_.index().hierarchy(), is_forwards() ? indexing::kForward : indexing::kBackward,
                   terminals, task.costs);
    std::ranges::fill(task.steps, kNowhere);
  }

  bool has_index() const { return phast_.has_value(); }

  bool advance(std::uint64_t budget) override {
    if (!has_costs_) {
      has_costs_ = phast_ && phast_->advance(budget);
      return false;
    }
    for (; next_ < task_.steps.size() && budget > 0; --budget) offer_steps(next_++);
    return next_ == task_.steps.size();
  }

 private:
  bool is_forwards() const { return task_.direction == Direction::from; }

  void offer_steps(NodeId tail) const {
    for (const OutArc& arc : graph_.arcs_from(tail)) {
      const NodeId near = is_forwards() ? tail : arc.head;
      const NodeId far = is_forwards() ? arc.head : tail;
      if (leads_cheaply(task_.costs[near], arc.weight, task_.costs[far]))
        task_.steps[far] = static_cast<std::int32_t>(near);
    }
  }

  // The margin is for sums of the same costs in another order.
  static bool leads_cheaply(double near, double weight, double far) {
    return near < far && far != kInfinity && near + weight <= far * (1 + 1e-12);
  }

  const Graph& graph_;
  Task task_;
  RevisionIndex::Lease lease_;
  std::optional<indexing::Phast> phast_;
  bool has_costs_ = false;
  NodeId next_ = 0;
};

}  // namespace

void GraphStates::hops_from(StateId node, std::vector<Hop>& hops) {
  for (const OutArc& arc : graph_.arcs_from(node)) add({arc.head, arc.id, arc.weight}, hops);
}

void GraphStates::hops_into(StateId node, std::vector<Hop>& hops) {
  entering_.clear();
  graph_.arc_table().list_into(node, entering_);
  for (const ArcId arc : entering_) add({graph_.tail(arc), arc, graph_.arc(arc).weight}, hops);
}

void GraphStates::add(const Hop& hop, std::vector<Hop>& hops) const {
  if (hop.cost != kInfinity && !view_.avoided().contains(hop.state)) hops.push_back(hop);
}

// Under a limit, Dijkstra's search may need only a little of the map.
bool GraphStates::sweeps_by(const RevisionIndex& index) const {
  return index.exists() && view_.avoided().empty() && view_.max_cost() == kInfinity;
}

std::unique_ptr<FieldSweep> GraphStates::make_sweep(const FieldSweep::Task& task) const {
  if (!sweeps_by(task.index)) return nullptr;
  auto sweep = std::make_unique<IndexSweep>(graph_, task);
  return sweep->has_index() ? std::move(sweep) : nullptr;
}

}  // namespace astar
