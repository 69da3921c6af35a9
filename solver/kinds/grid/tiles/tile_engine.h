#pragma once

#include <cstdint>
#include <vector>

#include "solver/kinds/grid/passages/link_estimates.h"
#include "solver/kinds/grid/tiles/tile_flood.h"
#include "solver/search/engine.h"

namespace astar::tiles {

// A* over tiles, from the start and from the goals at once. An expansion is the relaxing of one tile. It
// cannot be traced, and heeds no rule but `max_cost`. A route is empty if it could not be read from the
// labels.
class TileEngine final : public Engine {
 public:
  static constexpr std::size_t kMaxGoals = 256;
  static constexpr std::size_t kMaxLinks = 256;

  // The target's estimator must come from this heuristic, which must be consistent, and allow for the links.
  // Those must be usable, and outlive the engine.
  TileEngine(const Parts& parts, Tiling tiling, const OpenedPlugin& heuristic, std::span<const Arc> links);

  void begin(NodeId start, const Rules& rules) override;
  Status advance(std::uint64_t budget) override;
  Progress progress() const override;
  Skipped skipped() const override { return skipped_; }
  NodeId latest() const override;
  void costs_to(std::span<const NodeId> cells, double* costs) const override;
  void route(NodeId cell, Path& route) const override;

 private:
  Status conclude();

  const Tiling tiling_;
  const MapTarget& target_;
  const OpenedPlugin& heuristic_;
  std::vector<Arc> links_back_;
  LinkEstimates estimates_back_;
  Estimator to_start_;
  TileFlood forward_;
  TileFlood backward_;

  Rules rules_;
  NodeId start_ = 0;
  double estimate_ = 0;  // from the start to the goals
  double bound_ = 0;     // no path costs less
  TileFlood::Meeting best_;
  TileId latest_ = 0;          // that the forward flood relaxed
  std::vector<NodeId> turns_;  // of the cheapest path, once it is known
  Skipped skipped_;
};

}  // namespace astar::tiles
