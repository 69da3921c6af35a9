#include "solver/kinds/grid/passages/link_estimates.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace astar {
namespace {

// More links than the square of this share entrances, by the part of the map that they start in.
constexpr int kEntrancesPerSide = 8;
constexpr std::size_t kMostEntrances = std::size_t{kEntrancesPerSide} * kEntrancesPerSide;

void widen_to(double place, double& centre, double& half) {
  const double least = std::min(centre - half, place);
  const double most = std::max(centre + half, place);
  centre = (least + most) / 2;
  half = (most - least) / 2;
}

}  // namespace

LinkEstimates::LinkEstimates(const Grid& grid, Moves moves, std::span<const Arc> links)
    : links_(links),
      straight_(grid.lowest_cost()),
      saving_(moves == Moves::four ? 0 : (2 - std::numbers::sqrt2) * straight_),
      entrances_(std::min(links.size(), kMostEntrances), {.x = -1}),
      entrance_of_(links.size()),
      ends_(2 * links.size()),
      bounds_(ends_.size()) {
  for (std::size_t i = 0; i < links.size(); ++i) {
    const int x = x_of(links[i].tail);
    const int y = y_of(links[i].tail);
    const int part =
        (y * kEntrancesPerSide / grid.height() * kEntrancesPerSide) + (x * kEntrancesPerSide / grid.width());
    Entrance& entrance = entrances_[entrance_of_[i] = links.size() <= kMostEntrances ? i : part];
    if (entrance.x < 0) entrance = {1.0 * x, 1.0 * y};
    widen_to(x, entrance.x, entrance.half_width);
    widen_to(y, entrance.y, entrance.half_height);
    ends_[i] = links[i].tail;
    ends_[links.size() + i] = links[i].head;
  }
}

// Dijkstra's search backwards over the links. One that would lower no estimate is left out.
void LinkEstimates::join(Estimator& estimator) {
  const std::size_t count = links_.size();
  useful_.clear();
  estimator.estimate(ends_.data(), ends_.size(), bounds_.data());
  for (double& bound : bounds_) bound = bound >= 0 ? bound : 0;
  // Only a consistent heuristic that is low enough at a tail is sure to be so on the way there.
  if (estimator.promise() != Promise::consistent) std::fill_n(bounds_.begin(), count, kInfinity);
  for (;;) {
    double least = kInfinity;
    std::size_t next = 0;
    for (std::size_t i = 0; i < count; ++i) {
      const double rest = links_[i].weight + bounds_[count + i];
      const bool is_better = (rest < bounds_[i]) & (rest < least);
      least = is_better ? rest : least;
      next = is_better ? i : next;
    }
    if (least == kInfinity) return estimator.lower_by(*this);
    useful_.emplace_back(entrances_[entrance_of_[next]]).rest = least;
    lower_by(useful_.back(), ends_.data(), ends_.size(), bounds_.data());
  }
}

void LinkEstimates::lower(const NodeId* cells, std::size_t count, double* estimates) const {
  for (const Entrance& entrance : useful_) lower_by(entrance, cells, count, estimates);
}

void LinkEstimates::lower_by(const Entrance& entrance, const NodeId* cells, std::size_t count,
                             double* __restrict estimates) const {
  for (std::size_t i = 0; i < count; ++i) {
    const double dx =
        std::max(std::abs(x_of(cells[i]) - entrance.x), entrance.half_width) - entrance.half_width;
    const double dy =
        std::max(std::abs(y_of(cells[i]) - entrance.y), entrance.half_height) - entrance.half_height;
    estimates[i] =
        std::min(estimates[i], (straight_ * (dx + dy)) - (saving_ * std::min(dx, dy)) + entrance.rest);
  }
}

}  // namespace astar
