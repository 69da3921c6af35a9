#pragma once

#include <memory>
#include <utility>

#include "solver/heuristic/opened_plugin.h"
#include "solver/index/index.h"

namespace astar::indexing {

// For a map of any kind that gets no index of its own: the tables of the `landmarks` heuristic or, where
// those do not fit either, nothing. It lasts until an edit makes a short cut.
class LandmarkIndex final : public Index {
 public:
  // What the tables take at the least. Building them takes less than three times as much.
  static constexpr std::size_t kLeastBytesPerNode = 68;

  LandmarkIndex(std::shared_ptr<const PluginState> tables, Moves moves)
      : tables_(std::move(tables)), moves_(moves) {}

  std::unique_ptr<Index> clone() const override { return std::make_unique<LandmarkIndex>(*this); }
  bool has_network() const override { return false; }
  std::shared_ptr<const PluginState> heuristic() const override { return tables_; }

  bool follow(const Map& map, const Changes& changes, const Outlook& outlook) override;
  std::uint64_t effort_to_follow(const Changes& changes) const override;
  double effort_to_search(const Map& map) const override { return static_cast<double>(map.node_count()); }
  // Estimates weaken as costs rise.
  bool is_worn_by(const Map& /*map*/) const override { return tables_ != nullptr; }

 private:
  std::size_t own_bytes() const override { return tables_ ? tables_->bytes : 0; }

  std::shared_ptr<const PluginState> tables_;
  Moves moves_;
};

}  // namespace astar::indexing
