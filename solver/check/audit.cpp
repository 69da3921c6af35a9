#include "solver/check/audit.h"

#include <algorithm>
#include <functional>
#include <queue>
#include <utility>

#include "solver/heuristic/estimator.h"

namespace astar {
namespace {

// Rounding is no fault: answers are promised to this relative precision.
constexpr double kTolerance = 1e-9;

bool exceeds(double value, double bound) { return value > bound * (1 + kTolerance); }

}  // namespace

Audit::Audit(const Map& map, Moves moves)
    : map_(map),
      moves_(moves),
      reversed_(map.is_symmetric() ? 0 : map.node_count()),
      true_costs_(map.node_count()),
      estimates_(map.node_count()) {
  for (std::size_t index = 0; index < map.node_count(); ++index) {
    const NodeId tail = map.node_at(index);
    if (map.is_open(tail)) nodes_.push_back(tail);
    if (reversed_.empty()) continue;
    map.for_each_step(tail, moves, [&](NodeId head, double cost) {
      reversed_[map.index_of(head)].push_back({tail, cost});
    });
  }
}

void Audit::aim_at(const std::vector<NodeId>& goals) {
  goals_ = goals;
  connected_.clear();
  std::ranges::fill(true_costs_, kInfinity);

  using Entry = std::pair<double, NodeId>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> queue;
  const auto offer = [&](NodeId node, double cost) {
    if (cost >= true_cost(node)) return;
    true_costs_[map_.index_of(node)] = cost;
    queue.emplace(cost, node);
  };
  for (const NodeId goal : goals) offer(goal, 0);
  while (!queue.empty()) {
    const Entry nearest = queue.top();
    queue.pop();
    if (nearest.first > true_cost(nearest.second)) continue;
    connected_.push_back(nearest.second);
    const auto step_back = [&](NodeId tail, double cost) { offer(tail, nearest.first + cost); };
    if (reversed_.empty()) {
      map_.for_each_step(nearest.second, moves_, step_back);
    } else {
      for (const auto& [tail, cost] : reversed_[map_.index_of(nearest.second)]) step_back(tail, cost);
    }
  }
}

void Audit::inspect(const OpenedPlugin& plugin, NodeId start, Counterexamples& found) {
  const Trial trial = {start, goals_};
  Estimator estimator;
  estimator.begin(plugin, trial.start, trial.goals);
  std::vector<double> estimates(nodes_.size());
  estimator.estimate(nodes_.data(), nodes_.size(), estimates.data());
  for (std::size_t at = 0; at < nodes_.size(); ++at) estimates_[map_.index_of(nodes_[at])] = estimates[at];

  for (const NodeId node : connected_) inspect_node(trial, node, found);
  // A search can stray into dead ends too.
  for (const NodeId node : nodes_) {
    if (true_cost(node) == kInfinity) inspect_node(trial, node, found);
  }
}

void Audit::inspect_node(const Trial& trial, NodeId node, Counterexamples& found) const {
  const double estimate = estimates_[map_.index_of(node)];
  if (!(estimate >= 0)) {
    if (!found.invalid) found.invalid = {trial, node, estimate, true_cost(node)};
    return;
  }
  if (!found.overestimate && exceeds(estimate, true_cost(node)))
    found.overestimate = {trial, node, estimate, true_cost(node)};
  // A search never leaves a node whose estimate is infinite.
  if (estimate == kInfinity) return;
  map_.for_each_step(node, moves_, [&](NodeId head, double cost) {
    const double next = estimates_[map_.index_of(head)];
    if (!found.inconsistency && next >= 0 && exceeds(estimate, cost + next)) {
      found.inconsistency = {trial, node, head, cost, estimate, next};
    }
  });
}

}  // namespace astar
