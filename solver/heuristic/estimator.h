#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <span>
#include <string_view>
#include <vector>

#include "solver/heuristic/opened_plugin.h"

namespace astar {

// A heuristic that the caller supplies for one query. What it throws comes out of the Search's call.
struct EstimateCallback {
  // Writes an estimate for each node, in the map's own units of cost.
  std::function<void(std::span<const NodeId> nodes, double* estimates)> estimate;
  Promise promise = Promise::nothing;
};

// Ways over a map that heuristics are not shown.
class Shortcuts {
 public:
  virtual ~Shortcuts() = default;
  // Lowers a heuristic's estimates so that they hold with these too.
  virtual void lower(const NodeId* nodes, std::size_t count, double* estimates) const = 0;
};

// The heuristic of one search: a plugin, the caller's function, or, until it is given either, zero.
class Estimator {
 public:
  Estimator() = default;
  // On a map with spots, it takes those too, and shows the heuristic only nodes.
  explicit Estimator(const Map& map) : spotted_(map.has_spots() ? &map : nullptr) {}
  Estimator(const Estimator&) = delete;
  Estimator& operator=(const Estimator&) = delete;
  ~Estimator() { end(); }

  // What these are given must last until the next `begin` or `end`.
  void begin(const OpenedPlugin& plugin, NodeId start, std::span<const NodeId> goals);
  void begin(const EstimateCallback& callback);
  void lower_by(const Shortcuts& shortcuts) { shortcuts_ = &shortcuts; }
  void end();

  void estimate(const NodeId* nodes, std::size_t count, double* estimates) const {
    spotted_ == nullptr ? estimate_nodes(nodes, count, estimates)
                        : estimate_with_spots({nodes, count}, estimates);
    if (shortcuts_ != nullptr) [[unlikely]]
      shortcuts_->lower(nodes, count, estimates);
  }

  // Empty for zero.
  std::string_view name() const;
  bool is_callback() const { return callback_ != nullptr; }
  Promise promise() const;

 private:
  void estimate_nodes(const NodeId* nodes, std::size_t count, double* estimates) const {
    if (plugin_estimate_ != nullptr) [[likely]] {
      plugin_estimate_(&search_, nodes, count, estimates);
    } else if (callback_ != nullptr) {
      callback_->estimate({nodes, count}, estimates);
    } else {
      std::fill_n(estimates, count, 0.0);
    }
  }
  void estimate_with_spots(std::span<const NodeId> places, double* estimates) const;
  std::span<const NodeId> nodes_before(std::span<const NodeId> goals);

  const Map* spotted_ = nullptr;
  std::vector<NodeId> goal_nodes_;
  decltype(astar_plugin_descriptor::estimate) plugin_estimate_ = nullptr;
  astar_plugin_search search_{};
  const OpenedPlugin* plugin_ = nullptr;
  const EstimateCallback* callback_ = nullptr;
  const Shortcuts* shortcuts_ = nullptr;
};

}  // namespace astar
