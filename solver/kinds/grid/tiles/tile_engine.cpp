#include "solver/kinds/grid/tiles/tile_engine.h"

#include <algorithm>
#include <utility>

namespace astar::tiles {
namespace {

// A way that is cheaper by less than this share is a tie.
constexpr double kTie = 1e-10;

// The backward flood seldom covers more than a third of a map. Once it has, the forward one goes on alone,
// so that a large map's search takes little more memory than A* over its cells.
std::size_t backward_capacity(const Tiling& tiling) {
  return std::min(tiling.count(), std::max(tiling.count() / 3, 4 * TileEngine::kMaxGoals));
}

}  // namespace

TileEngine::TileEngine(const Parts& parts, Tiling tiling, const OpenedPlugin& heuristic,
                       std::span<const Arc> links)
    : tiling_(std::move(tiling)),
      target_(parts.target),
      heuristic_(heuristic),
      links_back_(reversed(links)),
      estimates_back_(tiling_.grid(), tiling_.moves(), links_back_),
      forward_(parts.workspaces, tiling_, tiling_.count(), links),
      backward_(parts.workspaces, tiling_, backward_capacity(tiling_), links_back_) {}

void TileEngine::begin(NodeId start, const Rules& rules) {
  rules_ = rules;
  start_ = start;
  best_ = {};
  turns_.clear();
  skipped_ = {};
  const std::vector<NodeId>& goals = target_.goals.nodes();
  to_start_.begin(heuristic_, goals.front(), {&start_, 1});
  if (!links_back_.empty()) estimates_back_.join(to_start_);
  target_.estimate(&start_, 1, &estimate_);
  bound_ = estimate_;
  forward_.begin({&target_.estimator, &to_start_, estimate_});
  backward_.begin({&to_start_, &target_.estimator, estimate_});
  forward_.seed(start);
  for (const NodeId goal : goals) backward_.seed(goal);
}

// On a path that the floods have not met on, each has a label that it is yet to pass on, and the keys of
// those two add up to no more than the path's cost and the estimate. The smaller front goes first (Pohl,
// 1971).
Status TileEngine::advance(std::uint64_t budget) {
  for (; budget > 0; --budget) {
    bound_ = std::min(forward_.least_key() + backward_.least_key() - estimate_, best_.cost);
    if (bound_ >= best_.cost * (1 - kTie) || rules_.is_too_dear(bound_)) return conclude();
    const bool goes_forward = forward_.waiting() <= backward_.waiting() || !backward_.can_expand();
    const TileFlood::Meeting met = goes_forward ? forward_.expand(&backward_) : backward_.expand(&forward_);
    if (goes_forward) latest_ = met.tile;
    if (met.cost < best_.cost) best_ = met;
  }
  return Status::running;
}

Status TileEngine::conclude() {
  if (bound_ == kInfinity) return Status::exhausted;
  skipped_.too_dear = rules_.is_too_dear(bound_);
  if (skipped_.too_dear) return Status::exhausted;
  turns_.assign(1, forward_.meeting_cell(best_.tile, backward_));
  const bool has_first_half = forward_.descend(turns_);
  std::ranges::reverse(turns_);
  if (!has_first_half || !backward_.descend(turns_)) turns_.assign(1, kNoNode);
  return Status::found;
}

Progress TileEngine::progress() const {
  Counters counters = forward_.counters();
  counters += backward_.counters();
  return {counters, forward_.waiting() + backward_.waiting(), bound_};
}

NodeId TileEngine::latest() const {
  if (!turns_.empty()) return turns_.back();
  return forward_.counters().expanded == 0 ? start_ : forward_.meeting_cell(latest_, forward_);
}

void TileEngine::costs_to(std::span<const NodeId> cells, double* costs) const {
  for (const NodeId cell : cells) *costs++ = forward_.cost_to(cell);
}

void TileEngine::route(NodeId cell, Path& route) const {
  route.nodes.clear();
  if (cell == kNoNode) return;
  if (!turns_.empty() && cell == turns_.back()) {
    route.nodes = turns_;
    return;
  }
  route.nodes.push_back(cell);
  if (!forward_.descend(route.nodes)) route.nodes.clear();
  std::ranges::reverse(route.nodes);
}

}  // namespace astar::tiles
