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

std::unique_ptr<VisibleSubgoals> VisibleSubgoals::if_worthwhile(const Grid& grid, const Subgoals& subgoals,
                                                                std::size_t spare_bytes, ThreadTeam& team) {
  const std::size_t cells = grid.node_count();
  if (subgoals.cells().size() > std::numeric_limits<std::uint16_t>::max() || cells > kMaxCells)
    return nullptr;
  auto lists = std::make_unique<VisibleSubgoals>();
  return is_worthwhile(grid, subgoals, cells) && lists->fill(grid, subgoals, spare_bytes, team)
             ? std::move(lists)
             : nullptr;
}

bool VisibleSubgoals::fill(const Grid& grid, const Subgoals& subgoals, std::size_t spare_bytes,
                           ThreadTeam& team) {
  width_ = grid.width();
  first_.reserve(grid.node_count());
  lists_ = {0};
  std::vector<std::vector<Vertex>> found(kRowsAtOnce * width_);
  for (int top = 0; top < grid.height(); top += kRowsAtOnce) {
    const std::size_t count = std::min(kRowsAtOnce, grid.height() - top) * width_;
    team.for_each(count, 128, [&](std::size_t i, unsigned) {
      const NodeId cell = cell_at(static_cast<int>(i % width_), top + static_cast<int>(i / width_));
      found[i].clear();
      if (grid.is_open(cell)) subgoals.scan(cell, found[i]);
      drop_repeats(found[i]);
    });
    for (const std::vector<Vertex>& list : std::span(found).first(count)) first_.push_back(store(list));
    if (bytes() > spare_bytes) return false;
    team.report(static_cast<double>(top) / grid.height());
  }
  lists_.shrink_to_fit();
  return true;
}

// Returns where the list of the next cell begins.
std::uint32_t VisibleSubgoals::store(std::span<const Vertex> list) {
  if (list.empty()) return 0;
  for (const std::size_t back : {std::size_t{1}, width_ - 1, width_, width_ + 1}) {
    const std::uint32_t first = back - 1 < first_.size() ? first_[first_.size() - back] : 0;
    if (lists_[first] == list.size() && std::equal(list.begin(), list.end(), &lists_[first + 1]))
      return first;
  }
  lists_.push_back(static_cast<std::uint16_t>(list.size()));
  for (const Vertex subgoal : list) lists_.push_back(static_cast<std::uint16_t>(subgoal));
  return static_cast<std::uint32_t>(lists_.size() - list.size() - 1);
}

}  // namespace astar::indexing
