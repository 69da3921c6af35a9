#include "solver/heuristic/estimator.h"

#include "solver/fail.h"

namespace astar {

void Estimator::begin(const OpenedPlugin& plugin, NodeId start, std::span<const NodeId> goals) {
  end();
  if (spotted_ != nullptr) {
    start = spotted_->node_near(start);
    goals = nodes_before(goals);
  }
  const astar_plugin_descriptor& functions = plugin.plugin().descriptor();
  search_ = {&plugin.view(), plugin.state()->data, start, goals.data(), goals.size(), nullptr};
  if (const char* reason = functions.begin_search == nullptr ? nullptr : functions.begin_search(&search_)) {
    fail(Fault::heuristic, "heuristic '{}' cannot begin this search: {:.200}", plugin.plugin().name(),
         reason);
  }
  plugin_ = &plugin;
  plugin_estimate_ = functions.estimate;
}

void Estimator::begin(const EstimateCallback& callback) {
  end();
  callback_ = &callback;
}

void Estimator::end() {
  if (plugin_ != nullptr) {
    if (const auto end_search = plugin_->plugin().descriptor().end_search) end_search(&search_);
  }
  plugin_ = nullptr;
  plugin_estimate_ = nullptr;
  callback_ = nullptr;
  shortcuts_ = nullptr;
}

// Every way to a spot passes one of its approaches, so estimates of the cost to those are estimates for the
// spot.
std::span<const NodeId> Estimator::nodes_before(std::span<const NodeId> goals) {
  goal_nodes_.clear();
  for (const NodeId goal : goals) {
    const std::size_t before = goal_nodes_.size();
    if (!spotted_->has_node(goal))
      spotted_->for_each_approach(goal,
                                  [this](NodeId node, double /*cost*/) { goal_nodes_.push_back(node); });
    if (goal_nodes_.size() == before) goal_nodes_.push_back(spotted_->node_near(goal));
  }
  return goal_nodes_;
}

// A spot gets the least that keeps the estimates consistent on the way to it, which does so on the way on
// too.
void Estimator::estimate_with_spots(std::span<const NodeId> places, double* estimates) const {
  const std::size_t node_count = spotted_->node_count();
  for (std::size_t first = 0, end = 0; first < places.size(); first = end + 1) {
    for (end = first; end < places.size() && places[end] < node_count;) ++end;
    if (end > first) estimate_nodes(&places[first], end - first, estimates + first);
    if (end == places.size()) break;
    double& at_spot = estimates[end] = 0;
    spotted_->for_each_approach(places[end], [&](NodeId node, double cost) {
      double before = 0;
      estimate_nodes(&node, 1, &before);
      at_spot = std::max(at_spot, before - cost);
    });
  }
}

std::string_view Estimator::name() const {
  if (plugin_ != nullptr) return plugin_->plugin().name();
  return callback_ != nullptr ? "callback" : "";
}

Promise Estimator::promise() const {
  if (plugin_ != nullptr) return plugin_->promise();
  return callback_ != nullptr ? callback_->promise : Promise::consistent;
}

}  // namespace astar
