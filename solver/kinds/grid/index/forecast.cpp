#include "solver/kinds/grid/index/forecast.h"

#include <algorithm>
#include <array>

#include "solver/index/landmark_index.h"

namespace astar::indexing {
namespace {

constexpr std::size_t kSampledSubgoals = 512;
// With fewer legs than this, simply trying takes a second or so.
constexpr std::size_t kManyLegs = 1'000'000;
constexpr int kWindowsAcross = 8;
// The legs and their landmarks take this much.
constexpr std::size_t kBytesPerSubgoal = 92;
constexpr std::size_t kBytesPerLeg = 32;
// Where subgoals lie thicker, landmarks on the cells are quicker to search, if they fit.
constexpr std::size_t kCellsPerSubgoal = 10;

std::size_t estimate_legs(const Subgoals& subgoals, ThreadTeam& team) {
  const auto cells = subgoals.cells();
  const std::size_t samples = std::min(kSampledSubgoals, cells.size());
  std::size_t ends = 0;
  std::vector<Vertex> found;
  for (std::size_t i = 0; i < samples; ++i) {
    team.checkpoint(0);
    subgoals.scan_for_legs(cells[(i * 2'654'435'761U) % cells.size()], found);
    drop_repeats(found);
    ends += found.size();
  }
  return samples == 0 ? 0 : ends * cells.size() / samples / 2;
}

// The legs that have both ends in a window, without their costs.
Network legs_within(const Rectangle& window, const Subgoals& subgoals, ThreadTeam& team) {
  std::vector<Vertex> inside;
  for (int y = window.y; y < window.y + window.height; ++y) {
    for (int x = window.x; x < window.x + window.width; ++x) {
      if (const Vertex subgoal = subgoals.number_at(x, y); subgoal != kNone) inside.push_back(subgoal);
    }
  }
  std::ranges::sort(inside);
  Network network{.vertex_count = static_cast<Vertex>(inside.size()), .symmetric = true};
  std::vector<Vertex> found;
  for (Vertex tail = 0; tail < network.vertex_count; ++tail) {
    team.poll();
    subgoals.scan_for_legs(subgoals.cells()[inside[tail]], found);
    for (const Vertex other : found) {
      const auto head = std::lower_bound(inside.begin() + tail, inside.end(), other);
      if (head != inside.end() && *head == other)
        network.links.push_back({tail, static_cast<Vertex>(head - inside.begin()), 0});
    }
  }
  return network;
}

// One sparse window among three on the diagonal is reason enough to try.
bool may_separate(const Grid& grid, const Subgoals& subgoals, const IndexBuilder& builder) {
  const int width = grid.width() / kWindowsAcross;
  const int height = grid.height() / kWindowsAcross;
  return std::ranges::any_of(std::array{2, 4, 6}, [&](int place) {
    const Rectangle window{place * width, place * height, width, height};
    return builder.may_separate(legs_within(window, subgoals, builder.team), kWindowsAcross);
  });
}

}  // namespace

Forecast forecast(const Grid& grid, const Subgoals& subgoals, const IndexBuilder& builder) {
  const std::size_t vertices = subgoals.cells().size();
  const std::size_t legs = estimate_legs(subgoals, builder.team);
  const std::size_t bytes = subgoals.bytes() + (vertices * kBytesPerSubgoal) + (legs * kBytesPerLeg);
  const bool prefers_landmarks =
      vertices * kCellsPerSubgoal > grid.open_cells() &&
      grid.node_count() * LandmarkIndex::kLeastBytesPerNode <= builder.max_bytes_without_hierarchy;
  return {.may_contract =
              legs < kManyLegs || (builder.may_fit(vertices, legs) && may_separate(grid, subgoals, builder)),
          .may_search = !prefers_landmarks && bytes <= builder.max_bytes_without_hierarchy};
}

}  // namespace astar::indexing
