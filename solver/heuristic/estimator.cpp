#include "solver/heuristic/estimator.h"

#include "solver/fail.h"

namespace astar {

void Estimator::begin(const OpenedPlugin& plugin, NodeId start, std::span<const NodeId> goals) {
  end();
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

std::string_view Estimator::name() const {
  if (plugin_ != nullptr) return plugin_->plugin().name();
  return callback_ != nullptr ? "callback" : "";
}

Promise Estimator::promise() const {
  if (plugin_ != nullptr) return plugin_->promise();
  return callback_ != nullptr ? callback_->promise : Promise::consistent;
}

}  // namespace astar
