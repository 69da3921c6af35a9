#include "solver/kinds/grid/index/visible_subgoals.h"

#include <algorithm>
#include <limits>

namespace astar::indexing {
namespace {

constexpr std::size_t kMaxCells = std::size_t{1} << 22U;
constexpr std::size_t kSamples = 1024;
// These two are in the units that Subgoals::scan returns.
constexpr std::size_t kLookUpEffort = 48;        // of reading a stored list
constexpr std::size_t kMaxEffort = 500'000'000;  // a few seconds
constexpr int kRowsAtOnce = 16;

bool is_worthwhile(const Grid& grid, const Subgoals& subgoals, std::size_t cells) {
  std::vector<Vertex> found;
  std::size_t effort = 0;
  std::size_t open = 0;
  for (std::size_t i = 0; i < kSamples; ++i) {
    const std::size_t place = (i * 0x9E3779B1U) % cells;
    const NodeId cell =
        cell_at(static_cast<int>(place % grid.width()), static_cast<int>(place / grid.width()));
    if (!grid.is_open(cell)) continue;
    effort += subgoals.scan(cell, found);
    ++open;
  }
  return effort > open * kLookUpEffort && effort * cells / kSamples <= kMaxEffort;
}

}  // namespace

VisibleSubgoals::VisibleSubgoals(const Grid& grid, const Subgoals& subgoals, std::size_t spare_bytes,
                                 ThreadTeam& team)
    : width_(grid.width()) {
  const std::size_t cells = width_ * grid.height();
  if (subgoals.cells().size() > std::numeric_limits<std::uint16_t>::max() || cells > kMaxCells) return;
  if (!is_worthwhile(grid, subgoals, cells)) return;

  first_.push_back(0);
  std::vector<std::vector<Vertex>> found(kRowsAtOnce * width_);
  for (int top = 0; top < grid.height(); top += kRowsAtOnce) {
    const std::size_t count = std::min(kRowsAtOnce, grid.height() - top) * width_;
    team.for_each(count, 128, [&](std::size_t i, unsigned) {
      const NodeId cell = cell_at(static_cast<int>(i % width_), top + static_cast<int>(i / width_));
      found[i].clear();
      if (grid.is_open(cell) && !subgoals.is_linked_all_round(cell)) subgoals.scan(cell, found[i]);
    });
    for (const std::vector<Vertex>& list : std::span(found).first(count)) {
      subgoals_.insert(subgoals_.end(), list.begin(), list.end());
      first_.push_back(static_cast<std::uint32_t>(subgoals_.size()));
    }
    if (bytes() > spare_bytes) {
      *this = {};
      return;
    }
    team.report(static_cast<double>(top) / grid.height());
  }
  first_.shrink_to_fit();
  subgoals_.shrink_to_fit();
}

}  // namespace astar::indexing
