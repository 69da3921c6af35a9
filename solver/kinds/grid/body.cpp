#include "solver/kinds/grid/body.h"

#include <algorithm>
#include <cmath>

namespace astar {

Body Body::square(int size) {
  Body body;
  for (int y = 0; y < size; ++y) body.rows_.push_back({y, 0, size - 1});
  return body;
}

Body Body::disc(double radius) {
  // A radius in metres that is meant to end on a cell's edge must not cross it by rounding.
  radius *= 1 - 1e-12;
  const auto cells_within = [](double distance) { return static_cast<int>(std::ceil(distance - 0.5)); };
  const int reach = cells_within(radius);
  Body body;
  for (int y = -reach; y <= reach; ++y) {
    const double gap = std::max(std::abs(y) - 0.5, 0.0);
    const int side = cells_within(std::sqrt((radius * radius) - (gap * gap)));
    body.rows_.push_back({y, -side, side});
  }
  return body;
}

void Body::paint(const Grid& grid, const Rectangle& area, Grid& placements) const {
  // For each cell that the body can cover from the area: how many open cells begin there, going right.
  const Rectangle covered = area.grown(reach());
  const Rectangle inside = grid.clip(covered);
  std::vector<std::uint16_t> runs(static_cast<std::size_t>(covered.width) * covered.height);
  const auto run_at = [&](int x, int y) {
    return &runs[(static_cast<std::size_t>(y - covered.y) * covered.width) + (x - covered.x)];
  };
  for (int y = inside.y; y < inside.y + inside.height; ++y) {
    std::uint16_t run = 0;
    for (int x = inside.x + inside.width - 1; x >= inside.x; --x)
      *run_at(x, y) = run = grid.is_open(x, y) ? run + 1 : 0;
  }

  std::vector<std::uint16_t> fits(area.width);
  placements.paint(area, [&](int y, std::span<double> costs) {
    std::ranges::fill(fits, 1);
    for (const Row& row : rows_) {
      const std::uint16_t* run = run_at(area.x + row.left, y + row.y);
      const auto needed = static_cast<std::uint16_t>(row.right - row.left + 1);
      for (std::size_t i = 0; i < fits.size(); ++i) fits[i] &= static_cast<std::uint16_t>(run[i] >= needed);
    }
    for (int i = 0; i < area.width; ++i)
      costs[i] = fits[i] != 0 ? grid.cost(cell_at(area.x + i, y)) : kInfinity;
  });
}

}  // namespace astar
