#include "tests/solver/plain_angles.h"

#include <algorithm>
#include <cmath>

namespace astar::reference {

PlainAngles::Eighths PlainAngles::eighths(Point place) {
  return {std::llround(8 * place.x), std::llround(8 * place.y)};
}

double PlainAngles::length(Eighths from, Eighths to) { return std::hypot(to.x - from.x, to.y - from.y) / 8; }

PlainAngles::PlainAngles(const PlainGrid& grid, int side) {
  const auto block = [&](double left, double top, double right, double bottom) {
    blocks_.push_back({eighths({left, top}), eighths({right, bottom})});
  };
  for (int y = -1; y <= grid.height; ++y) {
    for (int x = -1; x <= grid.width; ++x) {
      if (side == 0) add_corners(grid, x, y);
      if (grid.open(x, y)) continue;
      if (side > 0) {
        block(x - side, y - side, x + 1, y + 1);
        continue;
      }
      // Blocks overlap, which closes the seams between walls.
      const bool right = !grid.open(x + 1, y);
      const bool below = !grid.open(x, y + 1);
      block(x - 0.5, y - 0.5, x + (right ? 1.5 : 0.5), y + 0.5);
      if (below) block(x - 0.5, y - 0.5, x + 0.5, y + 1.5);
      if (right && below && !grid.open(x + 1, y + 1)) block(x - 0.5, y - 0.5, x + 1.5, y + 1.5);
    }
  }
  for (const auto [low, high] : side > 0 ? blocks_ : std::vector<Block>()) {
    for (const Eighths corner : {low, high, Eighths{low.x, high.y}, Eighths{high.x, low.y}}) {
      const bool is_inside = grid.open(static_cast<int>(corner.x / 8), static_cast<int>(corner.y / 8));
      if (is_inside && sees(corner, corner) && std::ranges::count(corners_, corner) == 0)
        corners_.push_back(corner);
    }
  }
  steps_.resize(corners_.size());
  for (int a = 0; a < std::ssize(corners_); ++a) {
    for (int b = 0; b < a; ++b) {
      if (!sees(corners_[a], corners_[b])) continue;
      steps_[a].push_back({b, length(corners_[a], corners_[b])});
      steps_[b].push_back({a, length(corners_[a], corners_[b])});
    }
  }
}

// At the cell's lower right.
void PlainAngles::add_corners(const PlainGrid& grid, int x, int y) {
  int open = 0;
  for (int i = 0; i < 4; ++i) open += static_cast<int>(grid.open(x + (i % 2), y + (i / 2)));
  if (open == 3) corners_.push_back(eighths({x + 0.5, y + 0.5}));
  if (open == 2 && grid.open(x, y) == grid.open(x + 1, y + 1))
    pinches_.push_back(eighths({x + 0.5, y + 0.5}));
}

bool PlainAngles::sees(Eighths from, Eighths to) const {
  const auto side = [&](std::int64_t x, std::int64_t y) {
    return ((x - from.x) * (to.y - from.y)) - ((y - from.y) * (to.x - from.x));
  };
  const Eighths least{std::min(from.x, to.x), std::min(from.y, to.y)};
  const Eighths most{std::max(from.x, to.x), std::max(from.y, to.y)};
  for (const auto& [low, high] : blocks_) {
    if (most.x <= low.x || least.x >= high.x || most.y <= low.y || least.y >= high.y) continue;
    const auto [left, right] =
        std::minmax({side(low.x, low.y), side(low.x, high.y), side(high.x, low.y), side(high.x, high.y)});
    if (from == to || (left < 0 && right > 0)) return false;
  }
  return std::ranges::none_of(pinches_, [&](Eighths it) {
    return side(it.x, it.y) == 0 && ((it.x - from.x) * (it.x - to.x)) + ((it.y - from.y) * (it.y - to.y)) < 0;
  });
}

bool PlainAngles::is_usable(Point place) const { return sees(eighths(place), eighths(place)); }

double PlainAngles::distance(Point start, Point goal) const {
  if (!is_usable(start) || !is_usable(goal)) return kInfinity;
  const Eighths from = eighths(start);
  const Eighths to = eighths(goal);
  if (sees(from, to)) return length(from, to);
  Network network{.steps = steps_};
  const int first = network.size();
  network.steps.resize(first + 2);
  network.usable.assign(first + 2, true);
  for (int corner = 0; corner < first; ++corner) {
    if (sees(from, corners_[corner]))
      network.steps[first].push_back({corner, length(from, corners_[corner])});
    if (sees(corners_[corner], to))
      network.steps[corner].push_back({first + 1, length(corners_[corner], to)});
  }
  return network.distances(first)[first + 1];
}

double PlainAngles::walk(std::span<const Point> line) const {
  double total = 0;
  for (std::size_t i = 1; i < line.size(); ++i) {
    const Eighths from = eighths(line[i - 1]);
    if (!sees(from, eighths(line[i])) || (i > 1 && std::ranges::count(pinches_, from) > 0)) return kInfinity;
    total += length(from, eighths(line[i]));
  }
  return total;
}

}  // namespace astar::reference
