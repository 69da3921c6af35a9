#include "solver/query/goal_set.h"

#include <algorithm>
#include <cmath>

#include "solver/map/nearest_cells.h"

namespace astar {

void GoalSet::clear() {
  nodes_.clear();
  first_ = lowest_ = kNoNode;
  span_ = 0;
  if (!later_.empty()) later_ = {};
}

void GoalSet::add(NodeId node, std::uint32_t owner) {
  if (contains(node)) return;
  if (nodes_.empty()) {
    first_ = lowest_ = node;
    first_owner_ = owner;
  } else {
    later_.emplace(node, owner);
    const NodeId highest = std::max(lowest_ + span_, node);
    lowest_ = std::min(lowest_, node);
    span_ = highest - lowest_;
  }
  nodes_.push_back(node);
}

std::vector<NodeId> entrances(const Setting& setting, NodeId start, NodeId centre, double radius) {
  const Grid* grid = setting.grid();
  if (grid == nullptr) {
    const auto& graph = std::get<Graph>(setting.map());
    if (graph.distance(start, centre) <= radius) return {start};
    return setting.revision().derived().points().within(graph.points()[centre], radius);
  }
  const std::int64_t squared = squared_cells_within(radius);
  if (setting.remoteness(start, centre) <= static_cast<double>(squared)) return {start};

  // From outside, only the disc's rim can be entered.
  const auto half_width = [&](std::int64_t dy) {
    return dy * dy > squared ? -1 : static_cast<int>(std::sqrt(static_cast<double>(squared - (dy * dy))));
  };
  std::vector<NodeId> rim;
  const auto add = [&](int x, int y) {
    if (grid->contains(x, y)) rim.push_back(cell_at(x, y));
  };
  const Rectangle box = grid->clip(Rectangle{x_of(centre), y_of(centre)}.grown(half_width(0)));
  for (int y = box.y; y < box.y + box.height; ++y) {
    const int dy = std::abs(y - y_of(centre));
    for (int dx = std::max(half_width(dy + 1), 0); dx <= half_width(dy); ++dx) {
      add(x_of(centre) - dx, y);
      add(x_of(centre) + dx, y);
    }
  }
  return rim;
}

}  // namespace astar
