#include "solver/check/audit.h"

#include <algorithm>
#include <functional>
#include <numeric>
#include <queue>
#include <utility>

#include "solver/heuristic/estimator.h"

namespace astar {
namespace {

// Rounding is no fault: answers are promised to this relative precision.
constexpr double kTolerance = 1e-9;

bool exceeds(double value, double bound) { return value > bound * (1 + kTolerance); }

Graph reverse(const Graph& graph) {
  std::vector<Arc> arcs(graph.arc_count());
  for (ArcId id = 0; id < arcs.size(); ++id) {
    arcs[id] = graph.arc(id);
    std::swap(arcs[id].tail, arcs[id].head);
  }
  return {NodeNames::numbered(static_cast<std::int64_t>(graph.node_count()), 0), arcs};
}

}  // namespace

Audit::Audit(const Map& map, Moves moves) : map_(map), moves_(moves) {
  if (const auto* grid = std::get_if<Grid>(&map)) {
    grid_width_ = grid->width();
    for (int y = 0; y < grid->height(); ++y) {
      for (int x = 0; x < grid->width(); ++x) {
        if (grid->is_open(x, y)) nodes_.push_back(cell_at(x, y));
      }
    }
    true_costs_.resize(grid_width_ * grid->height());
  } else {
    const auto& graph = std::get<Graph>(map);
    reversed_.emplace(reverse(graph));
    nodes_.resize(graph.node_count());
    std::iota(nodes_.begin(), nodes_.end(), 0);
    true_costs_.resize(graph.node_count());
  }
  estimates_.resize(true_costs_.size());
}

void Audit::aim_at(const std::vector<NodeId>& goals) {
  goals_ = goals;
  connected_.clear();
  std::ranges::fill(true_costs_, kInfinity);

  using Entry = std::pair<double, NodeId>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> queue;
  const auto offer = [&](NodeId node, double cost) {
    if (cost >= true_cost(node)) return;
    true_costs_[index_of(node)] = cost;
    queue.emplace(cost, node);
  };
  for (const NodeId goal : goals) offer(goal, 0);
  while (!queue.empty()) {
    const Entry nearest = queue.top();
    queue.pop();
    if (nearest.first > true_cost(nearest.second)) continue;
    connected_.push_back(nearest.second);
    for_each_arc(reversed_ ? *reversed_ : map_, moves_, nearest.second,
                 [&](NodeId tail, double cost) { offer(tail, nearest.first + cost); });
  }
}

void Audit::inspect(const OpenedPlugin& plugin, NodeId start, Counterexamples& found) {
  const Trial trial = {start, goals_};
  Estimator estimator;
  estimator.begin(plugin, trial.start, trial.goals);
  std::vector<double> estimates(nodes_.size());
  estimator.estimate(nodes_.data(), nodes_.size(), estimates.data());
  for (std::size_t at = 0; at < nodes_.size(); ++at) estimates_[index_of(nodes_[at])] = estimates[at];

  for (const NodeId node : connected_) inspect_node(trial, node, found);
  // A search can stray into dead ends too.
  for (const NodeId node : nodes_) {
    if (true_cost(node) == kInfinity) inspect_node(trial, node, found);
  }
}

void Audit::inspect_node(const Trial& trial, NodeId node, Counterexamples& found) const {
  const double estimate = estimates_[index_of(node)];
  if (!(estimate >= 0)) {
    if (!found.invalid) found.invalid = {trial, node, estimate, true_cost(node)};
    return;
  }
  if (!found.overestimate && exceeds(estimate, true_cost(node)))
    found.overestimate = {trial, node, estimate, true_cost(node)};
  // A search never leaves a node whose estimate is infinite.
  if (estimate == kInfinity) return;
  for_each_arc(map_, moves_, node, [&](NodeId head, double cost) {
    const double next = estimates_[index_of(head)];
    if (!found.inconsistency && next >= 0 && exceeds(estimate, cost + next)) {
      found.inconsistency = {trial, node, head, cost, estimate, next};
    }
  });
}

}  // namespace astar
